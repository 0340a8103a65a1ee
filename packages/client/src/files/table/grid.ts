/** A cell whose value is not known says why. */
export type Value = string | { problem: string };

/** The rows that hold something, from a sheet or from one way to split a text. */
export interface Grid {
  name: string;
  /** `number` is the row's number in a spreadsheet program. */
  rows: { number: number; cells: (Value | undefined)[]; problem?: string }[];
}
