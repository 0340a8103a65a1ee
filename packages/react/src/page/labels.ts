export const pageLabels = {
  capture: "Capture part of the page",
  captureHint: "Drag a region, click an element, or press Enter for the whole screen.",
  blackOut: "Black out",
  consentPage: "The assistant asks to read this page. Remove any line that it should not see.",
  consentDiagnostics: "The assistant asks for this page's recent errors. Remove any line that it should not see.",
};
