export type FindingKind = "no-name" | "same-name" | "unreachable" | "secret";

/** Something that will go badly for a copilot on this page. */
export interface Finding {
  kind: FindingKind;
  /** The first one, where several are alike. */
  element: Element;
  /** A CSS selector for it. It goes on into shadow roots and frames with a space. */
  selector: string;
  /** How many elements have this problem in the same way, as in the rows of a list. */
  count: number;
  problem: string;
  fix: string;
}

/** One element's problem. */
export type Flaw = Pick<Finding, "kind" | "element" | "problem" | "fix">;
