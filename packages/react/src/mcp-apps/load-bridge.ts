import { config } from "zod/mini";

export function loadBridge(): Promise<typeof import("./bridge.js")> {
  // zod would try `new Function`, which a strict CSP reports. The setting has to stay, for the whole page, because the
  // bridge builds some schemas only when a message needs them.
  config({ jitless: true });
  return import("./bridge.js");
}
