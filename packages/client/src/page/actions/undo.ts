import type { Masks } from "../privacy/masks.js";
import type { Undo } from "./live-plans.js";
import { reach } from "./reach.js";
import { isShown } from "./rules.js";
import type { Change } from "./step-context.js";
import { rowAround, rowText } from "./targets.js";
import { watchPerson } from "./watch-person.js";

/** Undoes the changes, last first. A field that has been edited since, or now shows another record, is left alone. */
export function undoOf(changes: Change[], findMasks: () => Masks): Undo {
  const placeOf = ({ field }: Change): string => {
    const row = rowAround(field);
    return location.pathname + (row ? rowText(row, findMasks()) : "");
  };
  const places = new Map(changes.map((change) => [change, placeOf(change)]));
  const isIntact = (change: Change): boolean => isShown(change.field) && change.holds();
  const isInPlace = (change: Change): boolean => change.field.isConnected && placeOf(change) === places.get(change);

  async function run(): Promise<number> {
    const undoing = new AbortController();
    const context = { signal: undoing.signal, findMasks };
    watchPerson(() => undoing.abort(), undoing.signal);
    const inPlace = changes.filter(isInPlace);
    let missed = changes.length - inPlace.length;
    for (const change of inPlace.toReversed()) {
      try {
        if (!isIntact(change)) missed++;
        else {
          await reach(change.field, context, { mayHoldControls: true });
          await change.undo(context);
        }
      } catch {
        // The card says how many fields the person must look at themselves.
        missed++;
      }
    }
    undoing.abort();
    places.clear();
    return missed;
  }

  return { isPossible: () => changes.some((change) => isIntact(change) && isInPlace(change)), run };
}
