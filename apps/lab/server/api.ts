import { mkdir } from "node:fs/promises";
import { PGlite } from "@electric-sql/pglite";
import { Hono } from "hono";
import { csrf } from "hono/csrf";
import { postgresStorage } from "sightline/postgres";
import type { Runtime } from "sightline/server";
import { createCopilotRuntime } from "./copilot.js";
import { labRoutes } from "./lab-routes.js";
import { createModels, type Environment } from "./models.js";
import { createShop } from "./shop.js";
import { shopRoutes } from "./shop-routes.js";

export interface Api {
  fetch(request: Request): Response | Promise<Response>;
  close(): Promise<void>;
}

export function createApi(env: Environment, databaseDir: string): Api {
  const shop = createShop();
  const models = createModels(env);

  // An app needs one of these two Runtimes. Without `storage` the browser owns the chats; with it the server does.
  const runtime = createCopilotRuntime(models, shop, env, { basePath: "/api/copilot" });
  let storingRuntime: Promise<Runtime> | undefined;
  let database: PGlite | undefined;

  async function startStoringRuntime(): Promise<Runtime> {
    await mkdir(databaseDir, { recursive: true });
    database = await PGlite.create(databaseDir);
    return createCopilotRuntime(models, shop, env, {
      basePath: "/api/stored-copilot",
      storage: postgresStorage(database),
    });
  }

  const app = new Hono()
    .use(csrf())
    .all("/api/copilot/*", (c) => runtime.fetch(c.req.raw))
    .all("/api/stored-copilot/*", async (c) => {
      storingRuntime ??= startStoringRuntime();
      return (await storingRuntime).fetch(c.req.raw);
    })
    .route("/api/shop", shopRoutes(shop))
    .route("/api/lab", labRoutes(models, env));

  return {
    fetch: app.fetch,
    async close() {
      await Promise.allSettled([storingRuntime]);
      await database?.close();
    },
  };
}
