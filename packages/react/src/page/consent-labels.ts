export const pageConsentLabels = {
  consentPage: "The assistant asks to read this page. Remove any line that it should not see.",
  consentDiagnostics: "The assistant asks for this page's recent errors. Remove any line that it should not see.",
};
