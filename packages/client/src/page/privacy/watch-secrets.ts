// What must be known before the first capture. This is the only part of masking that loads up front.
import { isElement, queryScopes, scopesIn } from "../../dom/flat-tree.js";

/** The note of a chat in which the person has hidden something. */
export const HIDDEN_PLACES = "hiddenPlaces";

const watchers = new Set<{ selector: string | undefined }>();
const passwordFields = new WeakSet<Node>();
const passwordNames = new Set<string>();
let stop: (() => void) | undefined;

/** Our own attribute, and the selectors of every mounted page tool. A mask given to one tool holds for all. */
export function maskSelectors(): string[] {
  return ["[data-copilot-mask]", ...[...watchers].flatMap(({ selector }) => selector || [])];
}

/** Whether this field, or one that it replaced under the same name, was ever seen as a password field. */
export function wasPassword(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  return passwordFields.has(field) || passwordNames.has(field.name || field.id);
}

/** Notes password fields, so that they stay masked when revealed, and masks `selector`. Returns the undo. */
export function watchSecrets(selector?: string): () => void {
  const watcher = { selector };
  watchers.add(watcher);
  stop ??= watchPasswords();
  return () => {
    watchers.delete(watcher);
    if (watchers.size > 0) return;
    stop?.();
    stop = undefined;
  };
}

function notePassword(field: Node): void {
  const { name, id } = field as HTMLInputElement;
  passwordFields.add(field);
  if (name || id) passwordNames.add(name || id);
}

function watchPasswords(): () => void {
  const listening = new AbortController();
  const observer = new MutationObserver((records) => {
    for (const record of records) {
      if (record.oldValue?.toLowerCase() === "password") notePassword(record.target);
      for (const node of record.addedNodes) if (isElement(node)) scan(node);
    }
  });

  // A frame's document arrives with `load`. A shadow root attached late is found when the person first enters it.
  function scanTarget(event: Event): void {
    const target = event.target as Node;
    if (isElement(target)) scan(target);
  }

  function scan(root: ParentNode): void {
    const scopes = scopesIn(root);
    if (isElement(root) && root.matches("[type=password]")) notePassword(root);
    queryScopes(scopes, "[type=password]").forEach(notePassword);
    for (const scope of scopes) {
      if (isElement(scope)) continue;
      observer.observe(scope, { subtree: true, childList: true, attributeFilter: ["type"], attributeOldValue: true });
      for (const type of ["load", "focusin"]) {
        scope.addEventListener(type, scanTarget, { capture: true, signal: listening.signal });
      }
    }
  }

  scan(document);
  return () => {
    observer.disconnect();
    listening.abort();
  };
}
