/** `next`, with every part that equals the same part of `previous` replaced by it, so that `memo` can skip it. */
export function reuse<T>(previous: unknown, next: T): T {
  if (previous === next || !isContainer(previous) || !isContainer(next)) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;
  if (Array.isArray(next)) {
    const items = next.map((item, index) => reuse(previous[index], item));
    const same = items.length === previous.length && items.every((item, index) => item === previous[index]);
    return (same ? previous : items) as T;
  }
  const entries = Object.entries(next).map(([key, value]) => [key, reuse(previous[key], value)] as const);
  const same =
    entries.length === Object.keys(previous).length &&
    entries.every(([key, value]) => key in previous && value === previous[key]);
  return (same ? previous : Object.fromEntries(entries)) as T;
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
