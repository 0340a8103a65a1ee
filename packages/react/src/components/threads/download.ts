import type { Copilot } from "#client/internal";
import { saveFile } from "../controls/save-file.js";

/** Saves every thread as a file. Rejects if they cannot be exported. */
export async function downloadThreads(engine: Copilot): Promise<void> {
  const content = new Blob([await engine.exportThreads()], { type: "application/json" });
  saveFile(content, `chats-${new Date().toISOString().slice(0, 10)}.json`);
}
