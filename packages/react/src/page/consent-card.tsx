import { type MouseEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import type { ConsentRequest } from "#client/internal";
import type { Box } from "#client/page/dom/box";
import { blackOut } from "#client/page/privacy/black-out";
import { toBase64 } from "#core/base64";
import { Button } from "../components/button.js";
import { focusComposer } from "../components/keys.js";
import { useLabels } from "../components/labels.js";
import { BlackOutEditor } from "./black-out-editor.js";

/** A data URL, because capture already needs `img-src data:`. */
function usePictureUrl(content: Blob | string): string | undefined {
  const [shown, setShown] = useState<{ content: Blob; url: string }>();
  useEffect(() => {
    if (typeof content === "string") return;
    void content
      .arrayBuffer()
      .then((bytes) => setShown({ content, url: `data:${content.type};base64,${toBase64(bytes)}` }));
  }, [content]);
  return shown?.content === content ? shown.url : undefined;
}

/** Shows exactly what a tool is about to share, and takes the person's answer. Give it `key={request.id}`. */
export function ConsentCard({ request: { content, answer } }: { request: ConsentRequest }): ReactNode {
  const labels = useLabels();
  const titleId = useId();
  const url = usePictureUrl(content);
  const dialog = useRef<HTMLDialogElement>(null);
  const [boxes, setBoxes] = useState<Box[]>([]);
  const [enlarged, setEnlarged] = useState(false);
  const [failed, setFailed] = useState(false);
  const isText = typeof content === "string";
  useEffect(() => {
    if (enlarged) dialog.current?.showModal();
  }, [enlarged]);

  // The card is about to go, and the focus with it.
  const reply = (action: () => unknown) => (event: MouseEvent) => {
    focusComposer(event.currentTarget);
    action();
  };

  async function share(): Promise<void> {
    try {
      answer({ share: true, content: isText || boxes.length === 0 ? content : await blackOut(content, boxes) });
    } catch {
      setFailed(true);
    }
  }

  // Nobody can agree to a picture that is not there yet.
  if (!isText && !url) return null;

  const editor = (control: ReactNode): ReactNode => (
    <>
      <BlackOutEditor url={url as string} boxes={boxes} onAdd={(box) => setBoxes([...boxes, box])} />
      <div className="sl-editor-bar">
        <span className="sl-editor-status" role="status">
          {boxes.length > 0 ? labels.blackedOut(boxes.length) : labels.blackOutHint}
        </span>
        {boxes.length > 0 && <Button onClick={() => setBoxes(boxes.slice(0, -1))}>{labels.undo}</Button>}
        {control}
      </div>
    </>
  );

  return (
    <section className="sl-consent" aria-labelledby={titleId}>
      <div className="sl-consent-title" id={titleId}>
        {isText ? labels.consentText : labels.consentPicture}
      </div>
      {isText ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <pre className="sl-consent-text" dir="ltr" tabIndex={0}>
          {content}
        </pre>
      ) : (
        editor(<Button onClick={() => setEnlarged(true)}>{labels.largerView}</Button>)
      )}
      {enlarged && (
        <dialog
          className="sl-consent-large"
          ref={dialog}
          aria-labelledby={titleId}
          onClose={(event) => {
            event.stopPropagation();
            setEnlarged(false);
          }}
          onCancel={(event) => event.stopPropagation()}
          onKeyDown={(event) => event.stopPropagation()}
        >
          {editor(<Button onClick={() => dialog.current?.close()}>{labels.close}</Button>)}
        </dialog>
      )}
      {failed && (
        <div className="sl-capture-error" role="alert">
          {labels.blackOutFailed}
        </div>
      )}
      <div className="sl-buttons sl-consent-answers">
        {/* Later pictures would go out without the boxes that the person has just asked for. */}
        <Button disabled={boxes.length > 0} onClick={reply(() => answer({ share: true, forThisChat: true }))}>
          {labels.allowForChat}
        </Button>
        <div className="sl-buttons">
          <Button onClick={reply(() => answer({ share: false }))}>{labels.dontShare}</Button>
          <Button className="sl-primary" onClick={reply(share)}>
            {labels.share}
          </Button>
        </div>
      </div>
    </section>
  );
}
