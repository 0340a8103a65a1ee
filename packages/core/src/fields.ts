/** For reading a value that may be anything. One that is no object has no fields. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value ? (value as Record<string, unknown>) : {};
}

/** A copy without its undefined fields, which would hide a default and which JSON would drop. */
export function defined<const T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}
