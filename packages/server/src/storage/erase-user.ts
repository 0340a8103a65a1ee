import { CopilotError } from "#core/errors";
import { type StorageAdapter, TICKET_OWNER } from "./adapter.js";

/** Erases a user's chats and records, and the tickets of their chats in a browser. */
export async function eraseStoredUser(storage: StorageAdapter, userId: string): Promise<void> {
  if (!storage.deleteUser) {
    throw new CopilotError("invalid_usage", "Erasing a user needs a storage adapter that has `deleteUser`.");
  }
  await storage.deleteUser(userId);
  await storage.deleteUser(TICKET_OWNER + userId);
}
