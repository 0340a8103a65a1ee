import { useEffect } from "react";

/** Calls `reopen` if the panel was open when this tab last left a page of the site. */
export function useOpenAcrossLoads(form: string, open: boolean, reopen: () => void): void {
  const key = `sightline-${form}-open`;

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a load reopens it
  useEffect(() => {
    if (swap(key, false) && !open) reopen();
  }, []);

  useEffect(() => {
    const save = (): void => void swap(key, open);
    addEventListener("pagehide", save);
    return () => removeEventListener("pagehide", save);
  }, [key, open]);
}

/** Stores the flag, and gives the one that was there. */
function swap(key: string, open: boolean): boolean {
  try {
    const before = sessionStorage.getItem(key) !== null;
    if (open) sessionStorage.setItem(key, "");
    else sessionStorage.removeItem(key);
    return before;
  } catch {
    // Storage is blocked or full, and the panel starts closed.
    return false;
  }
}
