import { Hono } from "hono";
import type { Transport } from "../shared/transports.js";
import { runBlueTest } from "./blue-test.js";
import { type Environment, isDemo, type Models } from "./models.js";

export type ModelList = Partial<Record<Transport, { id: string; demo: boolean }>>;

export function labRoutes(models: Models, env: Environment): Hono {
  const list = Object.entries(models).map(([name, { id }]) => [name, { id, demo: isDemo(name as Transport, env) }]);
  return new Hono()
    .get("/models", (c) => c.json(Object.fromEntries(list)))
    .post("/blue-test/responses", async (c) => c.json(await runBlueTest(models.responses, c.req.raw.signal)))
    .post("/blue-test/anthropic", async (c) => c.json(await runBlueTest(models.anthropic, c.req.raw.signal)));
}
