import { useEffect } from "react";
import { useLatest } from "./use-latest.js";

/** Opens the links in replies that lead into this app with the app's router. `navigate` gets a path such as "/orders/7". */
export function useReplyLinks(navigate: (path: string) => unknown): void {
  const latest = useLatest(navigate);
  useEffect(() => {
    function onClick(event: MouseEvent): void {
      const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
      const wantsNewTab = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
      if (!link?.matches(".sl-md-link[target]") || link.origin !== location.origin) return;
      if (wantsNewTab || event.defaultPrevented) return;
      event.preventDefault();
      // A router would take "//host" for another site.
      latest.current(link.pathname.replace(/^\/+/, "/") + link.search + link.hash);
    }
    // The chat keeps its clicks from bubbling into the page.
    document.addEventListener("click", onClick, true);
    return () => document.removeEventListener("click", onClick, true);
  }, [latest]);
}
