export const markdownLabels = {
  copied: "Copied",
  copyFailed: "Could not copy",
  copyCode: "Copy code",
  /** Names a code block's scrolling area. */
  code: "Code",
  /** Names a table's scrolling area. */
  table: "Table",
  /** Names a formula's scrolling area. */
  formula: "Formula",
  footnote: (name: string): string => `Note ${name}`,
  taskDone: "Done",
  taskOpen: "Not done",
  loadImage: (host: string): string => `Load image from ${host}`,
};
