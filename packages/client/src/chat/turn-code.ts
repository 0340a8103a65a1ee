// What only a turn needs. `loadTurnCode` fetches it.
export { chooseBackend } from "../backend/choose-backend.js";
export { finishAfterLoad, runClientCall } from "./client-call.js";
