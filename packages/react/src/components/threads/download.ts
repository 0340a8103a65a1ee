import type { Copilot } from "#client/internal";

/** Saves every thread as a file. Rejects if they cannot be exported. */
export async function downloadThreads(engine: Copilot): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([await engine.exportThreads()], { type: "application/json" }));
  link.download = `chats-${new Date().toISOString().slice(0, 10)}.json`;
  link.click();
  // Safari reads the file only once the person has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
