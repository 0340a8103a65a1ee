import { untilAborted } from "#core/abort";
import { CopilotError, toCopilotError, type Warning } from "#core/errors";
import { type Answer, isSameCall } from "#core/tools/calls";
import { declareTool, type ToolDeclaration } from "#core/tools/tool";
import type { RunOrder } from "../backend/backend.js";
import { codeFailure } from "../connection/code-failure.js";
import { notesOf } from "../conversation/notes.js";
import type { ChatEvent } from "../events/copilot-event.js";
import { isAllowed, renewPermissions } from "../tools/permissions.js";
import type { Engine } from "./engine.js";
import { withholdingFor } from "./message-context.js";
import { callReporter } from "./report-calls.js";
import type { CallSetting } from "./tool-context.js";
import { whenAndWhere } from "./when-and-where.js";

interface TurnWork extends CallSetting {
  /** The person's answer to the call whose turn it is. */
  answer?: Answer;
  /** A call has loaded this page, or the person goes on with one that a reload has paused. */
  resume?: "load" | "continue";
  /** Asked once the conversation is up to date: whether there is still something to do. */
  begin(): boolean | Promise<boolean>;
  warn(warning: Warning): void;
  emit(event: ChatEvent): void;
}

/** Only a chat in which the browser runs a tool needs this code. Undefined if Stop comes first. */
function loadCallCode(signal: AbortSignal): Promise<typeof import("./client-call.js") | undefined> {
  return untilAborted(() => import("./client-call.js"), signal).catch((thrown) =>
    signal.aborted ? undefined : codeFailure(thrown),
  );
}

/** What happens between the start of a turn and its end. */
export async function runTurn(work: TurnWork): Promise<void> {
  const { engine, conversation, signal } = work;
  const { backend } = engine;
  const access = { conversation, sink: conversation.sink };
  renewPermissions(conversation.id);
  const unwatch = conversation.watch(callReporter(conversation, work.emit));
  try {
    await backend.catchUp?.(access, signal);
    if (work.resume) {
      const code = await loadCallCode(signal);
      if (code && !(await code.resumeCall(work, work.resume))) return;
    }
    if (await work.begin()) await advance(work);
    if (signal.aborted && !(signal.reason instanceof CopilotError)) await backend.cancelCalls(access);
    conversation.setView("answer", undefined);
  } finally {
    // Stop takes back an answer that has not arrived.
    if (signal.aborted && engine.connected) conversation.setView("answer", undefined);
    unwatch();
  }
}

/** Gives each call its turn and asks the model, until it is done or the person is needed. */
async function advance(work: TurnWork): Promise<void> {
  const { engine, conversation, signal } = work;
  let answer = work.answer ?? conversation.keptAnswer();
  let needsRun = true;
  for (; !signal.aborted && !conversation.gone; answer = undefined) {
    const { turn, calls } = conversation.nextCalls();
    if (turn === "client" && calls[0]) {
      const code = await loadCallCode(signal);
      if (!(await code?.runClientCall(work, calls[0], answer))) return;
      needsRun = !conversation.endsWithAnswer();
    } else if (needsRun && (turn !== "approval" || answer)) {
      const order = await orderFor(work, answer);
      // An answer is about one call, and meanwhile another may have become the next, or another tab spent its ticket.
      const [next] = conversation.nextCalls().calls;
      const [was] = calls;
      if (answer && !(next && was && isSameCall(next, was) && next.ticket.kind === was.ticket.kind)) return;
      const result = await engine.backend.run(order);
      if (result === "overtaken") return;
      needsRun = result === "again";
    } else {
      return;
    }
  }
}

async function orderFor(work: TurnWork, answer: Answer | undefined): Promise<RunOrder> {
  const { engine, conversation, signal, warn, emit } = work;
  const byDefault = await whenAndWhere(engine, {
    threadId: conversation.id,
    notes: notesOf(() => conversation),
    messages: conversation.branch.messages,
    isAllowed: (topic) => isAllowed(conversation.id, topic),
  });
  const withhold = (await withholdingFor(engine, conversation)?.()) ?? String;
  const context = engine.appContext.read().map((entry) => ({ ...entry, value: withhold(entry.value) }));
  const states = engine.tools.entries().flatMap(([, tool]) => tool.state ?? []);
  return {
    conversation,
    sink: conversation.sink,
    options: engine.options,
    tools: declarations(engine),
    context: [...byDefault, ...context],
    answer,
    states,
    state: JSON.parse(withhold(JSON.stringify(Object.fromEntries(states.map((one) => [one.key, one.read()]))))),
    signal,
    warn,
    emit,
  };
}

/** One tool that cannot be declared must not take the chat down with it. */
function declarations({ tools, report }: Engine): ToolDeclaration[] {
  return tools.entries().flatMap(([name, definition]) => {
    try {
      return [declareTool(name, definition)];
    } catch (thrown) {
      report(toCopilotError(thrown, "invalid_usage"));
      return [];
    }
  });
}
