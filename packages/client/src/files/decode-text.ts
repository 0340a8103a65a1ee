import { chardet } from "jschardet";
import { Unusable } from "./attachment-error.js";

/**
 * What Windows and Excel save, by the library's name and the browser's. The library's other candidates, such as the
 * Central European and Mac code pages, are so like Western text that it would often take that for them.
 */
const ENCODINGS: Record<string, string> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1251: "windows-1251",
  cp1252: "windows-1252",
  cp1256: "windows-1256",
  cp932: "shift_jis",
  cp949: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
};

/** A byte order mark stays, so that a tool gets a UTF-8 file byte for byte. */
export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: Object.keys(ENCODINGS),
    maxBytes: bytes.length,
    compatNames: false,
  });
  try {
    const decoder = new TextDecoder(ENCODINGS[encoding ?? "utf-8"], { fatal: true, ignoreBOM: true });
    // As a stream, since Node otherwise reads windows-1252 as Latin-1 and loses the euro sign.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    if (text.includes("\0")) throw new TypeError("Not text");
    return text;
  } catch {
    throw new Unusable("unknownType");
  }
}
