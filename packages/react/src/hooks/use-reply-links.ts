import { useEffect } from "react";
import { followReplyLinks } from "#client/dom/reply-links";
import { useLatest } from "./use-latest.js";

/** Opens the links in replies that lead into this app with the app's router. `navigate` gets a path such as "/orders/7". */
export function useReplyLinks(navigate: (path: string) => unknown): void {
  const latest = useLatest(navigate);
  useEffect(() => followReplyLinks((path) => latest.current(path)), [latest]);
}
