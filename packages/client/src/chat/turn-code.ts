// What only a turn needs. `loadTurnCode` fetches it.
export { browserBackend } from "../backend/browser-backend.js";
export { request } from "../backend/request.js";
export { finishAfterLoad, runClientCall } from "./client-call.js";
