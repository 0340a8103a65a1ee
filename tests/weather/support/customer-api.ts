import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import { firstCustomers } from "./customers.js";
import { randomFor } from "./random.js";

/** Archive writes and then reads the list. Together they must stay under the 10 s after which a plan stops. */
const LONGEST_LIST_MS = 4000;
const REFUSALS = { 409: "Someone else has changed this customer.", 422: "That is not allowed.", 500: "Server error." };

/** The app's data, and the log of every write that reached it. A write takes effect when it is answered. */
export function customerApi(seed, { longestDelayMs, refusal }, now) {
  const customers = firstCustomers();
  const writes = [];
  const reads = [];
  const random = { read: randomFor(seed, "reads"), write: randomFor(seed, "writes") };
  const active = () => customers.filter(({ archived }) => !archived);
  const byId = (id) => customers.find((customer) => customer.id === id);
  const idIn = (context) => Number(context.req.param("id"));

  async function read(context, longestMs, find) {
    const entry = { path: context.req.url.replace(/.*\/api/, ""), sentAt: now() };
    // The first read only brings the page up, before any step.
    if (reads.push(entry) > 1) await sleep(random.read.between(0, longestMs));
    entry.answeredAt = now();
    return context.json(find());
  }

  async function write(context, ids, values) {
    const entry = { ids: ids.toSorted(), values, sentAt: now() };
    const status = writes.push(entry) === refusal?.ofWrite ? refusal.status : 200;
    await sleep(random.write.between(0, longestDelayMs));
    Object.assign(entry, { status, answeredAt: now() });
    if (status !== 200) return context.json({ message: REFUSALS[status] }, status);
    for (const customer of ids.map(byId)) {
      if ("note" in values) customer.notes.push(values.note);
      else Object.assign(customer, values);
    }
    return context.json(byId(ids[0]));
  }

  function list(query) {
    return { query, customers: active().filter(({ name, city }) => `${name} ${city}`.includes(query)) };
  }

  const routes = new Hono()
    .basePath("/api/customers")
    .get("/", (context) =>
      read(context, Math.min(longestDelayMs, LONGEST_LIST_MS), () => list(context.req.query("q") ?? "")),
    )
    .get("/:id", (context) =>
      read(context, longestDelayMs, () => ({ customer: byId(idIn(context)), customers: active() })),
    )
    .post("/archive", async (context) => write(context, (await context.req.json()).ids, { archived: true }))
    .on(["PUT", "PATCH", "POST"], ["/:id", "/:id/notes"], async (context) =>
      write(context, [idIn(context)], await context.req.json()),
    );

  return { routes, customers, writes, reads };
}
