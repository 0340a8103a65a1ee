// What a file is, by its first bytes.
import { toBinary } from "#core/files/base64";
import { Unusable } from "./attachment-error.js";

/** Room for any camera's photo. A larger file is refused before it is read. */
export const MAX_SOURCE_BYTES = 50_000_000;

export const PDF = "%PDF-";
export const ZIP = "PK\x03\x04";
/** The container of .xls and .doc files, and of newer ones that have a password. */
export const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const ENCRYPTED_PACKAGE = [..."EncryptedPackage"].join("\0");

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return toBinary(bytes.subarray(0, signature.length)) === signature;
}

/** The types that models take. */
export function startsLikeImage(bytes: Uint8Array): boolean {
  return /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s.test(toBinary(bytes.subarray(0, 12)));
}

export function refuseCompoundFile(bytes: Uint8Array): never {
  throw new Unusable(toBinary(bytes).includes(ENCRYPTED_PACKAGE) ? "protected" : "oldOffice");
}
