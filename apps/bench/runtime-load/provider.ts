// The model service, in a process of its own. It shares the machine with the server under test, so it records the mock
// provider's reply once and plays it back through `node:http`, which costs far less than the mock's web streams.
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { createMockProvider } from "sightline/testing";
import { deltasFor, MODEL } from "./workload.js";

const deltaMs = Number(process.argv[2]);

/** One piece for each delta, and one for the end. */
async function record(prompt: string): Promise<string[]> {
  const mock = createMockProvider({ respond: () => ({ text: deltasFor(prompt, deltaMs) }) });
  const body = JSON.stringify({ model: MODEL, stream: true, store: false, input: [{ role: "user", content: prompt }] });
  const response = await mock.fetch(`${mock.baseURL}/responses`, { method: "POST", body });
  const [opening, first, ...rest] = (await response.text()).split(/(?=event: response\.output_text\.)/);
  return [`${opening}${first}`, ...rest];
}

function play(pieces: string[], prompt: string, response: ServerResponse): void {
  let at = 0;
  function writeNext(): void {
    const piece = pieces[at++]?.replaceAll("#", prompt.replace(/\D+/, ""));
    if (at < pieces.length) return void response.write(piece);
    clearInterval(timer);
    response.end(piece);
  }
  const timer = setInterval(writeNext, deltaMs);
  response.writeHead(200, { "content-type": "text/event-stream" });
  writeNext();
}

const recordings = { warm: await record("warm#"), reply: await record("reply#") };
const server = createServer(async (request, response) => {
  const { input } = (await json(request)) as { input: [{ content: [{ text: string }] }] };
  const prompt = input[0].content[0].text;
  play(prompt.startsWith("warm") ? recordings.warm : recordings.reply, prompt, response);
});
// A server that has fallen behind would otherwise reuse a connection just as it is closed.
server.keepAliveTimeout = 120_000;
server.listen(0, "127.0.0.1", () => process.send?.((server.address() as AddressInfo).port));
process.on("disconnect", () => process.exit());
