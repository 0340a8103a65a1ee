import type { Masks } from "../privacy/masks.js";
import { followStep } from "./judging/follow-step.js";
import type { NotUndone, Undo } from "./live-plans.js";
import { watchPerson } from "./person/watch-person.js";
import type { PageStep } from "./plan.js";
import { reach } from "./reach.js";
import { isShown } from "./rules.js";
import type { FieldChange, PageContext } from "./step-context.js";
import { rowAround, rowText } from "./targets/rows.js";

export type StepChange = FieldChange & { step: PageStep };

async function putBack(change: FieldChange, page: PageContext): Promise<void> {
  await reach(change.field, page, { mayHoldControls: true });
  const followed = followStep(change.field, page, { scopes: page.findMasks().scopes, isField: true });
  await change.undo(followed).finally(followed.close);
}

/** Undoes the changes, last first. A field that has been edited since, or now shows another record, is left alone. */
export function undoOf(changes: StepChange[], findMasks: () => Masks): Undo {
  const addressOf = (): string => location.pathname + location.hash;
  const address = addressOf();
  function rowsOf(some: FieldChange[]): string[] {
    const rows = some.map(({ field }) => rowAround(field));
    const masks = rows.some(Boolean) ? findMasks() : undefined;
    return rows.map((row) => (row && masks ? rowText(row, masks) : ""));
  }
  let rows: string[] | undefined = rowsOf(changes);
  const isIntact = (change: FieldChange): boolean => isShown(change.field) && change.holds();

  function inPlace(): StepChange[] {
    if (!rows || addressOf() !== address || !changes.some(({ field }) => field.isConnected)) return [];
    const now = rowsOf(changes);
    return changes.filter(({ field }, at) => field.isConnected && now[at] === rows?.[at]);
  }

  async function run(): Promise<NotUndone[]> {
    const undoing = new AbortController();
    const person = watchPerson(() => undoing.abort(), undoing.signal);
    const missed = new Set(changes);
    for (const change of inPlace().toReversed()) {
      if (!isIntact(change)) continue;
      // The card names the fields that the person must look at themselves.
      await putBack(change, { signal: undoing.signal, findMasks }).then(
        () => missed.delete(change),
        () => {},
      );
    }
    person.returnFocus();
    undoing.abort();
    rows = undefined;
    return [...missed].map(({ step, before }) => ({ step, before }));
  }

  return { isPossible: () => inPlace().some(isIntact), run };
}
