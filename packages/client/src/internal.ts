// What the React layer uses of this one. It is not a public entry. Code that loads on demand is imported by file
// instead, so that no bundler can pull it in through this list.

export type { ChatState } from "./chat/chat-state.js";
export { type PreparedCopilot, prepareCopilot } from "./copilot/create-copilot.js";
export type { Box } from "./dom/box.js";
export { closest, isInside, isOwnUi, parentOf } from "./dom/flat-tree.js";
export type { AttachmentCause, AttachmentError } from "./files/attachment-error.js";
export * from "./index.js";
export type { AnyClientTool, LabelledCall, ToolLabel } from "./tools/client-tool.js";
export { createRegistry, type Registration, type Registry } from "./tools/registry.js";
