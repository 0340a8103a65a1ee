/** One character for each byte: the form that `btoa` takes and `atob` gives. */
export function toBinary(bytes: ArrayBuffer | ArrayBufferView): string {
  const view = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  let binary = "";
  for (let at = 0; at < view.length; at += 8192) {
    binary += Reflect.apply(String.fromCharCode, null, view.subarray(at, at + 8192));
  }
  return binary;
}

export function toBase64(bytes: ArrayBuffer | ArrayBufferView): string {
  return btoa(toBinary(bytes));
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function decodedSize(base64: string): number {
  return Math.floor((base64.length * 3) / 4) - (base64.endsWith("==") ? 2 : base64.endsWith("=") ? 1 : 0);
}

/** `instanceof` fails on bytes from another realm, such as a frame or a test environment. */
export function isBytes(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === "[object ArrayBuffer]";
}
