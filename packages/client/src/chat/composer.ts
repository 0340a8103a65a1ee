import { shallow } from "zustand/vanilla/shallow";
import { CopilotError } from "#core/errors";
import { newId } from "#core/ids";
import type { ContextChange, FilePart } from "#core/messages";
import type { Conversation } from "../conversation/conversation.js";
import type { DraftFile } from "../files/doubt.js";
import { loadFileCode } from "../files/load-file-code.js";
import type { OriginalsHost } from "../files/originals/original.js";
import type { Withhold } from "../tools/client-tool.js";
import { isMissingFrom } from "./mentions.js";

export interface QueuedMessage {
  id: string;
  text: string;
  files: DraftFile[];
  /** What the model is told with this one message. */
  context?: ContextChange[];
}

export interface ComposerState {
  draft: string;
  attachments: readonly DraftFile[];
  /** What the model will be told with the draft, such as the records that it mentions. */
  draftContext: readonly ContextChange[];
  /** Why files were refused by the last `attach`. */
  attachmentErrors: readonly CopilotError[];
  /** The calls of `attach` that are still at work. */
  attaching: number;
  /** Messages sent during a reply. They go out when it ends. */
  queue: readonly QueuedMessage[];
}

type Files = Iterable<File> | Promise<Iterable<File>>;
type Unsent = Pick<QueuedMessage, "text" | "files" | "context">;

/** What the person has written and not yet sent. All of it is saved, so a reload puts it back in the text box. */
export interface Composer {
  readonly state: ComposerState;
  setDraft(draft: string): void;
  addContext(entries: readonly ContextChange[]): void;
  removeContext(entry: ContextChange): void;
  attach(files: Files): Promise<void>;
  detach(id: string): void;
  /** Queues the text, or without one the draft. Resolves when its turn has ended, or when it is handed back. */
  submit(text: string | undefined, extras: { files?: Files; context?: ContextChange[] }): Promise<void>;
  /** Takes the next message out of the queue. `done` resolves its `submit`. */
  takeNext(): (QueuedMessage & { done(): void }) | undefined;
  /** Moves queued messages back to the draft: one of them, or all. */
  unqueue(id?: string): void;
  /** Puts messages into the draft, before what it holds. */
  restore(messages: readonly Unsent[]): void;
  /** Empties the draft, for another chat to take. */
  takeDraft(): Unsent;
}

/** For each engine, the mentions whose names have left a draft since the last message. They may be pasted into any chat. */
const cutMentions = new WeakMap<object, ContextChange[]>();

