import type { ReactNode } from "react";
import type { ChatState } from "#client/internal";
import { toCopilotError } from "#core/errors";
import { isObject } from "#core/json";
import type { Activity, AssistantMessage, AssistantPart, ByProduct, JsonValue, Message } from "#core/messages";
import { ACTIVITY_CARDS } from "../../features/activities.js";
import { type ToolCallProps, useToolRenderer } from "../../hooks/tool-looks.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { Rendered } from "../controls/rendered.js";
import { useLabels } from "../labels/labels.js";
import { Files } from "../messages/files.js";
import { messageLabels } from "../messages/labels.js";
import { Boundary } from "../root/boundary.js";
import { Card } from "../tools/card.js";
import { toolLabels } from "../tools/labels.js";
import { type Citation, citationsOf, withCitations } from "./cite.js";

export type ShowPart = (part: AssistantPart, at: number) => ReactNode;

export function showStep(
  step: AssistantMessage,
  streaming: boolean,
  toolSources: JsonValue[],
  show: ShowPart,
): ReactNode {
  const activities = step.byProducts?.filter((product) => product.type !== "source") ?? [];
  const citations = citationsOf(step, toolSources);
  const content = withCitations(
    step.content,
    citations,
    activities.map(({ at }) => at),
  );
  const cardsAt = (place: number): ReactNode[] =>
    activities
      .filter(({ at }) => Math.min(at, content.length) === place)
      .map((activity) => {
        const View = ACTIVITY_CARDS[activity.type] ?? ActivityCard;
        return <View key={activity.id} activity={activity} streaming={streaming} />;
      });
  return [
    ...content.flatMap((part, at) => [...cardsAt(at), show(part, at)]),
    ...cardsAt(content.length),
    <Files key="files" files={step.files?.filter((file) => file.type !== "text") ?? []} />,
    citations.length > 0 && !streaming && <Sources key="sources" citations={citations} />,
  ];
}

async function nothingWaits(): Promise<void> {}

/** What has become of work that its step left unfinished, such as a subagent that waits for the person's answer. */
function fateOf(activity: Activity, { messages, tickets, status }: ChatState): ToolCallProps["status"] | "moved" {
  const at = messages.findLastIndex((message) => byProductsOf(message).includes(activity));
  const later = messages.slice(at + 1);
  const next = later.find(({ role }) => role !== "tool");
  if (at >= 0 && byProductsOf(next).some(({ id }) => id === activity.id)) return "moved";
  if (later.some(({ role }) => role === "user")) return "interrupted";
  return tickets.length ? "waiting" : status === "running" ? "running" : "interrupted";
}

function byProductsOf(message: Message | undefined): ByProduct[] {
  return (message?.role === "assistant" && message.byProducts) || [];
}

/** It is drawn as a call, so that a host's `render` for its name applies. */
function ActivityCard({ activity, streaming }: { activity: Activity; streaming: boolean }): ReactNode {
  const labels = useLabels(toolLabels);
  const { reportError } = useCopilotEngine();
  const { id, name, input, output, status } = activity;
  const render = useToolRenderer(name);
  const shown = useCopilotState((state) => (status === "running" && !streaming ? fateOf(activity, state) : status));
  // The next step has its result, and its card.
  if (shown === "moved") return null;
  // An agent's report has no end of its own, as a tool or a subagent has.
  const isGrowing = streaming && activity.type === "activity" && input === undefined;
  const call: ToolCallProps = {
    toolCallId: id,
    toolName: name,
    label: labels.toolTitle(/[a-z]/.test(name) ? name : name.toLowerCase()),
    args: isObject(input) ? input : input == null ? {} : { input },
    status: isGrowing ? "streaming" : shown,
    result: output ?? undefined,
    error: undefined,
    modelOutput: undefined,
    approve: nothingWaits,
    deny: nothingWaits,
    respond: nothingWaits,
  };
  const card = <Card call={call} asks={false} />;
  if (!render) return card;
  const report = (thrown: unknown): void =>
    reportError(toCopilotError(thrown, "ui_failed", `The render of "${name}" threw: `));
  return (
    <Boundary subject={call.status} fallback={card} onError={report}>
      <Rendered render={render} value={call} />
    </Boundary>
  );
}

function Sources({ citations }: { citations: Citation[] }): ReactNode {
  const labels = useLabels(messageLabels);
  return (
    <ol className="sl-sources" aria-label={labels.sources}>
      {citations.map(({ title, href, host }) => (
        <li key={href ?? title} className="sl-source">
          {href ? (
            <a className="sl-md-link" href={href} target="_blank" rel="noopener noreferrer">
              <bdi>{title}</bdi>
            </a>
          ) : (
            <bdi>{title}</bdi>
          )}
          {host && title !== href && <bdi className="sl-source-host">{host}</bdi>}
        </li>
      ))}
    </ol>
  );
}
