import { Hono } from "hono";
import type { Transport } from "../shared/transports.js";
import { runBlueTest } from "./blue-test.js";
import { type Environment, isDemo, type Models } from "./models.js";
import type { LoggedRequest, RequestLog } from "./request-log.js";

export type ModelList = Partial<Record<Transport, { id: string; demo: boolean }>>;
export type RequestSummary = Omit<LoggedRequest, "body">;

export function labRoutes(models: Models, log: RequestLog, env: Environment): Hono {
  const list = Object.entries(models).map(([name, { id }]) => [name, { id, demo: isDemo(name as Transport, env) }]);
  return new Hono()
    .get("/models", (c) => c.json(Object.fromEntries(list)))
    .get("/requests", (c) => c.json(log.requests.map(({ body: _, ...summary }) => summary)))
    .get("/requests/:id", (c) => {
      const request = log.requests.find(({ id }) => id === c.req.param("id"));
      if (!request) return c.text("That request is no longer kept.", 404);
      return c.body(request.body, 200, { "content-type": "application/json" });
    })
    .post("/blue-test/responses", async (c) => c.json(await runBlueTest(models.responses, c.req.raw.signal)))
    .post("/blue-test/anthropic", async (c) => c.json(await runBlueTest(models.anthropic, c.req.raw.signal)));
}
