import { fromBase64, isBytes, toBase64 } from "#core/files/base64";
import { filesOf, mapFiles, withRef } from "#core/files/file-parts";
import type { Message } from "#core/messages";
import { decode, encode } from "./format.js";
import { answerTo } from "./indexed-db.js";
import { getLocal, removeLocal, setLocalIfRoomy } from "./local-store.js";
import { failure, type Session } from "./session.js";

export interface Files {
  /** Writes a message's inline files and then the message. If a file fits nowhere, it rejects after the message. */
  save(threadId: string, message: Message, writeMessage: () => Promise<void>): Promise<void>;
  load(threadId: string, ref: string): Promise<string | undefined>;
}

/** It follows from the file's place, so a retry stores nothing twice. */
function fileRef({ id }: Message, place: number): string {
  return `${id}/${place}`;
}

/** The message as it is stored. */
export function withRefs(message: Message): Message {
  let place = 0;
  return mapFiles(message, (file) => {
    const ref = fileRef(message, place++);
    return file.data === undefined ? file : withRef(file, ref);
  });
}

/** The files whose bytes a message still holds, each with the key that it is stored under. */
export function inlineFiles(session: Session, threadId: string, message: Message): { key: string; data: string }[] {
  return filesOf(message).flatMap(({ data }, place) =>
    data === undefined ? [] : [{ key: session.key("file", threadId, fileRef(message, place)), data }],
  );
}

export function openFiles(session: Session): Files {
  const { db } = session;
  /** The files that did get written, of messages that wait for a retry. */
  const written = new Set<string>();

  function writeLocal(key: string, data: string, since: number): boolean {
    if (session.isLate(key, since)) return true;
    const text = encode(data, since);
    const saved = setLocalIfRoomy(key, text);
    if (saved) session.post({ type: "record", key, text });
    return saved;
  }

  async function write(key: string, data: string, since: number): Promise<void> {
    if (written.has(key)) return;
    const putting = session
      .change(key, since, (table) => table.put(fromBase64(data).buffer, key))
      .then(() => {
        removeLocal(key);
        written.add(key);
      });
    await db.unlessSilent(putting).catch((cause) => {
      if (!writeLocal(key, data, since)) throw cause;
    });
  }

  async function save(threadId: string, message: Message, writeMessage: () => Promise<void>): Promise<void> {
    const { since } = session;
    const inline = inlineFiles(session, threadId, message);
    // A closing page cannot wait for IndexedDB. The message is kept, and so are the files that fit in localStorage.
    function saveBeforeClosing(): void {
      for (const { key, data } of inline) if (!written.has(key)) writeLocal(key, data, since);
      writeMessage().catch(Boolean);
    }
    // The engine begins its last saves in the event itself.
    if (globalThis.event?.type === "pagehide") saveBeforeClosing();
    globalThis.addEventListener?.("pagehide", saveBeforeClosing);
    const results = await Promise.allSettled(inline.map(({ key, data }) => write(key, data, since)));
    globalThis.removeEventListener?.("pagehide", saveBeforeClosing);

    await writeMessage();
    const failed = results.find((result) => result.status === "rejected");
    if (failed) throw failure("A file is not being saved: this browser's storage is full or blocked.", failed.reason);
    for (const { key } of inline) written.delete(key);
  }

  async function load(threadId: string, ref: string): Promise<string | undefined> {
    const key = session.key("file", threadId, ref);
    const local = decode(key, getLocal(key) ?? session.recent.get(key));
    if (local) return local.data as string;
    const bytes = await db.unlessSilent(db.run("readonly", (table) => answerTo(table.get(key)))).catch((cause) => {
      if (!db.isAbsent()) throw failure("A saved file cannot be read now.", cause);
    });
    return isBytes(bytes) ? toBase64(bytes) : undefined;
  }

  return { save, load };
}
