/** Whether Escape on this element closes a layer of the chat, and not a dialog or menu that a tool's `render` drew. */
export function closesOurLayer(target: Element): boolean {
  return target.closest("[data-escape], dialog, [popover], [data-sightline]")?.hasAttribute("data-escape") ?? false;
}

/**
 * Radix hears Escape on its way down, before any handler of ours could stop it, and leaves alone only an event whose
 * default is prevented. So that is done first of all, wherever `data-escape` says that the chat will use the key.
 */
export function claimEscape(root: Element): () => void {
  function claim(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.isComposing) return;
    const path = event.composedPath();
    if (path.includes(root) && closesOurLayer(path[0] as Element)) event.preventDefault();
  }
  addEventListener("keydown", claim, true);
  return () => removeEventListener("keydown", claim, true);
}
