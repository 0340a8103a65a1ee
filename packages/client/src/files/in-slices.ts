import { decodedSize, fromBase64 } from "#core/files/base64";

/** Lets a page answer the person between two steps of work on a large file. */
export function giveWay(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

export async function fromBase64InSlices(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(decodedSize(base64));
  for (let at = 0; at < base64.length; at += 4e6) {
    if (at) await giveWay();
    bytes.set(fromBase64(base64.slice(at, at + 4e6)), at * 0.75);
  }
  return bytes;
}
