// The pictures that the person takes from the composer: taking one, and blacking it out before it is sent.

import { type ReactNode, useEffect, useState } from "react";
import type { Box, Copilot } from "#client/internal";
import { fileNameOf } from "#client/page/picture/canvas";
import { type CaptureOptions, type CaptureTarget, capture, type Screenshot } from "#client/page/picture/capture";
import { blackOut } from "#client/page/privacy/black-out";
import { hide, hideUnknown } from "#client/page/privacy/hidden-places";
import { maskFinder } from "#client/page/privacy/masks";
import { CopilotError } from "#core/errors";
import type { FilePart } from "#core/messages";
import { useLabels } from "../components/labels/labels.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { BlackOutEditor, EditorDialog, urlOf } from "./consent/black-out-editor.js";
import { pageConsentLabels } from "./consent/labels.js";
import { pageLabels } from "./labels.js";

export { pickTarget } from "#client/page/picture/picker";

/** Puts a file in the composer. It is given a promise, so that a message sent meanwhile waits for the picture. */
export type Deliver = (file: Promise<File>) => Promise<unknown>;

/** What each capture in the composer shows, by attachment id. A reload keeps the picture and loses this. */
const origins = new Map<string | undefined, Screenshot["beneath"]>();

async function attach(engine: Copilot, deliver: Deliver, picture: Promise<Blob>): Promise<FilePart | undefined> {
  const held = (): readonly FilePart[] => engine.store.getState().attachments;
  const before = held().map(({ id }) => id);
  for (const id of origins.keys()) if (!before.includes(id)) origins.delete(id);
  const file = picture.then((blob) => new File([blob], fileNameOf(blob), { type: blob.type }));
  const [{ name }] = await Promise.all([file, deliver(file)]);
  return held().find((part) => part.name === name && !before.includes(part.id));
}

/** Resolves with whether something that the person hid earlier could not be found, and so may show. */
export async function attachCapture(
  engine: Copilot,
  deliver: Deliver,
  request: CaptureOptions & CaptureTarget,
): Promise<boolean> {
  const findMasks = maskFinder(request.mask, engine.notes);
  const hasLostMask = findMasks().lost.length > 0;
  const screenshot = capture({ ...request, findMasks, captioned: true });
  const picture = screenshot.then(({ blob }) => blob);
  // A waiting message would take it along before the person has checked it.
  if (hasLostMask) await picture;
  const attached = await attach(engine, deliver, picture);
  if (attached) origins.set(attached.id, (await screenshot).beneath);
  return hasLostMask;
}

interface CaptureEditorProps {
  captures: FilePart[];
  deliver: Deliver;
  hasLostMask: boolean;
  onClose: (error?: CopilotError) => void;
}

/** However it is closed, the boxes are applied. */
export function CaptureEditor({ captures, deliver, hasLostMask, onClose }: CaptureEditorProps): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(pageConsentLabels);
  const title = useLabels(pageLabels).blackOut;
  const [files] = useState(captures);
  const [pictures, setPictures] = useState<{ id: string; blob: Blob; url: string; boxes: Box[] }[]>();
  useEffect(() => {
    const loading = files.map(async (file) => {
      const blob = await engine.loadFile(file);
      return blob && file.id ? [{ id: file.id, blob, url: await urlOf(blob), boxes: [] }] : [];
    });
    void Promise.all(loading).then((loaded) => setPictures(loaded.flat()));
  }, [engine, files]);
  if (!pictures) return null;

  async function apply(marked: NonNullable<typeof pictures>): Promise<void> {
    const beneaths = marked.map(({ id }) => origins.get(id));
    // The originals go first, so that no failure leaves one to be sent.
    for (const [at, { id, boxes }] of marked.entries()) {
      engine.detach(id);
      const beneath = beneaths[at];
      if (beneath) hide(engine.notes, beneath(boxes));
      else hideUnknown(engine.notes);
    }
    try {
      for (const [at, { blob, boxes }] of marked.entries()) {
        const attached = await attach(engine, deliver, blackOut(blob, boxes));
        const beneath = beneaths[at];
        if (attached && beneath) origins.set(attached.id, beneath);
      }
      onClose();
    } catch (cause) {
      onClose(new CopilotError("capture_failed", labels.blackOutFailed, { cause }));
    }
  }

  return (
    <EditorDialog
      label={title}
      closeLabel={labels.blackOutDone}
      onClose={() => apply(pictures.filter(({ boxes }) => boxes.length > 0))}
    >
      {hasLostMask && <div className="sl-consent-warning">{labels.lostMask}</div>}
      {pictures.map((picture) => (
        <BlackOutEditor
          key={picture.id}
          url={picture.url}
          boxes={picture.boxes}
          onChange={(boxes) =>
            setPictures(pictures.map((other) => (other === picture ? { ...picture, boxes } : other)))
          }
        />
      ))}
    </EditorDialog>
  );
}
