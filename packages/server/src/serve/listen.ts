import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";

export interface Address {
  host: string;
  port: number;
}

interface Listener {
  url: string;
  /** Has `stop` wait for work that outlives its request. */
  waitUntil(work: Promise<unknown>): void;
  /** Takes no more connections, and waits this long for what is under way. False if some of it was cut off. */
  stop(seconds: number): Promise<boolean>;
}

export async function listen(fetch: (request: Request) => Promise<Response>, address: Address): Promise<Listener> {
  const underWay = new Set<Promise<unknown>>();
  const handle = getRequestListener(fetch, { overrideGlobalObjects: false });

  function waitUntil(work: Promise<unknown>): void {
    const ended: Promise<unknown> = work.catch(() => {}).then(() => underWay.delete(ended));
    underWay.add(ended);
  }

  async function finished(): Promise<true> {
    while (underWay.size) await Promise.all(underWay);
    return true;
  }

  // Longer than the minute for which proxies keep an idle connection, or they would send on one that we are closing.
  const server = createServer({ keepAliveTimeout: 75_000 }, (request, response) => {
    if (!server.listening) response.setHeader("connection", "close");
    waitUntil(once(response, "close"));
    void handle(request, response);
  });
  await once(server.listen(address), "listening");
  const { address: host, port } = server.address() as AddressInfo;

  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${port}`,
    waitUntil,
    async stop(seconds) {
      server.close();
      const isWhole = await Promise.race([finished(), sleep(seconds * 1000, false, { ref: false })]);
      server.closeAllConnections();
      return isWhole;
    },
  };
}
