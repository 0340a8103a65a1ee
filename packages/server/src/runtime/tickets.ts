import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import { parseJson } from "#core/json";
import type { Message } from "#core/messages";
import { type CallRef, isSameCall, type OpenCall, openCalls, type Ticket, withTickets } from "#core/tools/calls";
import type { ResumeEntry } from "#core/wire/schemas";
import type { TicketAnswer, TicketWriter } from "../loop/contract.js";
import { serverTool } from "../loop/tools/server-calls.js";
import type { CallerConfig, Config } from "./config.js";
import type { RunRequest } from "./read-run.js";

/** A ticket as the Runtime keeps it, under its owner and thread. */
export type KeptTicket = Ticket & {
  /** For a server call: what it may run, and until when. */
  toolName?: string;
  arguments?: string;
  expiresAt?: number;
  /** The run or page that spent it, and the time until which that counts as still at work. */
  holder?: string;
  heldUntil?: number;
  /** Someone has asked the page that holds it to stop. */
  stop?: boolean;
};

export type TicketUpdate = (tickets: KeptTicket[]) => KeptTicket[];

/** Changes a thread's tickets in one atomic step, for the sake of `concerned`. `change` may be asked several times. */
export type ChangeTickets = (concerned: readonly Ticket[], change: TicketUpdate) => Promise<void>;

/** Tickets of abandoned branches are never settled, so the oldest go. */
const MAX_TICKETS = 500;

export function publicTicket(ticket: KeptTicket): Ticket {
  const { stepId, toolCallId, kind, interruptId, error } = ticket;
  if (kind === "client") return { stepId, toolCallId, kind };
  return kind === "spent"
    ? { stepId, toolCallId, kind, interruptId, error }
    : { stepId, toolCallId, kind, interruptId };
}

export function hasExpired({ kind, expiresAt = Number.POSITIVE_INFINITY }: KeptTicket): boolean {
  return kind !== "spent" && expiresAt <= Date.now();
}

export function withoutTickets(tickets: readonly KeptTicket[], calls: readonly CallRef[]): KeptTicket[] {
  return tickets.filter((ticket) => !calls.some((call) => isSameCall(call, ticket)));
}

/** Issues and spends tickets for one run. Either can be repeated, since a write that timed out may have gone through. */
export function createTicketWriter(
  change: ChangeTickets,
  { approvalTimeout, instanceTimeout }: Config,
  announce: (tickets: Ticket[]) => void,
): TicketWriter {
  const holder = newId();
  return {
    async issue(calls) {
      const expiresAt = Date.now() + approvalTimeout;
      const issued = calls.map(({ ticket, part: { toolName, arguments: json } }) =>
        ticket.interruptId ? Object.assign(ticket, { toolName, arguments: json, expiresAt }) : ticket,
      );
      await change(issued, (tickets) => {
        const spent = tickets.filter(({ kind }) => kind === "spent");
        return withTickets(tickets, withoutTickets(issued, spent)).slice(-MAX_TICKETS);
      });
      announce(issued.map(publicTicket));
    },
    async spend(spent) {
      let before: KeptTicket[] = [];
      try {
        await change(spent, (tickets) => {
          const held = tickets.filter((ticket) => spent.some((one) => isSameCall(one, ticket)));
          if (held.length && held.every((ticket) => ticket.holder === holder)) return tickets;
          const isGone = withoutTickets(spent, held).some(({ interruptId }) => interruptId);
          if (isGone || held.some(({ kind }) => kind === "spent")) throw expired();
          before = held;
          const heldUntil = Date.now() + instanceTimeout;
          return withTickets(
            tickets,
            spent.map((ticket) => ({ ...ticket, holder, heldUntil })),
          );
        });
      } catch (thrown) {
        // The write may still land, after this run has given up. A call that will not begin gets its ticket back.
        const unbegun = (ticket: KeptTicket): KeptTicket | undefined =>
          ticket.holder === holder && !ticket.error ? before.find((one) => isSameCall(one, ticket)) : undefined;
        change(before, (tickets) => tickets.map((ticket) => unbegun(ticket) ?? ticket)).catch(() => {});
        throw thrown;
      }
      if (spent.length) announce(spent.map(publicTicket));
    },
  };
}

/** Matches a request's `resume` to the tickets of its conversation. Throws unless every yes or no in it is good. */
export function readAnswers(
  request: Pick<RunRequest, "resume" | "messages" | "standardClient" | "historyOwner">,
  history: readonly Message[],
  kept: readonly KeptTicket[],
  config: CallerConfig,
): { tickets: KeptTicket[]; answers: TicketAnswer[]; obsolete: KeptTicket[] } {
  const { resume, messages, standardClient, historyOwner } = request;
  // A client that keeps the history may lack a result, so its answer to a spent ticket is given that result again.
  const replays = historyOwner === "client";
  const entries = new Map(resume.map((entry) => [entry.interruptId, entry]));
  const claimed = messages.flatMap((message) => (message.role === "assistant" ? (message.toolCalls ?? []) : []));
  const answers: TicketAnswer[] = [];
  const tickets: KeptTicket[] = [];

  /** Whoever edits a call has not approved the one that would run. */
  function isEdited({ part, toolCallId }: OpenCall, ticket: KeptTicket): boolean {
    const stored = { name: part.toolName, arguments: part.arguments };
    const versions = [stored, claimed.findLast(({ id }) => id === toolCallId)?.function ?? stored];
    return versions.some((one) => one.name !== ticket.toolName || !sameJson(one.arguments, ticket.arguments));
  }

  function readAnswer(call: OpenCall, ticket: KeptTicket, entry: ResumeEntry | undefined): void {
    const isVoid = hasExpired(ticket) || isEdited(call, ticket);
    if (entry?.status === "resolved") {
      const { approved, reason, ...edits } = entry.payload;
      const isUsed = ticket.kind === "spent" && (!replays || (standardClient && ticket.error?.code === "cancelled"));
      if (isVoid || isUsed || !call.runnable || Object.keys(edits).length) throw expired();
      answers.push({ ticket, decision: { approved, reason } });
    } else if (entry || isVoid) {
      answers.push({ ticket });
    }
  }

  for (const call of openCalls(history, kept)) {
    const { ticket, stepId, toolCallId } = call;
    if (ticket?.interruptId) readAnswer(call, ticket, entries.get(ticket.interruptId));
    if (ticket && (ticket.kind !== "client" || historyOwner === "server")) tickets.push(ticket);
    // Only a client that names the leaf takes tickets. Any other may have run each call that no server call holds up.
    else if (!serverTool(config, call.part.toolName) && tickets.some((one) => one.stepId === stepId && one.interruptId))
      tickets.push({ stepId, toolCallId, kind: "client" });
  }
  const decisions = answers.filter(({ decision }) => decision);
  if (decisions.length < resume.filter(({ status }) => status === "resolved").length) throw expired();

  const steps = new Set(history.map(({ id }) => id));
  return { tickets, answers, obsolete: withoutTickets(kept, tickets).filter(({ stepId }) => steps.has(stepId)) };
}

function sameJson(a: string, b = ""): boolean {
  const canonical = (text: string): string | undefined => JSON.stringify(parseJson(text.trim() || "{}"));
  return canonical(a) === canonical(b);
}

export function expired(): CopilotError {
  return new CopilotError(
    "approval_expired",
    "This approval was already answered, has expired, or does not match the call. This answer ran nothing, but an earlier one may have: check before you ask again.",
  );
}
