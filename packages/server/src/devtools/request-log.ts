import type { RequestSummary } from "#core/devtools/wire";
import { newId } from "#core/ids";
import { isObject, parseJson } from "#core/json";
import type { SentRequest } from "../loop/contract.js";
import type { ThreadKey } from "../storage/adapter.js";

const LOG_LIMITS = { perUser: 30, requests: 300, characters: 40_000_000, ms: 3600_000 };

/** Where a request names an MCP server that the provider calls, it also holds that server's credentials. */
const TOOL_LISTS = ["tools", "mcp_servers"];
const CREDENTIAL = /^(headers|authorization|authorization_token)$/;

interface Origin extends ThreadKey {
  /** The Runtime's database has the chat. */
  isSaved?: boolean;
}

export interface Entry extends Origin {
  summary: RequestSummary;
  /** Absent if it alone is over the limit. */
  body?: string;
}

interface RequestLog {
  add(origin: Origin, sent: SentRequest): void;
  /** Newest first. */
  of(userId: string): Entry[];
  /** Drops those of one chat, or all of the user's, also those whose answer has not begun. */
  forget(userId: string, threadId?: string): void;
}

/** The latest requests to providers, in this instance's memory. */
export function createRequestLog(limits = LOG_LIMITS): RequestLog {
  let entries: Entry[] = [];
  let deletions: { userId: string; threadId?: string; at: number }[] = [];

  function isForgotten({ userId, threadId, summary }: Entry): boolean {
    return deletions.some(
      (one) => one.userId === userId && (one.threadId ?? threadId) === threadId && summary.sentAt <= one.at,
    );
  }

  function trim(): void {
    const counts = new Map<string, number>();
    let characters = 0;
    entries = entries.slice(0, limits.requests).filter(({ userId, summary, body = "" }) => {
      const count = (counts.get(userId) ?? 0) + 1;
      counts.set(userId, count);
      if (count > limits.perUser || Date.now() - summary.sentAt > limits.ms) return false;
      characters += body.length;
      return characters <= limits.characters;
    });
  }

  return {
    add(origin, { body: sent, ...facts }) {
      const body = JSON.stringify(withoutCredentials(typeof sent === "string" ? (parseJson(sent) ?? sent) : sent));
      const summary = { ...facts, id: newId(), threadId: origin.threadId, characters: body.length };
      const entry = { ...origin, summary, body: body.length > limits.characters ? undefined : body };
      if (!isForgotten(entry)) entries.unshift(entry);
      trim();
    },
    forget(userId, threadId) {
      deletions = [{ userId, threadId, at: Date.now() }, ...deletions].slice(0, limits.requests);
      entries = entries.filter((entry) => !isForgotten(entry));
    },
    of(userId) {
      trim();
      return entries.filter((entry) => entry.userId === userId);
    },
  };
}

function withoutCredentials(body: unknown): unknown {
  if (!isObject(body)) return body;
  const clean = (tool: unknown): unknown =>
    isObject(tool)
      ? Object.fromEntries(
          Object.entries(tool).map(([key, value]) => [key, CREDENTIAL.test(key) ? "[left out]" : value]),
        )
      : tool;
  const lists = TOOL_LISTS.flatMap((key) => {
    const list = body[key];
    return Array.isArray(list) ? [[key, list.map(clean)]] : [];
  });
  return { ...body, ...Object.fromEntries(lists) };
}
