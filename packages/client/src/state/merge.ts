// A three-way merge of JSON. Where both sides changed the same thing, the person's side stays.

import { isObject, type JsonObject } from "#core/json";
import { canonicalJson, fieldOf, isEqual } from "#core/json-patch";
import type { JsonValue } from "#core/messages";

type Path = (string | number)[];
type Maybe = JsonValue | undefined;

/** Without `before` the value is new, and without `after` it is gone. */
export type FieldChange = { path: Path; before?: JsonValue; after?: JsonValue; reordered?: true };

export interface Merged {
  value: JsonValue;
  changes: FieldChange[];
  /** What would have overwritten the person's own edits. */
  refused: FieldChange[];
}

/** Makes in `current` the changes that lead from `base` to `proposed`. */
export function merge(base: JsonValue, proposed: JsonValue, current: JsonValue): Merged {
  const changes: FieldChange[] = [];
  const refused: FieldChange[] = [];

  function mergeValue(path: Path, was: Maybe, wanted: Maybe, now: Maybe): Maybe {
    if (isEqual(was, wanted) || isEqual(wanted, now)) return now;
    if (isObject(was) && isObject(wanted) && isObject(now)) return mergeObject(path, was, wanted, now);
    if (Array.isArray(was) && Array.isArray(wanted) && Array.isArray(now)) return mergeList(path, was, wanted, now);
    const isFree = isEqual(was, now);
    const change = { path, ...(now !== undefined && { before: now }), ...(wanted !== undefined && { after: wanted }) };
    (isFree ? changes : refused).push(change);
    return isFree ? wanted : now;
  }

  function mergeObject(path: Path, was: JsonObject, wanted: JsonObject, now: JsonObject): JsonObject {
    const entries = Object.keys({ ...now, ...wanted }).flatMap((key) => {
      const value = mergeValue([...path, key], fieldOf(was, key), fieldOf(wanted, key), fieldOf(now, key));
      return value === undefined ? [] : [[key, value]];
    });
    return Object.fromEntries(entries);
  }

  /** An item is known by its place in `was`, or else by the side that added it. So edits follow items that moved. */
  function mergeList(path: Path, was: JsonValue[], wanted: JsonValue[], now: JsonValue[]): JsonValue[] {
    const mine = nameItems(was, now);
    const theirs = nameItems(was, wanted);
    const values = new Map<Name, Maybe>();
    for (const name of new Set([...mine.keys(), ...theirs.keys()])) {
      const [old, next, held] = [typeof name === "number" ? was[name] : undefined, theirs.get(name), mine.get(name)];
      const place = (old === undefined ? next : held)?.at ?? next?.at ?? 0;
      values.set(name, mergeValue([...path, place], old, next?.value, held?.value));
    }
    const common = (side: Items, other: Items): Name[] =>
      [...side.keys()].filter((name) => typeof name === "number" && other.has(name));
    const [myOrder, theirOrder] = [common(mine, theirs), common(theirs, mine)];
    const reorders = !isAscending(theirOrder) && !isEqual(myOrder, theirOrder);
    if (reorders) (isAscending(myOrder) ? changes : refused).push({ path, reordered: true });
    const order = reorders && isAscending(myOrder) ? weave(theirs, mine) : weave(mine, theirs);
    return order.map((name) => values.get(name)).filter((value) => value !== undefined);
  }

  return { value: mergeValue([], base, proposed, current) ?? null, changes, refused };
}

type Name = number | string;
type Items = Map<Name, { at: number; value: JsonValue }>;

function idOf(item: Maybe): string | undefined {
  return isObject(item) ? canonicalJson(fieldOf(item, "id")) : undefined;
}

/** Finds each item of `list` in `was`: by its `id`, by being equal, or by standing where an item that is gone stood. */
function nameItems(was: JsonValue[], list: JsonValue[]): Items {
  const keyOf = (item: JsonValue): string => (idOf(item) ? `id ${idOf(item)}` : `is ${canonicalJson(item)}`);
  const wasKeys = was.map(keyOf);
  const keys = list.map(keyOf);
  const origins = keys.map((key, at) => (key === wasKeys[at] ? at : undefined));
  const free = new Map<string, number[]>();
  for (const [at, key] of wasKeys.entries()) {
    if (origins[at] !== undefined) continue;
    if (!free.has(key)) free.set(key, []);
    free.get(key)?.push(at);
  }
  for (const [at, key] of keys.entries()) origins[at] ??= free.get(key)?.shift();

  const found = new Set(origins);
  for (let at = 0; at < list.length; ) {
    let added = 0;
    while (at + added < list.length && origins[at + added] === undefined) added++;
    const first = (origins[at - 1] ?? -1) + 1;
    let gone = 0;
    while (added && first + gone < was.length && !found.has(first + gone)) gone++;
    // With fewer items than before, there is no telling which were edited and which removed.
    for (let step = 0; gone <= added && step < gone; step++) {
      const isSure = gone === added || isAlike(was[first + step], list[at + step]);
      if (isSure && !idOf(was[first + step]) && !idOf(list[at + step])) origins[at + step] = first + step;
    }
    at += added + 1;
  }

  // An item that both sides added gets one name.
  const seen = new Map<string, number>();
  return new Map(
    list.map((value, at) => {
      const key = keys[at] ?? "";
      if (origins[at] === undefined) seen.set(key, (seen.get(key) ?? 0) + 1);
      return [origins[at] ?? `${seen.get(key)} ${key}`, { at, value }];
    }),
  );
}

function isAlike(a: Maybe, b: Maybe): boolean {
  return (
    isObject(a) && Object.entries(a).some(([key, value]) => typeof value === "string" && value === fieldOf(b, key))
  );
}

function isAscending(names: Name[]): boolean {
  return names.every((name, at) => !at || name > (names[at - 1] as Name));
}

/** The order of `lead`, with each item that only `other` has before the one that follows it there. */
function weave(lead: Items, other: Items): Name[] {
  const before = new Map<Name, Name[]>();
  let waiting: Name[] = [];
  for (const name of other.keys()) {
    if (!lead.has(name)) {
      waiting.push(name);
    } else {
      before.set(name, waiting);
      waiting = [];
    }
  }
  return [...[...lead.keys()].flatMap((name) => [...(before.get(name) ?? []), name]), ...waiting];
}
