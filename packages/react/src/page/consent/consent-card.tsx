import { type ReactNode, useEffect, useState } from "react";
import type { ConsentRequest } from "#client/internal";
import { blackOut } from "#client/page/privacy/black-out";
import { type SharingAnswer, type SharingQuestion, textWithout } from "#client/page/privacy/question";
import { ConsentFrame, ExactText } from "../../components/consent/consent-frame.js";
import { consentLabels } from "../../components/consent/labels.js";
import { Button } from "../../components/controls/button.js";
import { useLabels } from "../../components/labels/labels.js";
import { BlackOutEditor, EditorDialog, urlOf } from "./black-out-editor.js";
import { ConsentLines } from "./consent-lines.js";
import { pageConsentLabels } from "./labels.js";
import { AppContextNotice, DoubtNotice } from "./notices.js";

type Redactions = Required<SharingAnswer>;

/** They outlive the card, which goes when the chat is closed or another is opened. */
const redactionsByRequest = new WeakMap<ConsentRequest["answer"], Redactions>();

function useRedactions({ answer }: ConsentRequest): [Redactions, (change: SharingAnswer) => void] {
  const [redactions, setRedactions] = useState(redactionsByRequest.get(answer) ?? { boxes: [], removed: [] });
  function redact(change: SharingAnswer): void {
    const next = { ...redactions, ...change };
    redactionsByRequest.set(answer, next);
    setRedactions(next);
  }
  return [redactions, redact];
}

function usePictureUrl(content: Blob | string): string | undefined {
  const [shown, setShown] = useState<{ content: Blob; url: string }>();
  useEffect(() => {
    if (typeof content !== "string") void urlOf(content).then((url) => setShown({ content, url }));
  }, [content]);
  return shown?.content === content ? shown.url : undefined;
}

/** Shows what a tool is about to share, and takes the person's answer. Give it `key={request.id}`. */
export function ConsentCard({ request }: { request: ConsentRequest }): ReactNode {
  const { topic, content, answer } = request;
  const { lines = [], doubt } = (request.details ?? {}) as SharingQuestion;
  const labels = useLabels(pageConsentLabels);
  const title = useLabels(consentLabels).consentPicture;
  const note = topic === "diagnostics" ? labels.consentDiagnostics : labels.consentPage;
  const url = usePictureUrl(content);
  const [redactions, redact] = useRedactions(request);
  const [enlarged, setEnlarged] = useState(false);
  const [failed, setFailed] = useState(false);
  const { boxes, removed } = redactions;
  const isText = typeof content === "string";
  const text = isText && (removed.length > 0 ? textWithout(lines, removed) : content);

  async function share(forThisChat: boolean): Promise<void> {
    try {
      const picture = !isText && boxes.length > 0 ? await blackOut(content, boxes) : content;
      answer({ share: true, content: text || picture, forThisChat, details: redactions });
    } catch {
      setFailed(true);
    }
  }

  // Nobody can agree to a picture that is not there yet.
  if (!isText && !url) return null;

  const editor = (control?: ReactNode): ReactNode => (
    <BlackOutEditor url={url as string} boxes={boxes} onChange={(boxes) => redact({ boxes })}>
      {control}
    </BlackOutEditor>
  );
  const exactText = <ExactText text={text || ""} />;
  const readableText = lines.some(({ shown }) => shown) && (
    <>
      <div className="sl-consent-note">{note}</div>
      <ConsentLines lines={lines} removed={removed} onChange={(removed) => redact({ removed })} />
      <details className="sl-consent-exact">
        <summary>{labels.consentExact}</summary>
        {exactText}
      </details>
    </>
  );

  return (
    <ConsentFrame request={request} onShare={share}>
      {isText
        ? readableText || exactText
        : editor(<Button onClick={() => setEnlarged(true)}>{labels.largerView}</Button>)}
      {boxes.length + removed.length > 0 && <AppContextNotice />}
      {/* Beside the answers, since the top of a tall card is out of view. */}
      <DoubtNotice doubt={doubt} />
      {enlarged && (
        <EditorDialog label={title} closeLabel={labels.close} onClose={() => setEnlarged(false)}>
          {editor()}
        </EditorDialog>
      )}
      {failed && (
        <div className="sl-capture-error" role="alert">
          {labels.blackOutFailed}
        </div>
      )}
    </ConsentFrame>
  );
}
