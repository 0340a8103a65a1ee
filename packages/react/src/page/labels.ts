export const pageLabels = {
  capture: "Capture part of the page",
  captureHint: "Drag a region, click an element, or press Enter for the whole screen.",
  blackOut: "Black out",
  quote: "Quote the selected text",
};
