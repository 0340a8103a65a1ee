import { isUtf8 } from "node:buffer";
import { chardet } from "jschardet";

/** What Windows saves as "ANSI" in the most used languages, by the library's name and the decoder's. */
const CODE_PAGES: Record<string, string> = {
  cp1251: "windows-1251",
  cp1252: "windows-1252",
  cp1256: "windows-1256",
  cp932: "shift_jis",
  cp949: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
};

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
  if (declared) return declared;
  const { encoding } = chardet.detect(bytes, { includeEncodings: Object.keys(CODE_PAGES), compatNames: false });
  return CODE_PAGES[encoding ?? ""] ?? "utf-8";
}
