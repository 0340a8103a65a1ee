import { Unusable } from "./attachment-error.js";
import { offThread } from "./off-thread.js";
import { type Doubt, decodeAs } from "./readings.js";

const DETECTOR = {
  inWorker: () => import("./encoding/guess-encoding.worker.js?worker&inline"),
  here: async () => (await import("./encoding/guess-encoding.js")).guessEncoding,
};

/** The detector is heavy, so it is fetched only for what is not UTF-8. */
export async function decodeText(bytes: Uint8Array): Promise<{ text: string; doubt?: Doubt }> {
  const utf8 = decodeAs("utf-8", bytes);
  if (utf8 !== undefined) return { text: utf8 };
  const readings = await offThread(DETECTOR, bytes);
  const chosen = readings[0]?.encoding;
  if (!chosen) throw new Unusable("unknownType");
  return { text: decodeAs(chosen, bytes) ?? "", doubt: readings.length > 1 ? { bytes, readings, chosen } : undefined };
}