export function createComposer(
  conversation: Conversation,
  host: OriginalsHost,
  onChange: () => void,
  onSubmit: () => void,
  withholding: () => (() => Promise<Withhold>) | undefined,
): Composer {
  const endings = new Map<string, () => void>();
  let state: ComposerState = {
    draft: "",
    attachments: [],
    draftContext: [],
    attachmentErrors: [],
    attaching: 0,
    queue: [],
  };
  const stashId = newId();
  let reading: Promise<unknown> = Promise.resolve();

  function set(change: Partial<ComposerState>): void {
    state = { ...state, ...change };
    onChange();
    const { queue, draft, attachments, draftContext } = state;
    const text = joinTexts([...queue.map((message) => message.text), draft]) || undefined;
    host.store.stash?.(stashId, conversation.loading ? text : undefined);
    if (conversation.loading) return;
    const files = [...queue.flatMap((message) => message.files), ...attachments];
    conversation.setView("draft", text);
    if (!shallow(files, conversation.view.files ?? [])) conversation.setView("files", files.length ? files : undefined);
    const context = [...queue.flatMap((message) => message.context ?? []), ...draftContext];
    if (!shallow(context, conversation.view.context ?? [])) {
      conversation.setView("context", context.length ? context : undefined);
    }
  }

  /** Gives each file to `keep`, and puts the reason on show for each that cannot be used. */
  async function read(given: Files, held: () => readonly FilePart[], keep: (file: FilePart) => void): Promise<void> {
    const refuse = (error: CopilotError): void => set({ attachmentErrors: [...state.attachmentErrors, error] });
    try {
      const [{ readAttachments }, files] = await Promise.all([loadFileCode(), given]);
      for await (const file of readAttachments([...files], host, conversation, held)) {
        if (file instanceof Error) refuse(file);
        else keep(file);
      }
    } catch (thrown) {
      // The browser's own words would name a script that could not be fetched.
      const advice = "The files were not attached. Check the connection and attach them again.";
      refuse(thrown instanceof CopilotError ? thrown : new CopilotError("network_error", advice, { cause: thrown }));
    }
  }

  /** Batches are read one after another, since they share the message's limit. */
  async function attach(given: Files): Promise<void> {
    // A file input's list empties when the input is reset.
    const files = given instanceof Promise ? given : [...given];
    const keep = (file: FilePart): void => set({ attachments: [...state.attachments, file] });
    set({ attaching: state.attaching + 1, ...(!state.attaching && { attachmentErrors: [] }) });
    const turn = reading.then(() => read(files, () => state.attachments, keep));
    reading = turn.then(() => set({ attaching: state.attaching - 1 }));
    await reading;
  }

  function restore(messages: readonly Unsent[], queue = state.queue): void {
    const draft = joinTexts([...messages.map(({ text }) => text), state.draft]);
    const attachments = [...messages.flatMap(({ files }) => files), ...state.attachments];
    const draftContext = distinct([...messages.flatMap(({ context = [] }) => context), ...state.draftContext]);
    set({ queue, draft, attachments, draftContext });
  }

  /** To the thread that the files are sent in, or without one out of storage. What it misses there expires. */
  function moveOriginals(files: readonly { id?: string }[], threadId?: string): void {
    loadFileCode()
      .then((code) => code.moveOriginals(host, files, threadId))
      .catch(() => {});
  }

  /** Gives the cut mentions of these names, which can then not come back. */
  function forgetCut(entries: readonly ContextChange[]): ContextChange[] {
    const cut = cutMentions.get(host) ?? [];
    const same = cut.filter((entry) => entries.some(({ description }) => description === entry.description));
    cutMentions.set(
      host,
      cut.filter((entry) => !same.includes(entry)),
    );
    return same;
  }

  function end(id: string): void {
    endings.get(id)?.();
    endings.delete(id);
  }

  return {
    get state() {
      return state;
    },
    setDraft(draft) {
      const back = (cutMentions.get(host) ?? []).filter(
        (entry) => isMissingFrom(state.draft, entry) && !isMissingFrom(draft, entry),
      );
      const gone = state.draftContext.filter((entry) => isMissingFrom(draft, entry));
      const kept = [...state.draftContext.filter((entry) => !gone.includes(entry)), ...back];
      forgetCut(gone);
      cutMentions.get(host)?.push(...gone);
      set({ draft, ...(back.length + gone.length > 0 && { draftContext: kept }) });
    },
    addContext(entries) {
      // Choosing a record writes its name first, which may have brought back another of that name.
      const replaced = forgetCut(entries);
      set({ draftContext: distinct([...state.draftContext.filter((entry) => !replaced.includes(entry)), ...entries]) });
    },
    removeContext(entry) {
      forgetCut([entry]);
      set({ draftContext: state.draftContext.filter((other) => other !== entry) });
    },
    attach,
    detach(id) {
      set({ attachments: state.attachments.filter((file) => file.id !== id), attachmentErrors: [] });
      moveOriginals([{ id }]);
    },
    async submit(text, { files: given, context: extra = [] }) {
      const fromDraft = text === undefined;
      const own: DraftFile[] = [];
      const files = (): DraftFile[] => (fromDraft ? [...state.attachments, ...own] : own);
      // Enter right after a paste must not leave the picture behind.
      if (given || (fromDraft && state.attaching)) {
        const shown = state.attachments;
        if (!state.attaching) set({ attachmentErrors: [] });
        await reading;
        if (given) await read(given, files, (file) => own.push(file));
        // Doubtful words are shown before they are sent.
        const isUnseen = (file: DraftFile): unknown => file.doubt && !file.doubt.chosen && !shown.includes(file);
        if (state.attachmentErrors.length || files().some(isUnseen))
          return restore([{ text: text ?? "", files: own, context: extra }]);
      }
      const load = extra.length + state.draftContext.length > 0 && withholding();
      const withhold = load ? await load() : String;
      const context = (fromDraft ? [...state.draftContext, ...extra] : extra).map((entry) => ({
        ...entry,
        value: entry.value && withhold(entry.value),
      }));
      const message = {
        id: newId(),
        text: (text ?? state.draft).trim(),
        files: files(),
        ...(context.length > 0 && { context }),
      };
      if (!message.text && !message.files.length) return;
      if (fromDraft) cutMentions.delete(host);
      if (message.files.length) moveOriginals(message.files, conversation.id);
      const ended = new Promise<void>((resolve) => endings.set(message.id, resolve));
      set({
        queue: [...state.queue, message],
        ...(fromDraft && { draft: "", attachments: [], draftContext: [], attachmentErrors: [] }),
      });
      onSubmit();
      await ended;
    },
    takeNext() {
      const [next, ...queue] = state.queue;
      if (!next) return undefined;
      set({ queue });
      return { ...next, done: () => end(next.id) };
    },
    unqueue(id) {
      const returned = state.queue.filter((message) => id === undefined || message.id === id);
      if (!returned.length) return;
      restore(
        returned,
        state.queue.filter((message) => !returned.includes(message)),
      );
      for (const message of returned) end(message.id);
    },
    restore: (messages) => restore(messages),
    takeDraft() {
      const { draft, attachments, draftContext } = state;
      set({ draft: "", attachments: [], draftContext: [] });
      return { text: draft, files: [...attachments], context: [...draftContext] };
    },
  };
}

function distinct(entries: readonly ContextChange[]): ContextChange[] {
  return [...new Map(entries.map((entry) => [`${entry.description}\n${entry.value}`, entry])).values()];
}

function joinTexts(texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}
