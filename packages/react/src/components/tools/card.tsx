import { type ComponentProps, type ReactNode, useState } from "react";
import type { ToolCallStatus } from "#client/internal";
import { parseJson } from "#core/json";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { Icon, type IconName } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { Files } from "../messages/files.js";
import { ApprovalButtons } from "./approval.js";
import { toolLabels } from "./labels.js";
import { Value } from "./value.js";

const ICONS: Partial<Record<ToolCallStatus, IconName>> = {
  waiting: "clock",
  queued: "clock",
  done: "check",
  failed: "alert",
  interrupted: "alert",
  denied: "barred",
  cancelled: "barred",
};

export interface CardHeadingProps {
  title: string;
  status: ToolCallStatus;
  /** In place of the status's own word. */
  statusText?: string;
}

export function CardHeading({ title, status, statusText }: CardHeadingProps): ReactNode {
  const labels = useLabels();
  const icon = ICONS[status];
  return (
    <>
      {icon ? <Icon name={icon} /> : <span className="sl-spinner" />}
      <bdi className="sl-tool-title">{title}</bdi>
      <span className="sl-tool-status">{statusText ?? labels.toolStatus(status)}</span>
    </>
  );
}

function resultOf({ result, modelOutput: output, error }: ToolCallProps): unknown {
  if (error) return undefined;
  const value =
    output?.type === "content"
      ? output.content.map((part) => ("text" in part ? part.text : "")).join("\n")
      : (result ?? (output?.type === "text" ? output.text : output?.value));
  if (typeof value !== "string") return value ?? undefined;
  // MCP tools give their JSON as text.
  const json = /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
  return json ?? (value.trim() || undefined);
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
  canApprove?: boolean;
  /** False for work that waits for an answer which is given on another card. */
  asks?: boolean;
  /** The call waits, and its tool is not on this page. */
  elsewhere?: boolean;
  element?: ComponentProps<"div">;
}

export function Card({ call, canApprove = false, asks = true, elsewhere, element = {} }: CardProps): ReactNode {
  const labels = useLabels(toolLabels);
  const { status, error, modelOutput } = call;
  const [chosen, setChosen] = useState<boolean>();
  const waiting = asks && status === "waiting";
  const hasOwnWords = call.label !== labels.toolTitle(call.toolName);
  // A label may leave things out, so what is being approved can be neither closed nor cut.
  const open = waiting || (chosen ?? (status === "streaming" && !hasOwnWords));
  const asksConsent = useCopilotState((state) => status === "running" && state.consents.length > 0);
  const shownStatus = asksConsent ? "waiting" : status;
  return (
    <div {...element} className={`sl-tool ${element.className ?? ""}`} data-tool={call.toolName} data-status={status}>
      <button
        type="button"
        className="sl-tool-head"
        aria-expanded={open}
        disabled={waiting}
        onClick={() => setChosen(!open)}
      >
        <CardHeading title={call.label} status={shownStatus} statusText={elsewhere ? labels.notHere : undefined} />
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
