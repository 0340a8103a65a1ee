// The pictures that the person takes from the composer: taking one, and blacking it out before it is sent.

import { type ReactNode, useEffect, useState } from "react";
import type { Box, Copilot } from "#client/internal";
import { fileNameOf } from "#client/page/picture/canvas";
import { type CaptureOptions, type CaptureTarget, capture } from "#client/page/picture/capture";
import { beneath, type View } from "#client/page/privacy/beneath";
import { blackOut } from "#client/page/privacy/black-out";
import { doubtIn, noteHiddenHere } from "#client/page/privacy/doubt";
import { hide, hideUnknown } from "#client/page/privacy/hidden-places";
import { maskFinder } from "#client/page/privacy/masks";
import { BLACKED_OUT_FILE, type Doubt } from "#client/page/privacy/question";
import { keepCapture, viewOfCapture } from "#client/page/privacy/waiting-captures";
import { CopilotError } from "#core/errors";
import type { FilePart } from "#core/messages";
import { useLabels } from "../components/labels/labels.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { BlackOutEditor, EditorDialog, urlOf } from "./consent/black-out-editor.js";
import { pageConsentLabels } from "./consent/labels.js";
import { AppContextNotice, DoubtNotice } from "./consent/notices.js";
import { pageLabels } from "./labels.js";

export { pickTarget } from "#client/page/picture/picker";

/** Puts a file in the composer. It is given a promise, so that a message sent meanwhile waits for the picture. */
export type Deliver = (file: Promise<File>) => Promise<unknown>;

/** Attaches a picture that shows `view`. */
async function attach(
  engine: Copilot,
  deliver: Deliver,
  picture: Promise<{ blob: Blob; view?: View }>,
  prefix = "",
): Promise<string | undefined> {
  const before = engine.store.getState().attachments.map(({ id }) => id);
  // A message that waits for the picture takes it out of the composer before `deliver` resolves.
  const seen = new Set<FilePart>();
  const stopWatching = engine.store.subscribe(({ attachments }) => {
    for (const part of attachments) seen.add(part);
  });
  const file = picture.then(({ blob }) => new File([blob], prefix + fileNameOf(blob), { type: blob.type }));
  const [{ name }, { view }] = await Promise.all([file, picture, deliver(file)]).finally(stopWatching);
  const id = [...seen].find((part) => part.name === name && !before.includes(part.id))?.id;
  if (id && view) keepCapture(engine.notes, id, view, before);
  return id;
}

/** Resolves with the reason, if something that the person hid earlier may show. */
export async function attachCapture(
  engine: Copilot,
  deliver: Deliver,
  request: CaptureOptions & CaptureTarget,
): Promise<Doubt | undefined> {
  const { notes } = engine;
  const findMasks = maskFinder(request.mask, notes);
  const doubt = doubtIn(findMasks(), { notes, messages: engine.store.getState().messages });
  const screenshot = capture({ ...request, findMasks, captioned: true });
  // A waiting message would take it along before the person has checked it.
  if (doubt) await screenshot;
  await attach(engine, deliver, screenshot);
  return doubt;
}

interface CaptureEditorProps {
  captures: FilePart[];
  deliver: Deliver;
  doubt?: Doubt;
  onClose: (error?: CopilotError) => void;
}

/** However it is closed, the boxes are applied. */
export function CaptureEditor({ captures, deliver, doubt, onClose }: CaptureEditorProps): ReactNode {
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
    const { notes } = engine;
    // The originals go first, so that no failure leaves one to be sent.
    const rests = marked.map(({ id, blob, boxes }) => {
      engine.detach(id);
      const view = viewOfCapture(notes, id);
      const hidden = view ? beneath(view, boxes) : [];
      if (view) hide(notes, hidden);
      else hideUnknown(notes);
      const sights = view?.sights.filter(({ sighting }) => !hidden.includes(sighting)) ?? [];
      return { blob, boxes, view: view && { ...view, sights } };
    });
    try {
      for (const { blob, boxes, view } of rests) {
        const picture = blackOut(blob, boxes).then((blob) => ({ blob, view }));
        const id = await attach(engine, deliver, picture, BLACKED_OUT_FILE);
        if (id) noteHiddenHere(notes, id);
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
      <DoubtNotice doubt={doubt} />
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
      {pictures.some(({ boxes }) => boxes.length > 0) && <AppContextNotice />}
    </EditorDialog>
  );
}
