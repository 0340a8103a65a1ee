import { chardet } from "jschardet";
import { Unusable } from "./attachment-error.js";

/** What Windows and Excel save, by the library's name and the browser's. */
const ENCODINGS: Record<string, string> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1251: "windows-1251",
  cp1252: "windows-1252",
  cp1256: "windows-1256",
  "mac-roman": "macintosh",
  cp932: "shift_jis",
  cp949: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
};

/** Excel's "CSV (MS-DOS)". No browser decodes it, so it is a candidate only to be named in the refusal. */
const MS_DOS = "cp850";

/**
 * These code pages are so like the others that the library would often take Western or Russian text for them. Each is a
 * candidate only for a person who reads one of the languages for which Windows uses it.
 */
const LOCAL_ENCODINGS: [name: string, label: string, languages: RegExp][] = [
  ["cp1250", "windows-1250", /^(bs|cs|hr|hu|pl|ro|sk|sl|sq|sr)\b/],
  ["cp1253", "windows-1253", /^el\b/],
  ["cp1254", "windows-1254", /^(az|tr)\b/],
  // The two differ in six letters, too few to tell them apart by.
  ["cp1252", "windows-1254", /^(az|tr)\b/],
  ["cp1255", "windows-1255", /^he\b/],
  ["cp1257", "windows-1257", /^(et|lt|lv)\b/],
  ["cp874", "windows-874", /^th\b/],
];

/** A byte order mark stays, so that a tool gets a UTF-8 file byte for byte. */
export function decodeText(bytes: Uint8Array): string {
  const languages = globalThis.navigator?.languages ?? [];
  const local = LOCAL_ENCODINGS.filter(([, , readers]) => languages.some((language) => readers.test(language)));
  const encodings: Record<string, string> = { ...ENCODINGS, ...Object.fromEntries(local) };
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...Object.keys(encodings), MS_DOS],
    maxBytes: bytes.length,
    compatNames: false,
  });
  if (encoding === MS_DOS) throw new Unusable("dosText");
  try {
    const decoder = new TextDecoder(encodings[encoding ?? "utf-8"], { fatal: true, ignoreBOM: true });
    // As a stream, since Node otherwise reads windows-1252 as Latin-1 and loses the euro sign.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    if (text.includes("\0")) throw new TypeError("Not text");
    return text;
  } catch {
    throw new Unusable("unknownType");
  }
}
