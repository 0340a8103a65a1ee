// What only a turn needs. `loadTurnCode` fetches it.
export { runWithRuntime } from "../backend/browser/browser-backend.js";
export { localTickets } from "../backend/browser/local-tickets.js";
export { request } from "../connection/request.js";
export { finishAfterLoad, runClientCall } from "./client-call.js";
