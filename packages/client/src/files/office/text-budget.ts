import { tooLarge } from "../attachment-error.js";

/** Counts characters, and refuses the file once they are too many. */
export type Spend = (characters: number) => void;

/** Cells can share or repeat one long text, so a small file can hold any amount. */
export function textBudget(maxBytes: number): Spend {
  let spent = 0;
  return (characters) => {
    spent += characters;
    if (spent > maxBytes) throw tooLarge(maxBytes);
  };
}
