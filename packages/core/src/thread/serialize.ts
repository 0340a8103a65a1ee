import { CopilotError, messageOf } from "../errors.js";
import { filesOf } from "../files/file-parts.js";
import { checkImage } from "../files/image.js";
import { newId } from "../ids.js";
import { type Message, type MessageInput, type Thread, titleOf } from "../messages.js";
import { recordShape, type StoredRecord } from "../records.js";
import { list, object, optional, text } from "../shape.js";
import { messageShape, threadFields } from "./message-shape.js";
import { normalizeMessages } from "./normalize.js";

const FORMAT = "sightline";
/** Each version only adds parts and fields, so an older file is read as it is. Only a file with records needs 3. */
const VERSIONS = [1, 2, 3];
const MAX_EXPORT_BYTES = 256 * 1024 * 1024;

const fileShape = object({
  threads: list(object({ ...threadFields, leafId: optional(text), messages: list(messageShape) })),
  records: optional(list(recordShape)),
});

export interface Export {
  threads: Thread[];
  records?: StoredRecord[];
}

export type ThreadInput =
  readonly MessageInput[] | (Partial<Omit<Thread, "messages">> & { messages: readonly MessageInput[] });

/** Self-contained JSON, with images as base64. */
export function serializeThread(thread: ThreadInput): string {
  return serializeThreads([thread]);
}

export function deserializeThread(json: string): Thread {
  const [thread, ...others] = deserializeThreads(json);
  if (!thread || others.length) throw invalid("it does not hold exactly one chat; use deserializeThreads");
  return thread;
}

export function serializeThreads(inputs: readonly ThreadInput[]): string {
  return serializeExport(inputs, []);
}

export function serializeExport(inputs: readonly ThreadInput[], records: StoredRecord[]): string {
  const threads = inputs.map((input): Thread => {
    const given = "messages" in input ? input : { messages: input };
    const messages = normalizeMessages(given.messages);
    const first = messages.find((message) => message.role === "user");
    const { id = newId(), title = first ? titleOf(first) : "", createdAt = Date.now(), updatedAt = createdAt } = given;
    return { id, title, createdAt, updatedAt, leafId: given.leafId, messages };
  });
  // Whatever is written must open again.
  checkThreads({ threads }, (problem) => new CopilotError("invalid_thread", `The chat cannot be saved: ${problem}.`));
  const json = JSON.stringify({ format: FORMAT, version: 2, threads, ...(records.length && { version: 3, records }) });
  checkExportSize(json.length);
  return json;
}

export function deserializeThreads(json: string): Thread[] {
  return deserializeExport(json).threads;
}

export function deserializeExport(json: string): Export {
  checkExportSize(json.length);
  let file: (Export & { format?: unknown; version: number }) | null;
  try {
    // `trim` also removes a byte order mark.
    file = JSON.parse(json.trim());
  } catch {
    throw invalid("it is not JSON, or it is cut off");
  }
  if (file?.format !== FORMAT) throw invalid("it is not a Sightline export");
  if (!VERSIONS.includes(file.version)) {
    throw invalid(
      `it has format version ${JSON.stringify(file.version)}, and this release reads up to ${VERSIONS.at(-1)}. Upgrade`,
    );
  }
  checkThreads(file, invalid);
  return file;
}

export function checkExportSize(size: number): void {
  if (size > MAX_EXPORT_BYTES) {
    throw new CopilotError("invalid_thread", "An export can hold at most 256 MiB. Export fewer chats at a time.");
  }
}

function invalid(problem: string): CopilotError {
  return new CopilotError("invalid_thread", `This file cannot be opened: ${problem}.`);
}

function checkThreads(file: Export, fail: (problem: string) => CopilotError): void {
  const field = fileShape(file)?.join(".");
  if (field !== undefined) throw fail(`${field} is missing or has the wrong type`);
  for (const { messages } of file.threads) {
    const problem = treeProblem(messages) ?? messages.map(fileProblem).find(Boolean);
    if (problem) throw fail(problem);
  }
}

function treeProblem(messages: Message[]): string | undefined {
  const byId = new Map<string, Message>();
  for (const message of messages) {
    if (byId.has(message.id)) return `two messages have the id ${message.id}`;
    byId.set(message.id, message);
  }
  const rooted = new Set<string | null>([null]);
  for (const message of messages) {
    const chain = new Set<string>();
    for (let node: Message | undefined = message; node && !rooted.has(node.id); ) {
      if (chain.has(node.id)) return `the parents of message ${node.id} form a cycle`;
      chain.add(node.id);
      const parent: Message | undefined = node.parentId === null ? undefined : byId.get(node.parentId);
      // A result without its step is harmless: no path reaches it.
      if (node.role !== "tool" && node.parentId !== null && (!parent || parent.role === "tool")) {
        return `the parent of message ${node.id} is not a user or assistant message of the chat`;
      }
      node = parent;
    }
    for (const id of chain) rooted.add(id);
  }
  return undefined;
}

function fileProblem(message: Message): string | undefined {
  for (const file of filesOf(message)) {
    if (file.data === undefined) return `a file of message ${message.id} is still in storage; use exportThreads`;
    try {
      if (file.type === "document") atob(file.data);
      else if (checkImage(file.data).mediaType !== file.mediaType) throw new Error(`It is not ${file.mediaType}.`);
      if (file.data.startsWith("data:")) throw new Error("It must be base64, not a data URL.");
    } catch (thrown) {
      return `a file of message ${message.id} is damaged (${messageOf(thrown)})`;
    }
  }
  return undefined;
}
