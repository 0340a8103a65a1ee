import { createCopilot, runtimeStorage } from "sightline/client";
import { compatible } from "sightline/compatible";
import { type Database, postgresStorage } from "sightline/postgres";
import { createRuntime } from "sightline/server";
import type { Message } from "#core/messages";
import { normalizeMessages } from "#core/thread/normalize";
import { toStorageMessage } from "../../../packages/server/src/storage/storage-message.js";

const QUESTION = "Which of last week's orders are still open, and why? ".repeat(2);
const REPLY = "Order 1042 waits for the customer's answer about the address. ".repeat(8);

export interface TurnCost {
  bytesUploaded: number;
  rowsRead: number;
  /** From a request's arrival to the end of its answer, with PGlite's own time if that is the database. */
  runtimeCpuMs: number;
}

/** A provider that costs next to nothing, so that the time is the Runtime's. */
async function answer(_: unknown, init?: RequestInit): Promise<Response> {
  const usage = { prompt_tokens: Math.ceil(String(init?.body).length / 4), completion_tokens: REPLY.length / 4 };
  const chunk = { choices: [{ index: 0, delta: { content: REPLY }, finish_reason: "stop" }], usage };
  return new Response(`data: ${JSON.stringify(chunk)}\n\n`, { headers: { "content-type": "text/event-stream" } });
}

interface Chat {
  turns: number;
  /** How many messages it has before the first turn. */
  messages?: number;
  /** With it the server keeps the chat. */
  db?: Database;
  contextTokens?: number;
}

async function save(db: Database, userId: string, messages: Message[]): Promise<void> {
  const storage = postgresStorage(db);
  const thread = { id: "chat", title: "Orders", createdAt: 1, updatedAt: 1, state: '{"saved":0}', version: 0 };
  await storage.addThread(userId, thread);
  for (const message of messages) await storage.addMessage({ userId, threadId: thread.id }, toStorageMessage(message));
}

/** Plays a chat through the browser's engine, and gives the cost of each turn. */
export async function playChat({ turns, messages = 0, db, contextTokens }: Chat): Promise<TurnCost[]> {
  const earlier = normalizeMessages(
    Array.from({ length: messages }, (_, at) =>
      at % 2 ? { role: "assistant", content: REPLY } : { role: "user", content: QUESTION },
    ),
  );
  let cost: TurnCost = { bytesUploaded: 0, rowsRead: 0, runtimeCpuMs: 0 };
  const counted: Database | undefined = db && {
    async query(sql, parameters) {
      const result = await db.query(sql, parameters);
      cost.rowsRead += result.rows.length;
      return result;
    },
  };
  const userId = crypto.randomUUID();
  const runtime = createRuntime({
    model: compatible("model", { baseURL: "http://127.0.0.1:9/v1", fetch: answer, contextTokens }),
    authenticate: () => userId,
    storage: counted && postgresStorage(counted),
  });
  const copilot = createCopilot({
    runtimeUrl: "http://127.0.0.1/api/copilot",
    storage: db && runtimeStorage(),
    initialMessages: db ? undefined : earlier,
    async fetch(url, init) {
      const body = init.body ? await new Response(init.body).arrayBuffer() : undefined;
      cost.bytesUploaded += body?.byteLength ?? 0;
      const before = process.cpuUsage();
      const response = await runtime.fetch(new Request(url, { ...init, body }));
      const whole = await response.arrayBuffer();
      const { user, system } = process.cpuUsage(before);
      cost.runtimeCpuMs += (user + system) / 1000;
      return new Response(whole, response);
    },
  });

  if (db && messages) {
    await save(db, userId, earlier);
    await copilot.switchThread("chat");
  }
  const costs: TurnCost[] = [];
  while (costs.length < turns) {
    cost = { bytesUploaded: 0, rowsRead: 0, runtimeCpuMs: 0 };
    await copilot.send(QUESTION);
    const { error } = copilot.store.getState();
    if (error) throw error;
    costs.push(cost);
  }
  copilot.dispose();
  return costs;
}
