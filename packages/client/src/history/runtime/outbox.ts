import type { CopilotError } from "#core/errors";
import { type FileLoader, loadFiles } from "#core/files/load-files";
import { type Message, textOf, type UserMessage } from "#core/messages";
import { toWireMessage } from "#core/wire/to-wire";
import type { StoreChange } from "../store.js";
import type { Device } from "./device.js";
import { inOrder } from "./in-order.js";
import { type Routes, readFailure, threadPath } from "./routes.js";

/** User messages and client results that the server does not have yet. They outlive a reload. */
export interface Outbox {
  add(threadId: string, message: Message): Promise<void>;
  /** Oldest first, from every tab. */
  list(threadId: string): Promise<Message[]>;
  /** Uploads in order. False if a message must wait for a reply that runs elsewhere. */
  upload(threadId: string): Promise<boolean>;
  /** Empties it, and gives the person's messages with their files. */
  discard(threadId: string): Promise<UserMessage[]>;
  /** Forgets what this page holds, after the device was erased. */
  forget(): void;
}

export interface OutboxHost {
  /** Catches up, and says whether the thread can take a message now. */
  isFree(threadId: string): Promise<boolean>;
  loadFile(threadId: string): FileLoader;
  /** To this tab and the others. */
  announce(change: StoreChange, here?: StoreChange): void;
}

export function createOutbox(routes: Routes, device: Device, host: OutboxHost): Outbox {
  /** This page's own, since the device may have no room for them. */
  const own = new Map<string, { threadId: string; message: Message }>();
  const uploaded = new Set<string>();

  async function list(threadId: string): Promise<Message[]> {
    const stored = await device.use((store) => store.loadMessages(threadId)).catch(() => []);
    const held = [...own.values()].flatMap((entry) => (entry.threadId === threadId ? entry.message : []));
    const messages = new Map([...stored, ...held].map((message) => [message.id, message]));
    return [...messages.values()]
      .filter(({ id, role }) => role !== "assistant" && !uploaded.has(id))
      .sort((a, b) => a.createdAt - b.createdAt);
  }

  async function withFiles<Kind extends Message>(threadId: string, message: Kind): Promise<Kind> {
    return (await loadFiles([message], host.loadFile(threadId)))[0] as Kind;
  }

  async function remove(threadId: string, message: Message): Promise<void> {
    own.delete(message.id);
    uploaded.add(message.id);
    device.stash(message.id, undefined);
    await device.use((store) => store.removeMessage(threadId, message)).catch(() => {});
  }

  async function post(threadId: string, message: Message): Promise<void> {
    const json = toWireMessage(message);
    const saved = await routes.json<{ message: Message }>(`${threadPath(threadId)}/messages`, { json });
    host.announce({ type: "message", threadId, message: saved.message });
  }

  async function send(threadId: string, unsent: Message): Promise<void> {
    const message = await withFiles(threadId, unsent);
    await post(threadId, message).catch(async (error: CopilotError) => {
      if (readFailure(error) !== "rejected") throw error;
      if (message.role === "user") {
        return host.announce({ type: "refused", threadId, message }, { type: "refused", threadId, message, error });
      }
      const text = `The tool ran, but its result could not be saved. ${error.message}`;
      const note = {
        modelOutput: { type: "text", text },
        result: undefined,
        error: { code: error.code, message: text },
      };
      // If that is refused too, the call stays without a result.
      await post(threadId, { ...message, ...note } as Message).catch(
        (again) => readFailure(again) === "rejected" || Promise.reject(again),
      );
    });
    await remove(threadId, unsent);
  }

  async function uploadNow(threadId: string): Promise<boolean> {
    for (const message of await list(threadId)) {
      try {
        if (message.role === "user" && !(await host.isFree(threadId))) return false;
        await send(threadId, message);
      } catch (thrown) {
        if ((thrown as CopilotError).code !== "thread_busy") throw thrown;
        // The next look at the thread says for whom to wait.
        if (await host.isFree(threadId)) return uploadNow(threadId);
        return false;
      }
    }
    return true;
  }

  return {
    async add(threadId, message) {
      if (uploaded.has(message.id)) return;
      own.set(message.id, { threadId, message });
      const text = message.role === "user" ? textOf(message) : undefined;
      await device.save(message.id, text, (store) => store.saveMessage(threadId, message));
    },
    list,
    forget: () => own.clear(),
    upload: inOrder(uploadNow),
    async discard(threadId) {
      const unsent = await list(threadId);
      const written = unsent.filter((message) => message.role === "user");
      const whole = await Promise.all(written.map((message) => withFiles(threadId, message).catch(() => message)));
      await Promise.all(unsent.map((message) => remove(threadId, message)));
      return whole;
    },
  };
}
