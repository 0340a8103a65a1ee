export const stateLabels = {
  /** `name` is the key of a shared state, in words. */
  stateChanges: (name: string): string => `Changes to “${name}”`,
  stateItem: (place: number): string => `Item ${place}`,
  stateAdded: "Added",
  stateRemoved: "Removed",
  stateReordered: "Put in another order",
  stateBefore: "Before",
  stateAfter: "After",
  stateUnchanged: "Nothing was changed.",
  stateInvalid: "This change did not fit, so it was not made.",
  stateKept: (fields: string): string => `Left as you wrote it: ${fields}`,
  stateUndo: "Undo",
  stateUndone: "Undone",
};
