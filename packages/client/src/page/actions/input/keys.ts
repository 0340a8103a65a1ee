export type Key = Pick<KeyboardEvent, "key" | "code" | "keyCode" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`F${at + 1}`, 112 + at])),
};
const SYNONYMS: Record<string, string> = { esc: "escape", return: "enter", del: "delete", " ": "space" };
const MODIFIERS = /^(?:(?:control|ctrl|meta|cmd|command|alt|option|shift)\+)*/i;

/** Reads a key such as "Enter", "a" or "Control+Shift+K". */
export function parseKey(written: string): Key | undefined {
  const held = MODIFIERS.exec(written)?.[0] ?? "";
  const rest = written.slice(held.length);
  const modifiers = {
    ctrlKey: /control|ctrl/i.test(held),
    metaKey: /meta|cmd|command/i.test(held),
    altKey: /alt|option/i.test(held),
    shiftKey: /shift/i.test(held),
  };
  const lower = rest.toLowerCase();
  const wanted = Object.hasOwn(SYNONYMS, lower) ? SYNONYMS[lower] : lower;
  const named = Object.entries(KEY_CODES).find(([name]) => [wanted, `arrow${wanted}`].includes(name.toLowerCase()));
  if (named) return { key: named[0] === "Space" ? " " : named[0], code: named[0], keyCode: named[1], ...modifiers };
  if ([...rest].length !== 1) return undefined;

  const upper = rest.toUpperCase();
  const code = /^[A-Z]$/.test(upper) ? `Key${upper}` : /\d/.test(rest) ? `Digit${rest}` : "";
  // "Control+K" is written with a capital, and pressed without Shift.
  const key = modifiers.shiftKey ? upper : held ? lower : rest;
  return { key, code, keyCode: code ? upper.charCodeAt(0) : 0, ...modifiers };
}
