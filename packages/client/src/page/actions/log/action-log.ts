// Keeps each step's record on the device from before its event is sent until the app and the Runtime have it.
import type { JsonValue } from "#core/messages";
import { type ActionRecord, MAX_ACTIONS } from "#core/wire/action-record";
import type { Copilot } from "../../../copilot/api.js";
import type { Records } from "../../../history/records.js";
import { type Listening, type ReceiverName, receiversOf } from "./receivers.js";
import { storedActions } from "./stored-actions.js";

/** A later step or the next page may still change a step's outcome, so a record waits this long, or for its plan's end. */
const HOLD_MS = 20_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 5 * 60_000;
const KEEP_MS = 30 * 24 * 3600_000;
const ERASED = "[erased]";

interface Entry {
  record: ActionRecord;
  /** When it was last changed. */
  at: number;
  /** Those who lack it. */
  owedTo: ReceiverName[];
}

export interface ActionLog {
  /** Adds or replaces a record. One that `isRunning` is not given out while this page lives. */
  note(record: ActionRecord, isRunning: boolean): void;
  /** The step was not sent after all. */
  withdraw(id: string): void;
  /** Resolves once all that was noted would outlive the page, or storage has failed. */
  written(): Promise<unknown>;
  /** The plan's records will not change after this many milliseconds. */
  release(planId: string, afterMs: number): void;
}

export type LogHost = Pick<Copilot, "openRecords" | "request" | "runtimeInfo" | "reportError">;

const logs = new WeakMap<LogHost, { log: ActionLog; latest: Listening }>();

/** One for each copilot, since a plan may outlast the hook that offered it. The last `onAction` to be given counts. */
export function actionLogOf(copilot: LogHost, { onAction }: Listening): ActionLog {
  const latest: Listening = {};
  const known = logs.get(copilot) ?? { log: openActionLog(copilot, latest), latest };
  logs.set(copilot, known);
  known.latest.onAction = onAction;
  return known.log;
}

/** It begins with what earlier pages have left. */
function openActionLog(copilot: LogHost, options: Listening): ActionLog {
  const receivers = receiversOf(copilot, options);
  /** This page's own, which do not depend on storage. */
  const own = new Map<string, Entry>();
  const running = new Set<string>();
  const releasedAt = new Map<string, number>();
  let writing: Promise<unknown> = Promise.resolve();
  let delivering: Promise<unknown> = Promise.resolve();
  let timer: { id: ReturnType<typeof setTimeout>; at: number } | undefined;
  let failures = 0;

  const stored = (): Promise<Records> => storedActions(copilot);

  function write(change: (records: Records) => Promise<void>): void {
    writing = writing.then(stored).then(change).catch(Boolean);
  }

  function keep(entry: Entry): void {
    if (entry.owedTo.length) save(entry);
    else drop(entry.record.id);
  }

  function save(entry: Entry): void {
    const { id } = entry.record;
    own.set(id, entry);
    const remains = { ...entry, record: withoutWords(entry.record) };
    write((records) => records.save(id, entry as unknown as JsonValue, remains as unknown as JsonValue));
  }

  function drop(id: string): void {
    own.delete(id);
    write((records) => records.remove(id));
  }

  function dueAt({ record, at }: Entry): number {
    const due = Math.min(at + HOLD_MS, releasedAt.get(record.planId) ?? Infinity);
    return running.has(record.id) ? Infinity : due;
  }

  function deliverAt(at: number): void {
    if (at >= (timer?.at ?? Infinity)) return;
    clearTimeout(timer?.id);
    const id = setTimeout(
      () => {
        timer = undefined;
        delivering = delivering.then(deliver);
      },
      Math.max(0, at - Date.now()),
    );
    timer = { id, at };
  }

  async function give(name: ReceiverName, due: Entry[]): Promise<void> {
    const owed = due.filter(({ owedTo }) => owedTo.includes(name));
    for (let from = 0; from < owed.length; from += MAX_ACTIONS) {
      const batch = owed.slice(from, from + MAX_ACTIONS);
      await receivers[name](batch.map(({ record }) => record));
      for (const entry of batch) {
        entry.owedTo = entry.owedTo.filter((other) => other !== name);
        // Unless the step has been judged anew meanwhile.
        if ((own.get(entry.record.id) ?? entry) === entry) keep(entry);
      }
    }
  }

  async function deliver(): Promise<void> {
    await writing;
    const left = await stored()
      .then((records) => records.list())
      .catch(() => undefined);
    const others = (left ?? []).flatMap(({ id, value }) => (own.has(id) ? [] : (value as unknown as Entry)));
    const now = Date.now();
    const entries = [...others, ...own.values()].sort((a, b) => a.record.time.localeCompare(b.record.time));
    for (const entry of entries) if (entry.at + KEEP_MS < now) keep(Object.assign(entry, { owedTo: [] }));
    const due = entries.filter((entry) => dueAt(entry) <= now);
    const given = await Promise.allSettled([give("app", due), give("runtime", due)]);

    failures = left && given.every(({ status }) => status === "fulfilled") ? 0 : failures + 1;
    if (failures) deliverAt(Date.now() + Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS));
    for (const entry of entries) if (dueAt(entry) > now) deliverAt(dueAt(entry));
    const owing = new Set(
      [...others, ...own.values()].flatMap(({ record, owedTo }) => owedTo.map(() => record.planId)),
    );
    for (const [planId, at] of releasedAt) if (at <= now && !owing.has(planId)) releasedAt.delete(planId);
  }

  deliverAt(0);

  return {
    note(record, isRunning) {
      const owedTo = receivers.listeners();
      if (!owedTo.length && !own.has(record.id)) return;
      if (isRunning && owedTo.length) running.add(record.id);
      else running.delete(record.id);
      keep({ record, at: Date.now(), owedTo });
      deliverAt(Date.now() + HOLD_MS);
    },
    withdraw(id) {
      running.delete(id);
      drop(id);
    },
    written: () => writing,
    release(planId, afterMs) {
      for (const { record } of own.values()) if (record.planId === planId) running.delete(record.id);
      releasedAt.set(planId, Date.now() + afterMs);
      deliverAt(Date.now() + afterMs);
    },
  };
}

/** What is still owed after the device was erased: that the step was tried, and nothing that the page said. */
function withoutWords(record: ActionRecord): ActionRecord {
  const { id, action, status, allowedBy, startedBy, time, threadId, planId, stepNumber, rowNumber } = record;
  const facts = { id, action, status, allowedBy, startedBy, time, threadId, planId, stepNumber, rowNumber };
  return { ...facts, name: ERASED, page: ERASED };
}
