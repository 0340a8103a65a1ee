import { once } from "node:events";
import { serve } from "@hono/node-server";
import { getMimeType } from "hono/utils/mime";
import { buildPage } from "./build-page.js";

/** Serves a Fetch handler on a free loopback port. */
export async function listen(fetch) {
  const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A Fetch handler for a built page. `headers` are added to its files. With `hasRouter` any path is the page. */
export function serveFiles(files, { headers, hasRouter }) {
  return (request) => {
    const { pathname } = new URL(request.url);
    const path = pathname === "/" || (hasRouter && !pathname.includes(".")) ? "/index.html" : pathname;
    if (!files.has(path)) return new Response(null, { status: path === "/favicon.ico" ? 204 : 404 });
    return new Response(files.get(path), { headers: { "content-type": getMimeType(path), ...headers } });
  };
}

/** Serves a test page. Paths under /api go to `api`. */
export async function servePage(name, { api, ...options } = {}) {
  const page = serveFiles(await buildPage(name), options);
  return listen((request) => (api && new URL(request.url).pathname.startsWith("/api/") ? api : page)(request));
}
