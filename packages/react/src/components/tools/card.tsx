import { type ReactNode, useState } from "react";
import type { ToolCallStatus } from "#client/internal";
import { useCopilotState } from "../../hooks/use-copilot.js";
import type { ToolCallProps } from "../../hooks/use-tool-call.js";
import { Files } from "../files.js";
import { Icon, type IconName } from "../icon.js";
import { useLabels } from "../labels.js";
import { Approval } from "./approval.js";
import { toolLabels } from "./labels.js";

const ICONS: Partial<Record<ToolCallStatus, IconName>> = {
  waiting: "clock",
  queued: "clock",
  done: "check",
  failed: "alert",
  interrupted: "alert",
  denied: "barred",
  cancelled: "barred",
};

/** A result may be megabytes. Arguments are never cut, since the person may be approving them. */
const RESULT_CHARS = 10_000;

function show(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}

function resultText({ result, modelOutput: output }: ToolCallProps): string {
  if (output?.type === "content") return output.content.map((part) => ("text" in part ? part.text : "")).join("\n");
  return show(result ?? (output?.type === "text" ? output.text : output?.value) ?? "");
}

function Details({ call }: { call: ToolCallProps }): ReactNode {
  const labels = useLabels(toolLabels);
  const fields = Object.entries(call.args ?? {});
  const result = call.error ? "" : resultText(call).trim();
  if (result)
    fields.push([labels.toolResult, result.length > RESULT_CHARS ? `${result.slice(0, RESULT_CHARS)}…` : result]);
  if (!fields.length) return null;
  return (
    <dl className="sl-fields" tabIndex={0}>
      {fields.map(([name, value], at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an argument may have the same name as the result
        <div className="sl-pair" key={at}>
          <dt className="sl-name">{name}</dt>
          <dd className="sl-value" dir="auto">
            {show(value)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Card({ call, asksPerson }: { call: ToolCallProps; asksPerson: boolean }): ReactNode {
  const labels = useLabels(toolLabels);
  const { status, error, modelOutput } = call;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? (status === "streaming" || status === "waiting");
  const asksConsent = useCopilotState((state) => status === "running" && state.consents.length > 0);
  const shownStatus = asksConsent ? "waiting" : status;
  const icon = ICONS[shownStatus];
  return (
    <div className="sl-tool" data-tool={call.toolName} data-status={status}>
      <button type="button" className="sl-tool-head" aria-expanded={open} onClick={() => setChosen(!open)}>
        {icon ? <Icon name={icon} /> : <span className="sl-spinner" />}
        <bdi className="sl-tool-title">{call.label}</bdi>
        <span className="sl-tool-status">{labels.toolStatus(shownStatus)}</span>
        <Icon name="more" />
      </button>
      {open && <Details call={call} />}
      {error && (status === "failed" || open) && (
        <div className="sl-tool-error" dir="auto">
          {labels.error(error)}
        </div>
      )}
      {modelOutput?.type === "content" && <Files files={modelOutput.content.filter((part) => part.type === "image")} />}
      {status === "waiting" && <Approval call={call} canApprove={!asksPerson} />}
    </div>
  );
}
