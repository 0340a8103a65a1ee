import { useLabels } from "../components/labels/labels.js";
import { pageConsentLabels } from "../page/consent-labels.js";

/** What the usual card says above the lines that a question of this topic would share. */
export function useConsentNote(topic: string): string {
  const labels = useLabels(pageConsentLabels);
  return topic === "diagnostics" ? labels.consentDiagnostics : labels.consentPage;
}
