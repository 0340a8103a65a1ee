/** Stands in for what a tool's `withholding` took out. */
export const WITHHELD = "[masked]";
