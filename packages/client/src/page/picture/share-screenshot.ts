import { newId } from "#core/ids";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { elementFor } from "../outline/references.js";
import { pageAccess } from "../privacy/page-access.js";
import { BLACKED_OUT } from "../privacy/question.js";
import type { SharingOptions } from "../privacy/share.js";
import { fileNameOf } from "./canvas.js";
import { type CaptureOptions, capture } from "./capture.js";

/** Both native output and an attachment, so that any vision model gets the picture, and gets it once. */
export interface ScreenshotResult {
  success: true;
  addAsUserMessage: true;
  message: string;
  data: { attachment: { type: "image"; data: ArrayBuffer; mimeType: string; id: string; name: string } };
}

export async function shareScreenshot(
  { ref, fullPage }: { ref?: string | null; fullPage?: boolean | null },
  context: ClientToolContext,
  options: SharingOptions & CaptureOptions,
): Promise<ScreenshotResult> {
  const { findMasks, sharePicture } = pageAccess(context, options);
  const element = ref ? elementFor(ref) : undefined;
  const screenshot = await capture({
    ...options,
    element,
    fullPage: Boolean(fullPage),
    findMasks,
    signal: context.signal,
  });
  const shared = await sharePicture(screenshot);
  const { blob, width, height, notes } = screenshot;
  if (shared !== blob) notes.push(BLACKED_OUT);
  const id = `file_${newId().slice(0, 10)}`;
  const data = await shared.arrayBuffer();
  return {
    success: true,
    addAsUserMessage: true,
    message: [`Screenshot, ${width}×${height} pixels (attachment id ${id}).`, ...notes].join(" "),
    data: { attachment: { type: "image", data, mimeType: shared.type, id, name: fileNameOf(shared) } },
  };
}
