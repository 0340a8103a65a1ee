import { CopilotError, type Warning } from "#core/errors";
import { loadFiles } from "#core/files/load-files";
import { type Message, titleOf } from "#core/messages";
import { lastSummarized, uncovered } from "#core/projection/left-out";
import { isNode } from "#core/thread/tree";
import { type CallRef, openCalls, refOf } from "#core/tools/calls";
import { errorResult, NOT_STARTED } from "#core/tools/results";
import { fromWireUser } from "#core/wire/from-wire";
import type { ThreadKey } from "../../storage/adapter.js";
import type { CallerConfig } from "../config.js";
import { isOutage } from "../failures.js";
import type { RunRequest } from "../read-run.js";
import { withRequestContext } from "../request-context.js";
import type { ThreadHold } from "../thread-hold.js";
import { expired, readAnswers, withoutTickets } from "../tickets.js";
import type { WriteQueue } from "../write-queue.js";
import { type Admission, createAdmission } from "./admission.js";
import { busy, takeLease } from "./lease.js";
import { readBranchFiles, readFrom, type Start, withoutStubs } from "./read-messages.js";
import { type ThreadState, withoutPartialCalls } from "./thread-state.js";
import type { Snapshot, ThreadStore } from "./thread-store.js";

/** What a request brings to a saved thread. */
export interface NewInput
  extends Pick<RunRequest, "messages" | "resume" | "historyOwner" | "leafId" | "replies" | "standardClient"> {
  /** Absent when the client only saves a message. Unlike a run that names its leaf, that may start the thread. */
  runId?: string;
}

async function findOrStart(threads: ThreadStore, key: ThreadKey, input: NewInput, limit: number): Promise<Snapshot> {
  const { messages, resume, historyOwner, runId } = input;
  const [found] = await Promise.all([threads.find(key), threads.checkRoom(key.userId, limit)]);
  if (found) return found;
  if (resume.some(({ status }) => status === "resolved")) throw expired();
  const first = messages.find((message) => message.role === "user");
  // `runtimeStorage` creates its threads by a route that notices a change of user. A run would not.
  if (!first || (runId !== undefined && historyOwner === "server")) throw notSaved();
  return threads.create(key, titleOf(fromWireUser(first, { parentId: null, createdAt: 0 })));
}

/** Holds a thread in the database. When it resolves, the request's messages are saved. */
export async function holdSavedThread(
  threads: ThreadStore,
  key: ThreadKey,
  input: NewInput,
  writes: WriteQueue,
  stop: AbortController,
  config: CallerConfig,
): Promise<ThreadHold> {
  const thread = await findOrStart(threads, key, input, config.limits.storedBytes);
  const lease = await takeLease(threads, thread, writes, stop, config);
  const { state } = lease.snapshot;
  const loadFile = threads.fileLoader(key);
  /** The calls whose tickets are of no more use. */
  const settled: CallRef[] = [];
  /** What is saved of the branch that the hold is for. */
  let branch: Message[] = [];

  async function add(message: Message, runId?: string): Promise<Message> {
    const stored = await threads.add(key, message, runId);
    lease.saved(message.id);
    branch.push(stored);
    if (message.role === "tool") settled.push(refOf(message));
    return stored;
  }

  /** The step that a dead instance left behind is saved as it is. A call runs only after its step is saved. */
  async function keepDraft(messages: Message[]): Promise<void> {
    if (!state.draft) return;
    if (messages.some(({ id }) => id === state.draft?.id)) return lease.saved(state.draft.id);
    const step = withoutPartialCalls(state.draft);
    const unticketed = openCalls([step], state.tickets).filter(({ ticket }) => !ticket);
    const results = unticketed.map((call) => errorResult(call, NOT_STARTED));
    for (const message of [...results, step]) messages.push(await add(message));
  }

  const hold = {
    outlivesRequest: true,
    loadFile,
    watch: lease.watch,
    changeTickets: (_, change) => writes.add(() => lease.change((now) => ({ ...now, tickets: change(now.tickets) }))),
    save: (message) => writes.add(() => add(message, input.runId)),
    close: () =>
      lease.release((now) => ({
        ...now,
        tickets: withoutTickets(now.tickets, settled),
        lastSummary: lastSummaryOf(branch) ?? now.lastSummary,
      })),
  } satisfies Partial<ThreadHold>;

  async function prepare(): Promise<ThreadHold> {
    const saved = await readFrom(threads, lease.snapshot, { ...startOf(input), runId: input.runId });
    const { messages, ofRun } = saved;
    await keepDraft(messages);
    const admission = createAdmission(messages, state, config);
    const { tree, added } = admission;
    const leafId = admitInput(admission, input);

    if (ofRun.size && !added.length && !input.resume.length) {
      const lastId = tree.all().findLast((message) => ofRun.has(message.id) && isNode(message))?.id;
      const history = tree.path(lastId ?? leafId);
      const replay = await loadFiles(
        history.filter(({ id }) => ofRun.has(id)),
        loadFile,
      );
      return { ...hold, history, tickets: state.tickets, answers: [], replay };
    }
    if (tree.replies(leafId).length > (input.replies ?? Number.POSITIVE_INFINITY)) throw busy();

    const earlier = tree.path(leafId).filter((message) => !added.includes(message));
    const fresh = withRequestContext(added, input.standardClient, earlier);
    const { tickets, answers, obsolete } = readAnswers(input, tree.path(leafId), state.tickets, config);
    // The client holds these, and sends them again if this fails.
    for (const message of fresh) tree.put(await add(message));
    settled.push(...obsolete);
    const { history, isCut } = withoutStubs(tree.path(leafId), saved);
    branch = [...history];
    const loadEarlier = (): Promise<Message[]> => readBranchFiles(threads, key, leafId);
    return { ...hold, history, tickets, answers, loadEarlier, warning: isCut ? TURNS_OMITTED : undefined };
  }

  return prepare().catch(async (thrown) => {
    const closing = hold.close().catch(() => {});
    if (!isOutage(thrown)) await closing;
    throw thrown;
  });
}

const TURNS_OMITTED: Warning = {
  code: "turns_omitted",
  message: "This chat is too long to be read whole, so the model was not given its oldest messages.",
};

/** The saved message that the input goes on from. None for a client that sends its whole history. */
function startOf({ messages: [first, ...others], leafId }: NewInput): Start {
  if (!first) return { messageId: leafId };
  if (others.length || leafId !== first.id) return {};
  const { parentId, follows } = (first.role === "user" && first.metadata?.sightline) || {};
  return { messageId: parentId, follows };
}

function lastSummaryOf(branch: Message[]): ThreadState["lastSummary"] {
  const stepId = lastSummarized(branch)?.id;
  const since = uncovered(branch).find(isNode)?.createdAt;
  return stepId && since ? { stepId, since } : undefined;
}

/** Gives the id of the message that the reply follows. */
function admitInput({ tree, added, admit }: Admission, { messages, leafId }: NewInput): string {
  const known = messages.flatMap((wire) => admit(wire) ?? []);
  const last = added.at(-1) ?? known.at(-1) ?? tree.newestLeaf();
  const leaf = tree.get(leafId ?? (last?.role === "tool" ? last.parentId : last?.id) ?? "");
  if (leaf && isNode(leaf)) return leaf.id;
  throw notSaved();
}

function notSaved(): CopilotError {
  return new CopilotError("not_found", "The message to reply to is not saved on the server. Try again, or reload.");
}
