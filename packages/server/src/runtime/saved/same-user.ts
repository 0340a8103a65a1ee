import { CopilotError } from "#core/errors";
import type { Caller } from "../options.js";
import { hash } from "./thread-store.js";

/** Names a user on a device without leaving their id there. */
export function pseudonym(userId: string): Promise<string> {
  return hash(new TextEncoder().encode(`sightline:${userId}`));
}

/** A page that outlived its user's session must not write that user's words into the next one's account. */
export async function checkSameUser({ userId, request }: Caller): Promise<void> {
  const claimed = new URL(request.url).searchParams.get("user");
  if (claimed && claimed !== (await pseudonym(userId))) {
    throw new CopilotError("forbidden", "Someone else has signed in since this page was opened. Reload it.");
  }
}
