// What may be stored of a text, to know it again without giving it away.
import { wordsOf } from "./repeats.js";

const MAX_BITS = 8;
/** A weaker checksum fits too many texts to be looked for away from its place. */
export const TELLING_BITS = 4;

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 12;
}

/** For an address or a label. It is too exact for a secret: of all five-digit amounts, it would single out one. */
export function checksum(text: string): number {
  return hashOf(text) % 2 ** Math.min(20, 2 * text.length);
}

/**
 * For what may be a secret: one bit for each letter or digit, and eight at most, behind a leading 1. At least one in
 * 256 of all like texts has the same, whoever tries them all. Case, order and notation make no difference.
 */
export function weakChecksum(text: string): number {
  const plain = wordsOf(text).sort().join("");
  const range = 2 ** Math.min(MAX_BITS, plain.length);
  return range + (hashOf(plain) % range);
}

/** How much a match of these weak checksums says. */
export function bitsIn(checksums: number[]): number {
  return checksums.reduce((sum, one) => sum + Math.max(0, 31 - Math.clz32(one)), 0);
}
