// What a client that keeps its own history says of the server calls that it has let run.
import * as z from "zod/mini";
import { decide, type Ticket } from "#core/tools/calls";
import type { StoppedCalls } from "#core/wire/protocol";
import { idSchema } from "#core/wire/schemas";
import { STOP_GRACE_MS } from "../../loop/tools/server-calls.js";
import type { ThreadKey } from "../../storage/adapter.js";
import { parseAs } from "../http/read-json.js";
import type { Route } from "../http/routes.js";
import type { RouteCall } from "../runtime-route.js";
import { publicTicket } from "../tickets.js";
import { POLL_MS, sleep } from "../time.js";
import type { TicketStore } from "./ticket-store.js";

const receiptSchema = z.object({ threadId: idSchema, interruptIds: z.array(z.string()) });

export function receiptRoutes(ticketStore: TicketStore): Route[] {
  /** The client has saved these calls' results, so the Runtime's copies go. */
  async function takeReceipt(call: RouteCall): Promise<Response> {
    const { key, isNamed } = await readReceipt(call);
    await ticketStore.change(key, (tickets) => tickets.filter((ticket) => !isNamed(ticket)));
    return Response.json({});
  }

  /**
   * The client has hung up on a request that let these calls run. Those that have not begun never will, and those that
   * are running get a moment to give their result.
   */
  async function reportStopped(call: RouteCall): Promise<Response> {
    const { key, isNamed } = await readReceipt(call);
    const isSettled = ({ result, error }: Ticket): boolean => Boolean(result ?? error);
    await ticketStore.change(key, (now) => now.map((ticket) => (isNamed(ticket) ? decide(ticket) : ticket)));
    const deadline = Date.now() + STOP_GRACE_MS + 2 * POLL_MS;
    let kept = (await ticketStore.read(key)).filter(isNamed);
    while (!kept.every(isSettled) && Date.now() < deadline && !call.request.signal.aborted) {
      await sleep(POLL_MS);
      kept = (await ticketStore.read(key)).filter(isNamed);
    }
    const tickets = kept
      .filter(isSettled)
      .map((ticket) => ({ ...publicTicket(ticket), result: ticket.result }) as Ticket);
    return Response.json({ tickets } satisfies StoppedCalls);
  }

  return [
    { method: "POST", path: "/receipts", kind: "write", handle: takeReceipt },
    { method: "POST", path: "/stopped", handle: reportStopped },
  ];
}

async function readReceipt({ userId, json }: RouteCall): Promise<{ key: ThreadKey; isNamed(ticket: Ticket): boolean }> {
  const { threadId, interruptIds } = parseAs(receiptSchema, await json());
  const named = new Set<unknown>(interruptIds);
  return { key: { userId, threadId }, isNamed: ({ interruptId }) => named.has(interruptId) };
}
