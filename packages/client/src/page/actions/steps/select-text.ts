import { childrenOf, isElement, OWN_UI } from "../../../dom/flat-tree.js";
import { isControl, roleOf } from "../../outline/roles.js";
import { literal } from "../../privacy/redact.js";
import { EDITOR, fieldOf, TEXT_BOX, TYPED } from "../fields.js";
import { fire, focus } from "../input/events.js";
import { confirm, type StepContext, StepFailure } from "../step-context.js";

/** Where the text is. Spaces and line breaks do not count, since the outline shows them otherwise than the markup. */
function spanOf(whole: string, wanted: string | undefined): [start: number, end: number] {
  if (!wanted?.trim()) return [0, whole.length];
  const literals = wanted.trim().split(/\s+/).map(literal);
  const [first, second] = whole.matchAll(new RegExp(literals.join("\\s*"), "g"));
  if (!first) throw new StepFailure("The target does not hold that text. Give it exactly as the page has it.");
  if (second)
    throw new StepFailure("The target holds that text more than once. Give a longer stretch, or a smaller target.");
  return [first.index, first.index + first[0].length];
}

function textNodesIn(element: Element): Text[] {
  return childrenOf(element).flatMap((node) => {
    if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node as Text) : [];
    return node.matches(`script, style, ${OWN_UI}`) ? [] : textNodesIn(node);
  });
}

function selectInBox(box: HTMLInputElement, wanted: string | undefined): () => boolean {
  const [start, end] = spanOf(box.value, wanted);
  if (box.selectionStart === null) throw new StepFailure("Text cannot be selected in this kind of field. Use fill.");
  focus(box);
  box.setSelectionRange(start, end);
  return () => box.selectionStart === start && box.selectionEnd === end;
}

function selectInPage(element: Element, wanted: string | undefined): () => boolean {
  const texts = textNodesIn(element);
  const whole = texts.map(({ data }) => data).join("");
  if (!whole.trim()) throw new StepFailure("The target has no text.");
  const [start, end] = spanOf(whole, wanted);
  function placeOf(offset: number, isEnd: boolean): [Node, number] {
    let left = offset;
    for (const text of texts) {
      if (left < text.length || (isEnd && left === text.length)) return [text, left];
      left -= text.length;
    }
    return [element, element.childNodes.length];
  }
  const selection = element.ownerDocument.getSelection();
  const editor = element.closest(EDITOR);
  if (editor) focus(editor);
  selection?.setBaseAndExtent(...placeOf(start, false), ...placeOf(end, true));
  // A toolbar for the selection often waits for the mouse to let go. A control might take that for a click.
  if (editor || !isControl(roleOf(element))) fire(element, "MouseEvent", "mouseup");
  const squeezed = (text = ""): string => text.replace(/\s/g, "").toLowerCase();
  return () =>
    squeezed(selection?.toString()) !== "" &&
    squeezed(whole.slice(start, end)).includes(squeezed(selection?.toString()));
}

export async function selectText(target: Element, wanted: string | undefined, context: StepContext): Promise<void> {
  const field = fieldOf(target);
  const element = field?.matches(TYPED) ? field : target;
  if (context.findMasks().touches(element)) {
    throw new StepFailure("Part of the target is masked. Ask the person to do this themselves.");
  }
  const isSelected = element.matches(TEXT_BOX)
    ? selectInBox(element as HTMLInputElement, wanted)
    : selectInPage(element, wanted);
  await confirm(isSelected, context, "The page did not keep the selection.");
}
