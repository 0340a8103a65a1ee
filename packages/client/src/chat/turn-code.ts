// What only a turn needs. `loadTurnCode` fetches it.
export { chooseBackend } from "../backend/choose-backend.js";
export { request, runtimeInfo, tellOfDeletion } from "../connection/request.js";
export { ticketWriter } from "../history/browser/ticket-writer.js";
export { recoveryFor } from "./recovery.js";
export { runTurn } from "./run-turn.js";
