import { useEffect, useState } from "react";

const NOTICE_MS = 2000;

export interface Copy {
  /** How the last copy went, for a moment after it. It is also the name of the label to show. */
  outcome: "copied" | "copyFailed" | undefined;
  copy(): Promise<void>;
}

/** A page on plain http has no `navigator.clipboard`, and a frame may be refused it. The old command works in both. */
function copyByCommand(text: string): boolean {
  let copied = false;
  function onCopy(event: ClipboardEvent): void {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
    copied = true;
  }
  addEventListener("copy", onCopy, true);
  document.execCommand?.("copy");
  removeEventListener("copy", onCopy, true);
  return copied;
}

export function useCopy(read: () => string): Copy {
  const [outcome, setOutcome] = useState<Copy["outcome"]>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(setOutcome, NOTICE_MS, undefined);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    const text = read();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
    } catch {
      setOutcome(copyByCommand(text) ? "copied" : "copyFailed");
    }
  }

  return { outcome, copy };
}
