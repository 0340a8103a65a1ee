import { type ReactNode, useState } from "react";
import type { Doubt } from "#client/page/privacy/question";
import { ExactText } from "../../components/consent/consent-frame.js";
import { useLabels } from "../../components/labels/labels.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { pageConsentLabels } from "./labels.js";

/** Why the person should look closely. */
export function DoubtNotice({ doubt }: { doubt: Doubt | undefined }): ReactNode {
  const { lostMask, hiddenElsewhere, hiddenEarlier } = useLabels(pageConsentLabels);
  const reasons = { changed: lostMask, elsewhere: hiddenElsewhere, earlier: hiddenEarlier };
  return doubt && <div className="sl-consent-warning">{reasons[doubt]}</div>;
}

/** Someone who hides something must know what reaches the model with no card. */
export function AppContextNotice(): ReactNode {
  const { appSends, appSendsNote } = useLabels(pageConsentLabels);
  const [entries] = useState(useCopilotEngine().readContext);
  if (entries.length === 0) return null;
  return (
    <details className="sl-consent-exact">
      <summary>{appSends}</summary>
      <div className="sl-consent-note">{appSendsNote}</div>
      <ExactText text={entries.map(({ description, value }) => `${description}: ${value}`).join("\n")} />
    </details>
  );
}
