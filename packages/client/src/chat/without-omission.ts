import type { Omissions } from "#core/thread/omissions";

/** Undefined if nothing is left. */
export function withoutOmission(omit: Omissions | undefined, what: "files" | "turns"): Omissions | undefined {
  const undone = what === "files" ? /^(filesThrough|unsupported)$/ : /^turnsBefore$/;
  const rest = Object.entries(omit ?? {}).filter(([name, value]) => value && !undone.test(name));
  return rest.length ? Object.fromEntries(rest) : undefined;
}
