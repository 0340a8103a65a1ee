import type { ReactNode } from "react";
import type { ToolCallProps } from "sightline/react";
import { type Filter, filterSchema } from "../../shared/orders.js";

type FilterCardProps = ToolCallProps<Filter, { count: number }> & { onApply(filter: Filter): void };

export function FilterCard({ args, label, result, onApply }: FilterCardProps): ReactNode {
  return (
    <div className="tool-card">
      <p>
        <strong>{label}</strong>
      </p>
      {result && (
        <button type="button" onClick={() => onApply(filterSchema.parse(args))}>
          Apply again
        </button>
      )}
    </div>
  );
}

type QuestionCardProps = ToolCallProps<{ question: string; options: string[] }>;

export function QuestionCard({ args, status, result, respond }: QuestionCardProps): ReactNode {
  return (
    <div className="tool-card">
      <p>
        <strong>{args.question}</strong>
        {status === "done" && <small>You chose {String(result)}</small>}
        {!["done", "waiting", "streaming"].includes(status) && <small>Not answered</small>}
      </p>
      {status === "waiting" && (
        <div className="choices">
          {args.options?.map((option) => (
            <button type="button" key={option} onClick={() => respond(option)}>
              {option}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
