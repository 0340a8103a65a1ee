import { parentOf } from "../../../../dom/flat-tree.js";
import { drawn } from "../../../activity/clock.js";
import { EDITOR, textsIn } from "../../fields.js";
import { fire, focus, focusedIn } from "../../input/events.js";
import { edit, pressKey, shortcut } from "../../input/keyboard.js";
import { showsValue } from "../../values/shows-value.js";
import type { Filler } from "./filler.js";

export function editorFiller(editor: HTMLElement): Filler {
  const read = (): string => textsIn(editor, "[aria-hidden=true], [contenteditable=false]").join(" ");
  const content = [...editor.childNodes].map((node) => node.cloneNode(true));

  async function replace(text: string): Promise<void> {
    focus(editor);
    // An editor that draws only part of its text selects the rest itself.
    pressKey(editor, shortcut("a"));
    // It hears of the selection a frame later.
    await drawn();
    await drawn();
    if (!text) return void pressKey(editor, "Backspace");
    // Pasted, because an editor would close the brackets and indent the lines of what is typed.
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    if (!fire(editor, "ClipboardEvent", "paste", { clipboardData })) return;
    // An older editor has the browser paste into a hidden box beside it, and takes the text from there.
    const focused = focusedIn(editor.ownerDocument);
    const isCatcher = focused?.matches(EDITOR) && parentOf(focused) === parentOf(editor);
    edit(focused && isCatcher ? focused : editor, "insertText", "insertText", text);
  }

  function restore(): void {
    focus(editor);
    // Back to the start, which is the part that can be compared.
    if (pressKey(editor, shortcut("z"))) return void pressKey(editor, shortcut("Home"));
    editor.replaceChildren(...content);
    fire(editor, "InputEvent", "input", { inputType: "historyUndo" });
  }

  return { read, shows: (text) => showsValue(read(), text), writers: [replace], restore };
}
