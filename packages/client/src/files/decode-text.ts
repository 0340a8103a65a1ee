import { Unusable } from "./attachment-error.js";
import type { Guess } from "./encoding/guess-encoding.js";
import { offThread } from "./off-thread.js";

const DETECTOR = {
  inWorker: () => import("./encoding/guess-encoding.worker.js?worker&inline"),
  here: async () => (await import("./encoding/guess-encoding.js")).guessEncoding,
};

/** The ways to read the bytes as text, the likeliest first. */
export async function decodeText(bytes: Uint8Array): Promise<[Guess, ...Guess[]]> {
  const [likeliest, ...others] = await offThread(DETECTOR, bytes, globalThis.navigator?.languages);
  if (!likeliest) throw new Unusable("unknownType");
  return [likeliest, ...others];
}
