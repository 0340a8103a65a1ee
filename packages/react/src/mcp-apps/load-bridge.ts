import { config } from "zod/mini";

type BridgeCode = typeof import("./bridge.js");

/** As it builds the bridge's schemas, zod would try `new Function`, which a strict CSP reports. */
async function importWithoutEval(): Promise<BridgeCode> {
  const { jitless } = config();
  config({ jitless: true });
  try {
    return await import("./bridge.js");
  } catch (thrown) {
    loading = undefined;
    throw thrown;
  } finally {
    config({ jitless });
  }
}

let loading: Promise<BridgeCode> | undefined;

export function loadBridge(): Promise<BridgeCode> {
  loading ??= importWithoutEval();
  return loading;
}
