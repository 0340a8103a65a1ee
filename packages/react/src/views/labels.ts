export const viewLabels = {
  viewAsText: "Show as text",
  viewAsChart: "Show as chart",
  viewSaveCsv: "Save as CSV",
  viewMoreRows: "Show more rows",
  viewRows: (shown: number, all: number): string => `${shown} of ${all} rows`,
  /** What a screen reader says for a chart. */
  viewChart: (title: string): string => `Chart: ${title}`,
};
