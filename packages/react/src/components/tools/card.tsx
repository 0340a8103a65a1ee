import { type ComponentProps, type ReactNode, useState } from "react";
import type { ToolCallStatus } from "#client/internal";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { Icon, type IconName } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { Files } from "../messages/files.js";
import { ApprovalButtons } from "./approval.js";
import { toolLabels } from "./labels.js";
import { Value } from "./value.js";

export const ICONS: Partial<Record<ToolCallStatus, IconName>> = {
  waiting: "clock",
  queued: "clock",
  done: "check",
  failed: "alert",
  interrupted: "alert",
  denied: "barred",
  cancelled: "barred",
};

function resultOf({ result, modelOutput: output, error }: ToolCallProps): unknown {
  if (error) return undefined;
  const value =
    output?.type === "content"
      ? output.content.map((part) => ("text" in part ? part.text : "")).join("\n")
      : (result ?? (output?.type === "text" ? output.text : output?.value));
  if (typeof value !== "string") return value ?? undefined;
  try {
    // MCP tools give their JSON as text.
    if (/^\s*[[{]/.test(value)) return JSON.parse(value);
  } catch {
    // It only began like JSON.
  }
  return value.trim() || undefined;
}

function Details({ call }: { call: ToolCallProps }): ReactNode {
  const labels = useLabels(toolLabels);
  const hasArgs = Object.keys(call.args).length > 0;
  const result = resultOf(call);
  if (!hasArgs && result === undefined) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="sl-fields" tabIndex={0}>
      {hasArgs && <Value value={call.args} />}
      {result !== undefined && (
        <div className="sl-result">
          <div className="sl-result-title">{labels.toolResult}</div>
          <Value value={result} brief />
        </div>
      )}
    </div>
  );
}

interface CardProps {
  call: ToolCallProps;
  canApprove: boolean;
  /** False for work that waits for an answer which is given on another card. */
  asks?: boolean;
  /** The call waits, and its tool is not on this page. */
  elsewhere: boolean;
  element: ComponentProps<"div">;
}

export function Card({ call, canApprove, asks = true, elsewhere, element }: CardProps): ReactNode {
  const labels = useLabels(toolLabels);
  const { status, error, modelOutput } = call;
  const [chosen, setChosen] = useState<boolean>();
  const waiting = asks && status === "waiting";
  const hasOwnWords = call.label !== labels.toolTitle(call.toolName);
  // A label may leave things out, so what is being approved can be neither closed nor cut.
  const open = waiting || (chosen ?? (status === "streaming" && !hasOwnWords));
  const asksConsent = useCopilotState((state) => status === "running" && state.consents.length > 0);
  const shownStatus = asksConsent ? "waiting" : status;
  const icon = ICONS[shownStatus];
  return (
    <div {...element} className={`sl-tool ${element.className ?? ""}`} data-tool={call.toolName} data-status={status}>
      <button
        type="button"
        className="sl-tool-head"
        aria-expanded={open}
        disabled={waiting}
        onClick={() => setChosen(!open)}
      >
        {icon ? <Icon name={icon} /> : <span className="sl-spinner" />}
        <bdi className="sl-tool-title">{call.label}</bdi>
        <span className="sl-tool-status">{elsewhere ? labels.notHere : labels.toolStatus(shownStatus)}</span>
        {!waiting && <Icon name="more" />}
      </button>
      {open && <Details call={call} />}
      {elsewhere && <div className="sl-tool-error">{labels.toolElsewhere}</div>}
      {error && (status !== "denied" || open) && (
        <div className="sl-tool-error" dir="auto">
          {labels.error(error)}
        </div>
      )}
      {modelOutput?.type === "content" && <Files files={modelOutput.content.filter((part) => part.type === "image")} />}
      {waiting && <ApprovalButtons call={call} canApprove={canApprove} />}
    </div>
  );
}
