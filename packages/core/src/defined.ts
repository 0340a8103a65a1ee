/** A copy without its undefined fields, which would hide a default and which JSON would drop. */
export function defined<const T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}
