import { toBase64 } from "#core/files/base64";

/** A digest of the mock's secret and the given values: any mock with that secret can check it, and remembers nothing. */
export type Sign = (...values: unknown[]) => Promise<string>;

export function createSigner(secret: string): Sign {
  return async (...values) => {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify([secret, values])));
    return toBase64(digest.slice(0, 24));
  };
}

export function randomId(): string {
  return crypto.randomUUID().replaceAll("-", "").slice(0, 24);
}
