/** Gives `navigate` the links in replies that lead into this app, until the returned function is called. */
export function followReplyLinks(
  navigate: (path: string) => unknown,
  takes: (path: string) => boolean = () => true,
): () => void {
  function onClick(event: MouseEvent): void {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    const wantsNewTab = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link?.matches(".sl-md-link[target]") || link.origin !== location.origin) return;
    // A router would take "//host" for another site.
    const path = link.pathname.replace(/^\/+/, "/") + link.search + link.hash;
    if (wantsNewTab || event.defaultPrevented || !takes(path)) return;
    event.preventDefault();
    navigate(path);
  }
  // The chat keeps its clicks from bubbling into the page.
  document.addEventListener("click", onClick, true);
  return () => document.removeEventListener("click", onClick, true);
}
