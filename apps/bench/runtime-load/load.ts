import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { ARRIVAL_MS, deltasFor } from "./workload.js";

/** How to ask a server for a reply, and how to read it. */
export interface Protocol {
  path: string;
  body(prompt: string): object;
  /** The types of the events that carry a token and that end a reply. */
  token: string;
  end: string;
}

export interface Target extends Protocol {
  port: number;
  deltaMs: number;
}

export interface Load {
  /** Replies that failed, or whose text was not exactly what the provider sent. */
  lost: number;
  mostOpen: number;
  /** The 95th percentile. */
  firstTokenMs: number;
}

export async function applyLoad(target: Target, label: string, count: number): Promise<Load> {
  const firstTokens: number[] = [];
  let open = 0;
  let mostOpen = 0;

  // `node:http`, since the load generator shares the machine and `fetch` costs several times as much.
  function ask(prompt: string): Promise<boolean> {
    const start = performance.now();
    let text = "";
    let ended = false;
    const parser = createParser({
      onEvent({ data }) {
        if (data === "[DONE]") return;
        const event = JSON.parse(data);
        ended ||= event.type === target.end;
        if (event.type !== target.token) return;
        if (!text) {
          firstTokens.push(performance.now() - start);
          mostOpen = Math.max(mostOpen, ++open);
        }
        text += event.delta;
      },
    });
    return new Promise((resolve) => {
      const headers = { "content-type": "application/json", "x-user": prompt };
      const { port, path } = target;
      const options = { host: "127.0.0.1", port, path, method: "POST", headers, signal: AbortSignal.timeout(120_000) };
      request(options, (response) => response.setEncoding("utf8").on("data", parser.feed).on("close", finish))
        .on("error", finish)
        .end(JSON.stringify(target.body(prompt)));
      function finish(): void {
        if (text) open--;
        resolve(ended && text === deltasFor(prompt, target.deltaMs).join(""));
      }
    });
  }

  const whole = await Promise.all(
    Array.from({ length: count }, (_, at) => sleep(at * ARRIVAL_MS).then(() => ask(`${label}${at}`))),
  );
  firstTokens.sort((a, b) => a - b);
  const firstTokenMs = firstTokens[Math.ceil(firstTokens.length * 0.95) - 1] ?? Number.NaN;
  return { lost: whole.filter((ok) => !ok).length, mostOpen, firstTokenMs };
}
