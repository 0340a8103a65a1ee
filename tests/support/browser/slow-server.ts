import { once } from "node:events";
import { createServer } from "node:http";
import { WebSocketServer } from "ws";
import { openApp } from "./page-actions.js";
import { test as base } from "./widget.js";

/**
 * The server of a test's app. `?ms=` delays the answer, `&bodyMs=` its body, `&status=` sets that, and `&json=` the body. `/stream` never
 * ends, and a socket sends a message back after as many milliseconds as it says.
 */
async function startServer() {
  const heard = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const [ms, bodyMs, status] = ["ms", "bodyMs", "status"].map((name) => Number(searchParams.get(name)));
    const type =
      pathname === "/stream" ? "text/event-stream" : pathname.endsWith(".js") ? "text/javascript" : "text/plain";
    const json = searchParams.get("json");
    heard.push(`${request.method} ${pathname}`);
    setTimeout(() => {
      const headers = { "access-control-allow-origin": "*", "timing-allow-origin": "*", "cache-control": "no-store" };
      response
        .writeHead(status || 200, { ...headers, "content-type": json ? "application/json" : type })
        .write(" ".repeat(2048));
      if (pathname !== "/stream") setTimeout(() => response.end(json ?? ""), bodyMs).unref();
    }, ms).unref();
  });
  const sockets = new WebSocketServer({ server });
  sockets.on("connection", (socket) => {
    socket.on("message", (text) => setTimeout(() => socket.send("reply"), Number(text)).unref());
    const news = setInterval(() => socket.send("news"), 400);
    socket.on("close", () => clearInterval(news));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function close() {
    for (const socket of sockets.clients) socket.terminate();
    server.closeAllConnections();
    server.close();
  }
  return { url: `http://127.0.0.1:${server.address().port}`, heard, close };
}

/** `app.open` shows an app that asks for no approval. Its code has `server`, `get(path)` and `post(path)`. */
export const test = base.extend({
  app: async ({ chat }, use) => {
    const { url, heard, close } = await startServer();
    const prelude = `var server = "${url}", get = (path) => fetch(server + path), post = (path) => fetch(server + path, { method: "POST" });`;
    const open = (html, script = "", settings = {}) =>
      openApp(chat, html, { approval: false, script: prelude + script, ...settings });
    await use({ url, heard, open });
    close();
  },
});
