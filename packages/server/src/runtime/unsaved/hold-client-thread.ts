import { CopilotError } from "#core/errors";
import { type AssistantMessage, type Message, toolCallsOf } from "#core/messages";
import { isSameCall, knownResult, openCalls, refOf, type Ticket } from "#core/tools/calls";
import { fromWireResult, fromWireStep, fromWireUser } from "#core/wire/from-wire";
import { serverTool } from "../../loop/tools/server-calls.js";
import type { CallerConfig } from "../config.js";
import type { RunRequest } from "../read-run.js";
import { withRequestContext } from "../request-context.js";
import type { ThreadHold } from "../thread-hold.js";
import { type ChangeTickets, type KeptTicket, readAnswers, withoutTickets } from "../tickets.js";
import { POLL_MS, sleep } from "../time.js";
import type { WriteQueue } from "../write-queue.js";
import type { TicketStore } from "./ticket-store.js";

/** Holds a thread whose history the client sends. Only its tickets are kept, each with its result until that arrives. */
export async function holdClientThread(
  ticketStore: TicketStore,
  request: RunRequest,
  writes: WriteQueue,
  config: CallerConfig,
): Promise<ThreadHold> {
  const history = readHistory(request);
  if (!history.length) throw new CopilotError("invalid_request", "The request has no message to reply to.");
  const key = { userId: request.userId, threadId: request.threadId };

  // Most requests involve no ticket, and so do not depend on a database.
  const mayHaveTickets =
    request.resume.length > 0 || openCalls(history, [], 0).some(({ part }) => serverTool(config, part.toolName));
  let kept = mayHaveTickets ? await ticketStore.read(key) : [];
  while (openCalls(history, kept).some((call) => !knownResult(call) && (call.ticket?.heldUntil ?? 0) > Date.now())) {
    // An earlier copy of this request is still running the tool.
    await sleep(POLL_MS);
    kept = await ticketStore.read(key);
  }
  const { tickets, answers, obsolete } = readAnswers(request, history, kept, config);
  if (obsolete.length) await ticketStore.change(key, (now) => withoutTickets(now, obsolete));

  /** The spent tickets whose calls this run has begun. */
  let begun: Ticket[] = [];
  const changeTickets: ChangeTickets = async (concerned, change) => {
    // The client keeps the tickets of its own calls.
    if (!concerned.some(({ interruptId }) => interruptId)) return;
    await writes.add(() => ticketStore.change(key, change));
    begun = concerned.filter(({ kind, error, result }) => kind === "spent" && !error && !result).concat(begun);
  };

  /** A retry waits for a call only while it is held, and a tool may take long. */
  function renew(): void {
    const heldUntil = Date.now() + config.instanceTimeout;
    const held = (ticket: KeptTicket): KeptTicket =>
      begun.some((one) => isSameCall(one, ticket)) ? { ...ticket, heldUntil } : ticket;
    if (begun.length) ticketStore.change(key, (now) => now.map(held)).catch(() => {});
  }
  const renewal = setInterval(renew, config.instanceTimeout / 3);

  async function save(result: Message): Promise<void> {
    const spent = result.role === "tool" && begun.find((ticket) => isSameCall(ticket, refOf(result)));
    if (!spent) return;
    const withResult = (ticket: KeptTicket): KeptTicket =>
      isSameCall(ticket, spent) ? { ...ticket, kind: "spent", result } : ticket;
    await writes.add(() => ticketStore.change(key, (now) => now.map(withResult)));
    begun = begun.filter((ticket) => ticket !== spent);
  }

  return {
    history,
    tickets,
    answers,
    outlivesRequest: false,
    changeTickets,
    save,
    watch() {},
    close: async () => clearInterval(renewal),
  };
}

/** Array order decides each message's place. A result that answers no call is dropped. */
function readHistory({ messages, standardClient }: RunRequest): Message[] {
  const history: Message[] = [];
  const callers = new Map<string, { step: AssistantMessage; toolName: string }>();
  let parentId: string | null = null;
  for (const wire of messages) {
    const createdAt = wire.metadata?.sightline?.createdAt ?? 0;
    if (wire.role === "tool") {
      const caller = callers.get(wire.toolCallId);
      if (caller) history.push(fromWireResult(wire, { parentId: caller.step.id, createdAt }, caller.toolName));
      continue;
    }
    if (wire.role === "user") {
      const summary = wire.metadata?.sightline?.summary;
      history.push({ ...fromWireUser(wire, { parentId, createdAt }), ...(summary && { summary }) });
    } else {
      const step = fromWireStep(wire, { parentId, createdAt });
      for (const { toolCallId, toolName } of toolCallsOf(step)) callers.set(toolCallId, { step, toolName });
      history.push(step);
    }
    parentId = wire.id;
  }
  return withRequestContext(history, standardClient, []);
}
