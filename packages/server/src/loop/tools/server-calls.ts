import { untilAborted } from "#core/abort";
import { filesOf } from "#core/files/file-parts";
import { findAttachment } from "#core/files/load-files";
import { newId } from "#core/ids";
import type { AssistantMessage, Message, ToolCallPart } from "#core/messages";
import {
  decide,
  knownResult,
  nextCalls,
  type OpenCall,
  openCalls,
  type Ticket,
  unspent,
  withTickets,
} from "#core/tools/calls";
import { errorResult, NOT_STARTED } from "#core/tools/results";
import { checkCall, executeCall, failedOutcome, type ToolOutcome } from "#core/tools/run-tool";
import type { AnyTool, Attachment, ToolDeclaration } from "#core/tools/tool";
import type { LoopOptions, ToolEvent, WaitingCall } from "../contract.js";
import { adaptSdkTool, isSdkTool, type ServerTool, sdkOptions } from "./sdk-tools.js";

/** The server's side of a conversation's calls. It adds their results to `messages`. */
export interface ServerCalls {
  /** Checks the calls of a step that has just ended, and issues tickets for those that must wait. */
  admit(step: AssistantMessage, offered: readonly ToolDeclaration[]): Promise<void>;
  /** Tells an AI SDK tool of a call whose arguments are arriving. */
  announce(event: { part: ToolCallPart; delta?: string }): Promise<void>;
  /** Settles the answers that the request brought, and whatever calls can now run or never will. Gives the rest. */
  proceed(): AsyncGenerator<ToolEvent, WaitingCall[]>;
}

/** After Stop, a call that the person let run gets this long to end, so that they learn whether it took effect. */
export const STOP_GRACE_MS = 3000;

type Checked = { args: unknown; needsApproval: boolean } | ToolOutcome;

/** Undefined for a tool that the browser answers. Own properties only: a model can call a tool "constructor". */
export function serverTool({ tools = {} }: Pick<LoopOptions, "tools">, name: string): ServerTool | undefined {
  const definition = Object.hasOwn(tools, name) ? tools[name] : undefined;
  return isSdkTool(definition) && !definition.execute ? undefined : definition;
}

export function toolForCall(
  options: Pick<LoopOptions, "tools" | "messages" | "userId">,
  { stepId, toolCallId, part }: OpenCall,
): AnyTool | undefined {
  const definition = serverTool(options, part.toolName);
  if (!isSdkTool(definition)) return definition;
  const { messages, userId } = options;
  const stepAt = messages.findLastIndex(({ id }) => id === stepId);
  return adaptSdkTool(definition, { toolCallId, messages: messages.slice(0, stepAt), userId });
}

