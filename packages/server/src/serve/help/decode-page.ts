// biome-ignore lint/style/noRestrictedImports: it needs no DOM, and a copy of its detector would add a megabyte
import { guessEncoding } from "#client/files/encoding/guess-encoding";

/** A text file's text, with no byte order mark and with plain line ends. Throws if it is no text. */
export function decodePage(bytes: Uint8Array): string {
  // The detector goes by what a page declares, which may be any encoding at all.
  const declares = /charset=/i.test(new TextDecoder().decode(bytes.subarray(0, 4096)));
  const [guess] = guessEncoding(bytes, [], declares ? null : undefined);
  if (!guess) throw new Error("it is not text");
  return guess.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
