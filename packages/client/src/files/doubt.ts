// A text file that does not say its encoding can often be read in several ways. The person is shown them.
import { fromBase64, toBase64 } from "#core/files/base64";
import type { FilePart } from "#core/messages";
import { decodeText } from "./decode-text.js";
import type { Guess } from "./encoding/guess-encoding.js";

export interface Doubt {
  /** The file's own bytes, as base64. */
  data: string;
  /** The attachment holds the first, until the person has chosen. */
  readings: Pick<Guess, "encoding" | "words">[];
  /** The encoding that the person chose. */
  chosen?: string;
}

/** A file that has not been sent. Its doubt is saved with the draft, and is no part of a message. */
export type DraftFile = FilePart & { doubt?: Doubt };

const ofCopies = new WeakMap<File, Doubt>();

export function encodingDoubt(file: File, bytes: Uint8Array, guesses: Guess[]): Doubt | undefined {
  if (guesses.length === 1) return ofCopies.get(file);
  return { data: toBase64(bytes), readings: guesses.map(({ encoding, words }) => ({ encoding, words })) };
}

/** A file to attach instead. It is UTF-8, so that whatever reads it later needs no guess. */
export async function readAgain(doubt: Doubt, chosen: string, name: string): Promise<File> {
  const guesses = await decodeText(fromBase64(doubt.data));
  const { text, encoding } = guesses.find((guess) => guess.encoding === chosen) ?? guesses[0];
  const file = new File([text], name, { type: "text/plain" });
  ofCopies.set(file, { ...doubt, chosen: encoding });
  return file;
}
