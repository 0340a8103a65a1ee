import { chunk } from "../loading/chunk.js";

/** A sidebar fetches it with the page, and a popup when it first meets a modal. */
export const roomChunk = /* @__PURE__ */ chunk(() => import("./room.js"));
