// A short text file that does not say its encoding can often be read in several ways. The person is shown them.
import type { FilePart } from "#core/messages";

export interface Reading {
  /** A label for `TextDecoder`. */
  encoding: string;
  /** Some of the doubtful words, as they come out. */
  words: string;
}

export interface Doubt {
  bytes: Uint8Array;
  readings: Reading[];
  /** The encoding that the attachment was read in. */
  chosen: string;
}

/** For the attachments of a draft, and for the files that `readAgain` made. It is never saved or sent. */
export const doubts = new WeakMap<FilePart | File, Doubt>();

/** Undefined if the bytes are no text in that encoding. A byte order mark stays, so UTF-8 is kept byte for byte. */
export function decodeAs(encoding: string, bytes: Uint8Array): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    // As a stream, since Node otherwise reads windows-1252 as Latin-1 and loses the euro sign.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** A file to attach instead. It is UTF-8, so that whatever reads it later needs no guess. */
export function readAgain(doubt: Doubt, chosen: string, name: string): File {
  const file = new File([decodeAs(chosen, doubt.bytes) ?? ""], name, { type: "text/plain" });
  doubts.set(file, { ...doubt, chosen });
  return file;
}
