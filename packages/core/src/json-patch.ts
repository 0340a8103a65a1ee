import { isObject, type JsonObject } from "./json.js";
import type { JsonValue } from "./messages.js";

/** One operation of a JSON Patch (RFC 6902). */
interface Operation {
  op: string;
  path: string;
  from?: string;
  value?: JsonValue;
}

/** A field of the object itself, so that a key such as "constructor" is data like any other. */
export function fieldOf(holder: unknown, key: string | number): JsonValue | undefined {
  return typeof holder === "object" && holder && Object.hasOwn(holder, key) ? (holder as JsonObject)[key] : undefined;
}

/** The same text for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string | undefined {
  return JSON.stringify(value, (_, field) =>
    isObject(field) ? Object.fromEntries(Object.entries(field).sort(([a], [b]) => (a < b ? -1 : 1))) : field,
  );
}

export function isEqual(a: unknown, b: unknown): boolean {
  return a === b || canonicalJson(a) === canonicalJson(b);
}

/** Gives a patched copy, which shares what did not change. If an operation cannot be applied, the error names it. */
export function applyPatch(document: JsonValue, patch: unknown): JsonValue {
  if (!Array.isArray(patch)) throw new Error("the patch is not a list of operations");
  return patch.reduce((value: JsonValue, operation: Operation, at) => {
    try {
      return applyOperation(value, operation);
    } catch (thrown) {
      throw new Error(`operation ${at + 1} (${operation?.op} ${operation?.path}) failed: ${(thrown as Error).message}`);
    }
  }, document);
}

function applyOperation(document: JsonValue, { op, path, from, value }: Operation): JsonValue {
  const steps = stepsOf(path);
  if (op === "remove") return write(document, steps, "remove", null);
  if (op === "copy") return write(document, steps, "add", read(document, stepsOf(from)));
  if (op === "move") {
    if (path.startsWith(`${from}/`)) throw new Error("a value cannot move into itself");
    const moved = read(document, stepsOf(from));
    return path === from ? document : write(write(document, stepsOf(from), "remove", null), steps, "add", moved);
  }
  if (op !== "add" && op !== "replace" && op !== "test") throw new Error("there is no such operation");
  if (value === undefined) throw new Error("it has no value");
  if (op !== "test") return write(document, steps, op, value);
  if (!isEqual(read(document, steps), value)) throw new Error("the value differs");
  return document;
}

function stepsOf(pointer: unknown): string[] {
  if (typeof pointer !== "string" || /^[^/]|~(?![01])/.test(pointer)) {
    throw new Error('a path must be a JSON Pointer, such as "/items/0/name"');
  }
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

const INDEX = /^(0|[1-9]\d*)$/;

function read(document: JsonValue, steps: string[]): JsonValue {
  return steps.reduce((holder: JsonValue, step) => {
    const value = Array.isArray(holder) && !INDEX.test(step) ? undefined : fieldOf(holder, step);
    if (value === undefined) throw new Error(`"${step}" does not exist`);
    return value;
  }, document);
}

function write(holder: JsonValue, steps: string[], op: "add" | "replace" | "remove", value: JsonValue): JsonValue {
  const [step, ...rest] = steps;
  if (step === undefined) return value;
  const inserts = op === "add" && !rest.length;
  const next = inserts ? value : write(read(holder, [step]), rest, op, value);
  const removes = op === "remove" && !rest.length;
  if (Array.isArray(holder)) {
    const at = step === "-" ? holder.length : INDEX.test(step) ? Number(step) : Infinity;
    if (at > holder.length) throw new Error(`the list has no place "${step}"`);
    return removes ? holder.toSpliced(at, 1) : holder.toSpliced(at, inserts ? 0 : 1, next);
  }
  if (!isObject(holder)) throw new Error(`"${step}" has no object or list to go in`);
  const copy = { ...holder, [step]: next };
  if (removes) delete copy[step];
  return copy;
}
