// Checks that a value has a shape, without copying it. zod would add 5 kB to what loads with the page.
import { isObject } from "./json.js";

/** Gives the path of the first field that does not fit, or undefined if all do. */
export type Shape = (value: unknown) => string[] | undefined;

export const when =
  (holds: (value: unknown) => unknown): Shape =>
  (value) =>
    holds(value) ? undefined : [];

export const text = when((value) => typeof value === "string");
export const number = when(Number.isFinite);
export const boolean = when((value) => typeof value === "boolean");

export function oneOf(...values: unknown[]): Shape {
  return when((value) => values.includes(value));
}

export function optional(shape: Shape): Shape {
  return (value) => (value === undefined ? undefined : shape(value));
}

export function nullable(shape: Shape): Shape {
  return (value) => (value === null ? undefined : shape(value));
}

export function list(item: Shape): Shape {
  return (value) => {
    if (!Array.isArray(value)) return [];
    for (const [index, held] of value.entries()) {
      const path = item(held);
      if (path) return [`${index}`, ...path];
    }
    return undefined;
  };
}

/** Other fields may be there too, since a later release may add them. `whole` is asked once the fields fit. */
export function object(fields: Record<string, Shape>, whole?: (value: Record<string, unknown>) => unknown): Shape {
  const entries = Object.entries(fields);
  return (value) => {
    if (!isObject(value)) return [];
    for (const [name, shape] of entries) {
      const path = shape(value[name]);
      if (path) return [name, ...path];
    }
    return !whole || whole(value) ? undefined : [];
  };
}

/** The field `tag` says which of the shapes an object has. */
export function tagged(tag: string, shapes: Record<string, Shape>): Shape {
  const byTag = new Map<unknown, Shape>(Object.entries(shapes));
  return (value) => (isObject(value) ? (byTag.get(value[tag]) ?? (() => [tag]))(value) : []);
}
