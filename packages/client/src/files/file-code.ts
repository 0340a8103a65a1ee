// What only attachments need. `loadFileCode` fetches it.
export { readAttachments } from "./attach.js";
export { readAgain } from "./doubt.js";
export { fromBase64InSlices } from "./in-slices.js";
export { findOriginal, moveOriginals } from "./originals/originals.js";
