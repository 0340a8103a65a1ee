import { CopilotError, messageOf } from "#core/errors";
import { newId } from "#core/ids";
import { isObject, parseJson } from "#core/json";
import { applyPatch, fieldOf, isEqual } from "#core/json-patch";
import { callKey, type JsonValue, type Message, toolCallsOf } from "#core/messages";
import { heardContext } from "#core/thread/context";
import { MAX_VALUE_CHARACTERS } from "../tools/app-context.js";
import { WITHHELD } from "../tools/withheld.js";
import { type FieldChange, type Merged, merge } from "./merge.js";
import { type SharedState, stateContextName, stateToolName } from "./shared-state.js";

/** One step from a value to another. */
export type Edit = { base: JsonValue; proposed: JsonValue };

/** What a card shows. */
export type EditRecord = {
  id: string;
  changes: FieldChange[];
  refused: FieldChange[];
  /** What the model is told. Saved chats hold it under this name. */
  told: string;
  /** An agent's change that waits for the person. */
  proposal?: Edit;
};

/** What each card can take back, newest last. It lasts as long as the page, as the app's own state may. */
const undoable = new Map<string, Edit[]>();
const MAX_UNDOABLE = 100;

export function canUndo(id: string): boolean {
  return undoable.has(id);
}

export function newRecord(): EditRecord {
  return { id: newId(), changes: [], refused: [], told: "" };
}

/** Runs a call of the state's tool. `messages` is the branch that ends in its step. */
export async function runEdit(
  state: SharedState,
  patch: unknown,
  toolCallId: string,
  messages: readonly Message[],
): Promise<EditRecord> {
  const base = seenBy(state.key, toolCallId, messages);
  if (base === undefined) throw new CopilotError("tool_failed", "Nothing changed: you have not been given this state.");
  try {
    return await applyEdit(state, { base, proposed: applyPatch(base, patch) }, newRecord());
  } catch (thrown) {
    throw new CopilotError("invalid_arguments", `Nothing changed, because ${messageOf(thrown)}.`);
  }
}

/** What a call that waits for approval would do now. Undefined if its patch cannot be applied. */
export function previewEdit(
  state: SharedState,
  patch: unknown,
  toolCallId: string,
  messages: readonly Message[],
): Merged | undefined {
  try {
    const base = seenBy(state.key, toolCallId, messages) ?? null;
    return merge(base, applyPatch(base, patch), state.read());
  } catch {
    return undefined;
  }
}

/** The value that the model had in mind: the last that it was given, with its earlier patches of the same step. */
function seenBy(key: string, toolCallId: string, messages: readonly Message[]): JsonValue | undefined {
  const at = messages.findLastIndex(({ role }) => role === "assistant");
  const step = messages[at];
  let value = parseJson(heardContext(messages.slice(0, at + 1)).get(stateContextName(key)) ?? "");
  if (value === undefined || step?.role !== "assistant") return undefined;
  for (const call of toolCallsOf(step)) {
    if (call.toolCallId === toolCallId) break;
    const worked = messages.some((one) => one.id === callKey(step.id, call.toolCallId) && !("error" in one));
    if (call.toolName === stateToolName(key) && worked) {
      value = applyPatch(value, fieldOf(parseJson(call.arguments), "patch"));
    }
  }
  return value;
}

/** Makes the parts of an edit that overwrite nothing of the person's, and adds them to the record. Throws if invalid. */
export async function applyEdit(state: SharedState, edit: Edit, record: EditRecord): Promise<EditRecord> {
  await checkEdit(state, edit);
  const { before, value, ...made } = await mergeInto(state, edit, (step) => checkEdit(state, step));
  if (made.changes.length) {
    undoable.set(record.id, [...(undoable.get(record.id) ?? []), { base: value, proposed: before }]);
    if (undoable.size > MAX_UNDOABLE) undoable.delete(undoable.keys().next().value ?? "");
  }
  const refused = joined(record.refused, made.refused);
  const changes = joined(record.changes, made.changes);
  return { id: record.id, changes, refused, told: tell(changes, refused) };
}

/** Takes back a card's changes, and gives those that stay because they were edited since. */
export async function undoEdit(state: SharedState, id: string): Promise<FieldChange[]> {
  const edits = undoable.get(id) ?? [];
  undoable.delete(id);
  let kept: FieldChange[] = [];
  for (const edit of edits.reverse()) kept = joined(kept, (await mergeInto(state, edit)).refused);
  return kept;
}

