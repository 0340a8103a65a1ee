import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import react from "@vitejs/plugin-react";
import { createServer as createVite, type InlineConfig, mergeConfig } from "vite";
import { sourceAliases } from "../../../scripts/source-aliases.js";
import { createApi } from "./api.js";
import type { Environment } from "./models.js";

export interface LabOptions {
  /** The first port to try. 0 takes any free one. */
  port: number;
  /** Where keys and model ids are read from. Without keys, the demo model answers. */
  env: Environment;
  dataDir?: string;
  vite?: InlineConfig;
}

export interface Lab {
  url: string;
  close(): Promise<void>;
}

const repository = fileURLToPath(new URL("../../../", import.meta.url));

export async function startLab({ port, env, dataDir = join(repository, ".data"), vite }: LabOptions): Promise<Lab> {
  const server = createServer();
  const config: InlineConfig = {
    configFile: false,
    root: join(repository, "apps/lab"),
    appType: "spa",
    logLevel: "warn",
    plugins: [react()],
    resolve: { alias: sourceAliases },
    optimizeDeps: { entries: ["*.html"] },
    server: {
      middlewareMode: true,
      cors: false,
      // Hot reload shares the loopback socket. Left alone, it would open its own on every interface.
      ws: { server },
      fs: { allow: ["apps/lab", "packages", "node_modules"].map((folder) => join(repository, folder)) },
    },
  };
  const pages = await createVite(mergeConfig(config, vite ?? {}));
  const taken = await listen(server, port);
  // PGlite must not share its files with a second Lab, and no two Labs have the same port.
  const api = createApi(env, join(dataDir, `postgres-${taken}`));
  const serveApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });

  server.on("request", (request, response) => {
    // Real keys may be behind this server, and any site can point a name of its own at 127.0.0.1.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
      response.writeHead(403).end("The Lab answers only at 127.0.0.1 and localhost.");
    } else if (request.url?.startsWith("/api/")) void serveApi(request, response);
    else pages.middlewares(request, response);
  });

  return {
    url: `http://127.0.0.1:${taken}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all([pages.close(), api.close()]);
    },
  };
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return listen(server, port + 1);
    throw error;
  }
}
