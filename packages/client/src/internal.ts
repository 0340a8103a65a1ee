// What the React layer uses of this one. It is not a public entry.

export { type PreparedCopilot, prepareCopilot } from "./copilot/create-copilot.js";
export type { ChatState } from "./copilot/state.js";
export * from "./index.js";
export type { AnyClientTool } from "./tools/client-tool.js";
export { createRegistry, type Registration, type Registry } from "./tools/registry.js";
