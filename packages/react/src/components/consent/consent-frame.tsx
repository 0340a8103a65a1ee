import { type ReactNode, useId } from "react";
import type { ConsentRequest } from "#client/internal";
import { Button } from "../controls/button.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { ANSWERS } from "./answers.js";
import { consentLabels } from "./labels.js";

interface ConsentFrameProps {
  request: ConsentRequest;
  onShare: (forThisChat: boolean) => unknown;
  children: ReactNode;
}

/** The question and its three answers, around what would be shared. */
export function ConsentFrame({ request, onShare, children }: ConsentFrameProps): ReactNode {
  const labels = useLabels(consentLabels);
  const thenType = useThenType();
  const titleId = useId();
  return (
    <section className="sl-consent" aria-labelledby={titleId}>
      <div className="sl-consent-title" id={titleId}>
        {typeof request.content === "string" ? labels.consentText : labels.consentPicture}
      </div>
      {children}
      <div className="sl-buttons sl-consent-answers" {...ANSWERS}>
        <Button onClick={thenType(() => onShare(true))}>{labels.allowForChat}</Button>
        <div className="sl-buttons">
          <Button onClick={thenType(() => request.answer({ share: false }))}>{labels.dontShare}</Button>
          <Button className="sl-primary" onClick={thenType(() => onShare(false))}>
            {labels.share}
          </Button>
        </div>
      </div>
    </section>
  );
}

export function ExactText({ text }: { text: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <pre className="sl-consent-text" dir="ltr" tabIndex={0}>
      {text}
    </pre>
  );
}

/** Asks whether to share a text as it is. */
export function TextCard({ request, text }: { request: ConsentRequest; text: string }): ReactNode {
  return (
    <ConsentFrame
      request={request}
      onShare={(forThisChat) => request.answer({ share: true, content: text, forThisChat })}
    >
      <ExactText text={text} />
    </ConsentFrame>
  );
}
