import { isUtf8 } from "node:buffer";
// biome-ignore lint/style/noRestrictedImports: it needs no DOM, and a copy of its detector would add a megabyte
import { guessEncoding } from "#client/files/encoding/guess-encoding";

/** A text file's text, with no byte order mark and with plain line ends. Throws if it is no text. */
export function decodePage(bytes: Uint8Array): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // As a stream, since Node otherwise reads windows-1252 as Latin-1.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  if (text.includes("\0")) throw new Error("it is not text");
  return text.replace(/\r\n?/g, "\n");
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Before any <meta>, which editors leave as it was when they save a page as UTF-8.
  if (isUtf8(bytes)) return "utf-8";
  const head = new TextDecoder().decode(bytes.subarray(0, 4096));
  const [, declared] = /<meta\s[^<>]*charset=["']?((?!utf)[\w-]+)/i.exec(head) ?? [];
  return declared ?? guessEncoding(bytes)[0]?.encoding ?? "utf-8";
}
