import type { ConversationHost } from "../../conversation/conversation.js";
import type { Registry } from "../../tools/registry.js";

/** Originals are a convenience beside the chats, and must not take the room that those need. */
const MAX_BYTES = 100_000_000;
const MAX_AGE_MS = 7 * 24 * 60 * 60_000;

/** What is known of an original without reading it. */
export interface Listing {
  threadId: string;
  /** The attachment's. */
  id: string;
  attachedAt: number;
  /** The bytes that keeping it takes. */
  size: number;
}

/** A file as the person attached it. */
export interface Original extends Listing {
  name: string;
  type: string;
  lastModified: number;
  /** Absent where the attachment has the very same bytes. */
  content?: Blob | ArrayBuffer;
}

/** What originals need of the engine. */
export interface OriginalsHost extends ConversationHost {
  readonly tools: Pick<Registry<unknown>, "entries">;
  /** Those that are in memory, by thread. */
  readonly originals: Map<string, Set<Original>>;
}

/** Those that are too old, or for which the newer ones leave no room. */
export function pastLimits<Entry extends Listing>(entries: Entry[]): Entry[] {
  let total = 0;
  return entries
    .toSorted((a, b) => b.attachedAt - a.attachedAt)
    .filter(({ attachedAt, size }) => {
      total += size;
      return (size > 0 && total > MAX_BYTES) || Date.now() - attachedAt > MAX_AGE_MS;
    });
}
