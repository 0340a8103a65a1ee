/** Replies start `ARRIVAL_MS` apart and last longer than all arrivals together, so that all are open at once. */
export const REPLIES = 500;
export const ARRIVAL_MS = 20;
const REPLY_MS = 15_000;

/** Short replies that run first, so that the figures are those of a server that has been up for a while. */
export const WARM_UP = 200;

export const MODEL = "gpt-6-luna";

/** The deltas of the reply to a prompt, when one comes every `deltaMs`. */
export function deltasFor(prompt: string, deltaMs: number): string[] {
  const length = Math.ceil((prompt.startsWith("warm") ? 1000 : REPLY_MS) / deltaMs);
  return Array.from({ length }, (_, at) => `${prompt}.${at} `);
}
