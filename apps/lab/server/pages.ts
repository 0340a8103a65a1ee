import type { RequestListener, Server } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sourceAliases } from "../../../scripts/source-aliases.js";

export interface Pages {
  serve: RequestListener;
  close(): Promise<void>;
}

export const repository = fileURLToPath(new URL("../../../", import.meta.url));

/** The Lab's pages from their source and the library's, with hot reload. */
export async function sourcePages(server: Server): Promise<Pages> {
  const [{ createServer }, { default: react }] = await Promise.all([import("vite"), import("@vitejs/plugin-react")]);
  const vite = await createServer({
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
  });
  return { serve: vite.middlewares, close: () => vite.close() };
}