async function mergeInto(
  state: SharedState,
  { base, proposed }: Edit,
  check?: (edit: Edit) => Promise<void>,
): Promise<Merged & { before: JsonValue }> {
  for (;;) {
    const before = state.read();
    const merged = merge(base, proposed, before);
    if (check && withheldIn(merged.value) > withheldIn(before))
      throw new Error(`${WITHHELD} stands for a hidden value, which must stay where it is`);
    await check?.({ base: before, proposed: merged.value });
    // A schema may take its time, and the person types on.
    if (!isEqual(before, state.read())) continue;
    if (merged.changes.length) state.set(merged.value);
    return { ...merged, before };
  }
}

function withheldIn(value: JsonValue): number {
  return JSON.stringify(value).split(WITHHELD).length - 1;
}

/** Only faults that the edit brings count: a form that the person has half filled in is often not valid yet. */
export async function checkEdit({ schema }: SharedState, { base, proposed }: Edit): Promise<void> {
  // The model would not be given a larger value, and so could never edit it again.
  const { length } = JSON.stringify(proposed);
  if (length > MAX_VALUE_CHARACTERS && length > JSON.stringify(base).length) {
    throw new Error(`the result would have ${length} characters, over the limit of ${MAX_VALUE_CHARACTERS}`);
  }
  const [known, found] = await Promise.all([base, proposed].map(faultsOf));
  const faults = found?.filter((fault) => !known?.some(({ kind }) => kind === fault.kind)) ?? [];
  const counted = faults.length ? faults : (found?.length ?? 0) > (known?.length ?? 0) ? found : undefined;
  const named = counted?.slice(0, 10).map(({ path, message }) => `${pointerTo(path)}: ${message}`);
  if (named) throw new Error(`the result does not fit the schema (${named.join("; ")})`);

  async function faultsOf(value: JsonValue): Promise<{ path: unknown[]; message: string; kind: string }[]> {
    const checked = await schema["~standard"].validate(value);
    const issues = checked.issues ?? droppedFields(value, checked.value, []);
    return issues.map(({ path: steps = [], message }) => {
      const path = steps.map((step) => (typeof step === "object" ? step.key : step));
      // An item's place changes when another is added before it.
      return { path, message, kind: `${path.filter((step) => typeof step !== "number").join("/")} ${message}` };
    });
  }
}

/** Most schemas drop a misspelt field without a word, and the model would believe that it had been set. */
function droppedFields(
  given: unknown,
  kept: unknown,
  path: FieldChange["path"],
): { path: FieldChange["path"]; message: string }[] {
  if (Array.isArray(given) && Array.isArray(kept)) {
    return given.flatMap((item, at) => droppedFields(item, kept[at], [...path, at]));
  }
  if (!isObject(given) || !isObject(kept)) return [];
  return Object.entries(given).flatMap(([key, value]) =>
    Object.hasOwn(kept, key)
      ? droppedFields(value, kept[key], [...path, key])
      : { path: [...path, key], message: "there is no such field" },
  );
}

/** An agent may stream one field in many steps, which are one change to the person. */
function joined(earlier: FieldChange[], later: FieldChange[]): FieldChange[] {
  const all = [...earlier];
  for (const change of later) {
    const at = earlier.findIndex(
      ({ path, after, reordered }) =>
        isEqual(path, change.path) && reordered === change.reordered && isEqual(after, change.before),
    );
    const { before: _, ...rest } = change;
    const before = earlier[at]?.before;
    if (at >= 0) all[at] = { ...rest, ...(before !== undefined && { before }) };
    else if (!earlier.some((other) => isEqual(other, change))) all.push(change);
  }
  return all;
}

function pointerTo(path: unknown[]): string {
  return `/${path.map(String).join("/")}`;
}

function tell(changes: FieldChange[], refused: FieldChange[]): string {
  const paths = (list: FieldChange[]): string => [...new Set(list.map(({ path }) => pointerTo(path)))].join(", ");
  const made = changes.length ? `Changed: ${paths(changes)}.` : "Nothing changed.";
  return refused.length ? `${made} Refused, because the person edited it meanwhile: ${paths(refused)}.` : made;
}
