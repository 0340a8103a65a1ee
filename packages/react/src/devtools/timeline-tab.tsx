import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { Journal, Note } from "#client/devtools/journal";
import type { Wait } from "#client/page/activity/waits";
import { toolCallStatus } from "#client/tools/call-status";
import { parseJson } from "#core/json";
import {
  type AssistantMessage,
  callKey,
  type Message,
  type ToolCallPart,
  textOf,
  toolCallsOf,
  type Usage,
} from "#core/messages";
import { useCopilotEngine, useCopilotState } from "../hooks/use-copilot.js";
import { count, Disclosure, duration, outputText, pretty, Status } from "./parts.js";

const WAITED_FOR: Record<Wait["reason"], string> = {
  request: "a request",
  timer: "a timer, such as a debounce",
  spinner: "a sign of loading to go",
  route: "the new route to show",
  socket: "a reply on a socket",
  transition: "an animation",
  reaction: "the app to react",
  loading: "the page to load",
  target: "its target to appear",
  usable: "its target to be still, enabled and uncovered",
  typing: "the person to stop typing",
};

interface Shared {
  notesUnder(key: string): Note[];
  onRequest(stepId: string): void;
}

export function TimelineTab({ journal, onRequest }: { journal: Journal } & Pick<Shared, "onRequest">): ReactNode {
  const messages = useCopilotState((state) => state.messages);
  const notes = useStore(journal, (state) => state.notes);
  const shared: Shared = { onRequest, notesUnder: (key) => notes.filter(({ under }) => under === key) };
  const turns: [Message, ...Message[]][] = [];
  for (const message of messages) {
    if (message.role === "user" || turns.length === 0) turns.unshift([message]);
    else turns[0]?.push(message);
  }
  if (turns.length === 0) return <p className="muted">Nothing has happened in this chat yet.</p>;
  return (
    <ol className="cards">
      {turns.map((turn, at) => (
        <li key={turn[0].id}>
          <Turn turn={turn} isNewest={at === 0} {...shared} />
        </li>
      ))}
    </ol>
  );
}

function usageWords(usages: Usage[]): string {
  const sum = (name: "inputTokens" | "cachedInputTokens" | "outputTokens"): string =>
    count(usages.reduce((total, usage) => total + usage[name], 0));
  const about = usages.some(({ estimated }) => estimated) ? "about " : "";
  return `${about}${sum("inputTokens")} tokens in (${sum("cachedInputTokens")} cached), ${sum("outputTokens")} out`;
}

function Turn({ turn, isNewest, ...shared }: { turn: [Message, ...Message[]]; isNewest: boolean } & Shared): ReactNode {
  const [first] = turn;
  const steps = turn.filter((message) => message.role === "assistant");
  const usages = steps.flatMap(({ usage }) => usage ?? []);
  const modelMs = steps.reduce((sum, { timing }) => sum + (timing?.totalMs ?? 0), 0);
  const summary = (
    <>
      <strong>{(first.role === "user" && textOf(first).slice(0, 120)) || "Turn"}</strong>
      {usages.length > 0 && (
        <small>
          {usages.length} model {usages.length === 1 ? "call" : "calls"} · {usageWords(usages)} · {duration(modelMs)}
        </small>
      )}
    </>
  );
  return (
    <Disclosure summary={summary} defaultOpen={isNewest}>
      {() => (
        <ol className="rows">
          {first.role === "user" && <Notes notes={shared.notesUnder(first.id)} />}
          {steps.map((step) => (
            <Step key={step.id} step={step} {...shared} />
          ))}
        </ol>
      )}
    </Disclosure>
  );
}

function Step({ step, notesUnder, onRequest }: { step: AssistantMessage } & Shared): ReactNode {
  const { id, model, usage, timing, finishReason } = step;
  return (
    <>
      {model && (
        <li>
          <strong>{model.id}</strong> {finishReason && <Status status={finishReason} />}{" "}
          <button type="button" className="link" onClick={() => onRequest(id)}>
            Request
          </button>
          <small>
            {usage && usageWords([usage])}
            {timing && ` · first output after ${duration(timing.firstOutputMs)}, ${duration(timing.totalMs)} in all`}
          </small>
          {textOf(step) && <p className="said">{textOf(step).slice(0, 200)}</p>}
        </li>
      )}
      {toolCallsOf(step).map((part) => (
        <Call key={part.toolCallId} step={step} part={part} notes={notesUnder(callKey(id, part.toolCallId))} />
      ))}
      <Notes notes={notesUnder(id)} />
    </>
  );
}

function Call({ step, part, notes }: { step: AssistantMessage; part: ToolCallPart; notes: Note[] }): ReactNode {
  const { store } = useCopilotEngine();
  const status = useStore(store, (state) => toolCallStatus(state, step.id, part));
  const result = useStore(store, ({ results }) => results.get(callKey(step.id, part.toolCallId)));
  const ms = result && result.createdAt - step.createdAt - (step.timing?.totalMs ?? 0);
  const summary = (
    <>
      <code>{part.toolName}</code> <Status status={status} />{" "}
      {ms !== undefined && <span className="muted">after {duration(Math.max(0, ms))}</span>}
    </>
  );
  return (
    <li>
      <Disclosure summary={summary}>
        {() => (
          <>
            <small>Arguments</small>
            <pre>{pretty(parseJson(part.arguments)) ?? part.arguments}</pre>
            {result && <small>Result, as the model is given it</small>}
            {result && <pre>{outputText(result.modelOutput)}</pre>}
          </>
        )}
      </Disclosure>
      {notes.length > 0 && (
        <ol className="rows">
          <Notes notes={notes} />
        </ol>
      )}
    </li>
  );
}

function Notes({ notes }: { notes: Note[] }): ReactNode {
  return notes.map(({ key, kind, text, status = kind, ms, waited = [] }) => (
    <li key={key}>
      {kind === "question" ? `Question: ${text}` : text} <Status status={status} />{" "}
      {ms !== undefined && <span className="muted">{duration(ms)}</span>}
      {waited.length > 0 && <small>Waited {waited.map(waitWords).join("; ")}</small>}
    </li>
  ));
}

function waitWords({ reason, ms, requests }: Wait): string {
  return `${duration(ms)} for ${requests?.join(", ") ?? WAITED_FOR[reason]}`;
}
