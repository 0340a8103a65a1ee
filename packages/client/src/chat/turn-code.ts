// What only a turn needs. `loadTurnCode` fetches it.
export { browserBackend } from "../backend/browser/browser-backend.js";
export { request } from "../connection/request.js";
export { finishAfterLoad, runClientCall } from "./client-call.js";
