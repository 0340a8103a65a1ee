// What the app asks for by itself. None of it touches the customers.
import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { randomFor } from "./random.js";

export function backgroundApi(seed, { pollsAreSlow, badgesChange, analyticsFail, habits }) {
  const [polls, stream, longPolls, analytics] = ["polls", "stream", "long polls", "analytics"].map((purpose) =>
    randomFor(seed, purpose),
  );
  const counts = { inbox: 0, presence: 0, orders: 0 };
  const count = (name, random) => (badgesChange && random.chance(0.5) ? ++counts[name] : counts[name]);
  // Polls that pile up would take all six connections that a browser gives to one origin, and stall the app itself.
  const slowestPollMs = habits.polling?.by === "interval" ? Math.min(5000, 2 * habits.polling.everyMs) : 5000;

  return new Hono()
    .get("/api/inbox", async (context) => {
      await sleep(polls.between(0, pollsAreSlow ? slowestPollMs : 100));
      return context.json({ count: count("inbox", polls) });
    })
    .get("/api/orders", async (context) => {
      await sleep(longPolls.between(2000, 20_000), undefined, { ref: false });
      return context.json({ count: count("orders", longPolls) });
    })
    .get("/api/presence", (context) =>
      streamSSE(context, async (events) => {
        while (!events.aborted) {
          await events.writeSSE({ data: String(count("presence", stream)) });
          await sleep(stream.between(500, 4000));
        }
      }),
    )
    .on("POST", ["/api/analytics", "/api/track", "/collect"], async (context) => {
      await sleep(analytics.between(0, 1000));
      const status = analyticsFail && analytics.chance(0.6) ? analytics.pick([400, 429, 503]) : 204;
      return context.body(null, status, { "access-control-allow-origin": "*" });
    });
}
