import type { AddressInfo } from "node:net";
import { createMockProvider } from "../mock/create-mock-provider.js";
import { replayFrom } from "./replay.js";

/** A provider on a loopback port that replays the folder's recordings in any format, for an app in another process. */
export async function serveRecordings(folder: string, port = 0): Promise<{ baseURL: string; close(): void }> {
  const { createServer } = process.getBuiltinModule("node:http");
  const { buffer } = process.getBuiltinModule("node:stream/consumers");
  const { once } = process.getBuiltinModule("node:events");
  const mock = createMockProvider({ respond: replayFrom(folder), keepRequests: false });

  const server = createServer(async (request, response) => {
    try {
      const { method, headers, url } = request;
      const body = method === "POST" ? new Uint8Array(await buffer(request)) : undefined;
      const answer = await mock.fetch(`http://127.0.0.1${url}`, { method, headers: headers as HeadersInit, body });
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    } catch {
      // The caller hung up, as it does on Stop.
      response.destroy();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () => server.close().closeAllConnections(),
  };
}
