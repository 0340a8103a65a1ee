import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { createApi } from "./api.js";
import type { Environment } from "./models.js";
import { type Pages, repository, sourcePages } from "./pages.js";

export interface LabOptions {
  /** The first port to try. 0 takes any free one. */
  port: number;
  /** Where keys and model ids are read from. Without keys, the demo model answers. */
  env: Environment;
  dataDir?: string;
  /** By default Vite serves them from their source. */
  servePages?(server: Server): Promise<Pages>;
}

export interface Lab {
  url: string;
  close(): Promise<void>;
}

export async function startLab(options: LabOptions): Promise<Lab> {
  const { port, env, dataDir = join(repository, ".data"), servePages = sourcePages } = options;
  const server = createServer();
  const pages = await servePages(server);
  const taken = await listen(server, port);
  // PGlite must not share its files with a second Lab, and no two Labs have the same port.
  const api = createApi(env, join(dataDir, `postgres-${taken}`));
  const serveApi = getRequestListener(api.fetch, { overrideGlobalObjects: false });

  server.on("request", (request, response) => {
    // Real keys may be behind this server, and any site can point a name of its own at 127.0.0.1.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
      response.writeHead(403).end("The Lab answers only at 127.0.0.1 and localhost.");
    } else if (request.url?.startsWith("/api/")) void serveApi(request, response);
    else pages.serve(request, response);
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
