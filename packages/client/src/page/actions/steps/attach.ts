import { parentOf } from "../../../dom/flat-tree.js";
import { findAll } from "../fields.js";
import { fire } from "../input/events.js";
import { coordinatesOf } from "../input/pointer.js";
import { isDisabled, refuseIfForbidden, type Spot } from "../rules.js";
import { confirmAnswer, type StepContext, StepFailure } from "../step-context.js";

const FILE_FIELD = "input[type=file]";

/** The target, the field that it labels or holds, or the hidden one beside a button. */
function fileFieldOf(target: Element): HTMLInputElement | undefined {
  const own = (target as HTMLLabelElement).control ?? target;
  if (own.matches(FILE_FIELD)) return own as HTMLInputElement;
  const inner = findAll(target, FILE_FIELD);
  const around = parentOf(target);
  const beside =
    around?.matches(":not(body, form)") && findAll(around, "button, [role=button]").length <= 1
      ? findAll(around, FILE_FIELD)
      : [];
  const neighbours = [target.previousElementSibling, target.nextElementSibling].filter((one) =>
    one?.matches(FILE_FIELD),
  );
  return [inner, neighbours, beside].find(({ length }) => length === 1)?.[0] as HTMLInputElement | undefined;
}

function accepts({ accept }: HTMLInputElement, { name, type }: File): boolean {
  const kinds = accept
    .toLowerCase()
    .split(",")
    .map((kind) => kind.trim())
    .filter(Boolean);
  const fits = (kind: string): boolean =>
    kind.startsWith(".")
      ? name.toLowerCase().endsWith(kind)
      : kind === "*/*" || (kind.endsWith("/*") ? type.startsWith(kind.slice(0, -1)) : type === kind);
  return kinds.length === 0 || kinds.some(fits);
}

function transferOf(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

export async function attach(target: Element, spot: Spot, file: File, context: StepContext): Promise<void> {
  const field = fileFieldOf(target);
  if (field) {
    refuseIfForbidden(field, context.findMasks());
    if (isDisabled(field)) throw new StepFailure("The file field is disabled.");
    if (!accepts(field, file)) {
      const shown = field.accept.slice(0, 200);
      throw new StepFailure("The field does not take this type of file.", [
        { text: `It takes ${JSON.stringify(shown)}`, shown },
      ]);
    }
    // An app that keeps its own list hides the field, and would get the earlier files again.
    const isOwnList = field.multiple && field.getBoundingClientRect().width > 1;
    field.files = transferOf([...(isOwnList ? (field.files ?? []) : []), file]).files;
    for (const type of ["input", "change"]) fire(field, "Event", type);
  } else {
    const init = { ...coordinatesOf(spot), dataTransfer: transferOf([file]) };
    fire(spot.receiver, "DragEvent", "dragenter", init);
    // A place takes a drop by cancelling this event.
    if (fire(spot.receiver, "DragEvent", "dragover", init)) {
      fire(spot.receiver, "DragEvent", "dragleave", init);
      throw new StepFailure("The target is neither a file field nor a drop zone. Ask the person to pick the file.");
    }
    fire(spot.receiver, "DragEvent", "drop", init);
  }
  await confirmAnswer(context);
}