export function createServerCalls(
  options: Omit<LoopOptions, "model"> & { messages: Message[]; signal: AbortSignal },
): ServerCalls {
  const { messages, signal, ticketWriter, loadFile, loadEarlier, userId, maxCalls = Infinity } = options;
  const answers = [...(options.answers ?? [])];
  const checks = new Map<ToolCallPart, Checked>();
  let tickets = [...(options.tickets ?? [])];
  let issuing: Promise<void> | undefined;

  /** One for each call, since Node warns of a leak when many calls listen to one signal. */
  const ownSignal = (): AbortSignal => AbortSignal.any([signal]);
  const open = (): OpenCall[] => openCalls(messages, tickets);

  async function check(call: OpenCall, definition: Parameters<typeof checkCall>[0]): Promise<Checked> {
    try {
      return await untilAborted(() => checkCall(definition, call.part), ownSignal());
    } catch (thrown) {
      return signal.aborted ? { message: errorResult(call, NOT_STARTED) } : failedOutcome(call, thrown);
    }
  }

  async function ticketFor(call: OpenCall, place: number, offered: readonly ToolDeclaration[]): Promise<Ticket> {
    const { stepId, toolCallId, part } = call;
    const ref = { stepId, toolCallId };
    // A step that was stopped, cut off or refused may hold only a part of what the model meant to do.
    if (!call.runnable) return { ...ref, kind: "spent", error: NOT_STARTED };
    if (place >= maxCalls) {
      const message = `One response may hold ${maxCalls} calls, so this one did not run.`;
      return { ...ref, kind: "spent", error: { code: "cancelled", message } };
    }
    const isOffered = offered.some(({ name }) => name === part.toolName);
    const definition = isOffered ? toolForCall(options, call) : undefined;
    if (isOffered && !definition) return { ...ref, kind: "client" };
    const checked = await check(call, definition);
    checks.set(part, checked);
    if ("message" in checked) return { ...ref, kind: "spent", result: checked.message };
    return { ...ref, kind: checked.needsApproval ? "approval" : "server" };
  }

  async function admit(step: AssistantMessage, offered: readonly ToolDeclaration[]): Promise<void> {
    const made = await Promise.all(openCalls([step], []).map((call, at) => ticketFor(call, at, offered)));
    // The server calls at the head of a step run at once, so no other request ever needs their tickets.
    const firstWaiting = made.findIndex(({ kind }) => kind === "client" || kind === "approval");
    const waiting = (firstWaiting < 0 ? [] : made.slice(firstWaiting))
      .filter(({ kind }) => kind !== "spent")
      .map((ticket) => (ticket.kind === "client" ? ticket : { ...ticket, interruptId: newId() }));
    tickets = withTickets([...tickets, ...made], waiting);
    if (waiting.length) issuing = ticketWriter?.issue(unspent(openCalls([step], waiting)));
    // A failure is thrown by `proceed`, once the step is reported and its calls can be given results.
    await issuing?.catch(() => {});
  }

  /** The ticket writer is asked even for calls that it holds no ticket for: it may have lost the right to run any. */
  async function begin(calls: WaitingCall[]): Promise<void> {
    const spent = calls.map(({ ticket }): Ticket => ({ ...ticket, kind: "spent", approved: undefined }));
    await issuing;
    await ticketWriter?.spend(calls.some(isKept) ? spent : []);
    tickets = withTickets(tickets, spent);
  }

  async function cancel(calls: WaitingCall[]): Promise<void> {
    // First those that need no ticket writer, which may be out of reach.
    const own = calls.filter((call) => !isKept(call));
    const spent = (own.length ? own : calls).map(({ ticket }) => decide(ticket));
    if (!own.length) await ticketWriter?.spend(spent);
    tickets = withTickets(tickets, spent);
  }

  async function getAttachment(id: string): Promise<Attachment> {
    const isAtHand = messages.some((message) => filesOf(message).some((file) => file.id === id));
    return findAttachment(isAtHand || !loadEarlier ? messages : await loadEarlier(), id, loadFile);
  }

  async function announce({ part, delta }: { part: ToolCallPart; delta?: string }): Promise<void> {
    const { toolCallId, toolName } = part;
    const definition = serverTool(options, toolName);
    const hook = isSdkTool(definition) && (delta === undefined ? definition.onInputStart : definition.onInputDelta);
    if (hook) await hook({ ...sdkOptions({ toolCallId, messages, userId }, signal), inputTextDelta: delta });
  }

  async function run(call: OpenCall): Promise<ToolEvent> {
    const definition = toolForCall(options, call);
    // A schema's output may not survive being stored, so a call that waited is validated again.
    const checked = checks.get(call.part) ?? (await check(call, definition && { ...definition, needsApproval: false }));
    if ("message" in checked) return addResult(call, checked);
    const { args } = checked;
    const context = { signal: ownSignal(), toolCallId: call.toolCallId, userId, getAttachment };
    const execute = (giveUp?: AbortSignal): Promise<ToolOutcome> =>
      executeCall(definition as AnyTool, call, args, context, !!definition?.exposeResult, giveUp);
    return addResult(call, await (call.ticket?.interruptId ? withGrace(context.signal, execute) : execute()), args);
  }

  function addResult(call: OpenCall, given: ToolOutcome, args?: unknown): ToolEvent {
    const outcome = given.unexpected && options.hideErrors ? withoutWords(call, given) : given;
    const before = messages.findLastIndex(
      ({ id, role, parentId }) => (role === "tool" ? parentId : id) === call.stepId,
    );
    messages.splice(before + 1, 0, outcome.message);
    return { type: "tool-result", call, args, outcome };
  }

  async function* runTogether(calls: WaitingCall[]): AsyncGenerator<ToolEvent> {
    try {
      await begin(calls);
    } catch (thrown) {
      if (!calls.some(isKept))
        for (const call of calls) yield addResult(call, { message: errorResult(call, NOT_STARTED) });
      throw thrown;
    }
    for (const call of calls) yield { type: "tool-start", call };
    const running = new Map(calls.map((call) => [call, run(call).then((event) => ({ call, event }))]));
    while (running.size) {
      const { call, event } = await Promise.race(running.values());
      running.delete(call);
      yield event;
    }
  }

  async function* proceed(): AsyncGenerator<ToolEvent, WaitingCall[]> {
    const decided = answers
      .splice(0)
      .flatMap(({ ticket, decision }) => (ticket.kind === "spent" ? [] : decide(ticket, decision)));
    const refused = decided.filter(({ kind }) => kind === "spent");
    if (refused.length) await ticketWriter?.spend(refused);
    tickets = withTickets(tickets, decided);

    for (;;) {
      for (const call of open()) {
        const message = knownResult(call);
        const checked = checks.get(call.part);
        if (message) yield addResult(call, checked && "message" in checked ? checked : { message });
      }
      const next = nextCalls(open());
      const left = unspent(open());
      if (!left.length) return [];
      if (signal.aborted || next.turn === "model") await cancel(left);
      else if (next.turn === "server") yield* runTogether(next.calls);
      else break;
    }
    await issuing;
    // A yes that came before its call's turn must outlast this request.
    const early = unspent(open()).filter(({ ticket }) => ticket.approved && decided.includes(ticket));
    if (early.length) await ticketWriter?.issue(early);
    return unspent(open()).map((call) => ({ ...call, args: argsOf(checks.get(call.part)) }));
  }

  return { admit, announce, proceed };
}

async function withGrace<Value>(stop: AbortSignal, work: (giveUp: AbortSignal) => Promise<Value>): Promise<Value> {
  const giveUp = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function onStop(): void {
    timer = setTimeout(() => giveUp.abort(), STOP_GRACE_MS);
  }
  stop.addEventListener("abort", onStop);
  return work(giveUp.signal).finally(() => {
    stop.removeEventListener("abort", onStop);
    clearTimeout(timer);
  });
}

function isKept({ ticket }: WaitingCall): boolean {
  return ticket.kind === "client" || ticket.interruptId !== undefined;
}

function argsOf(checked: Checked | undefined): unknown {
  return checked && "args" in checked ? checked.args : undefined;
}

/** Any other error than a `CopilotError` may name a table, an address or a key. */
function withoutWords(call: OpenCall, outcome: ToolOutcome): ToolOutcome {
  const code = outcome.error?.code ?? "tool_failed";
  const message =
    "raw" in outcome ? "The tool ran, but its result could not be used." : "The tool failed on the server.";
  return { ...outcome, message: errorResult(call, { code, message }) };
}
