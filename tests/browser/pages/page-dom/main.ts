import { problemReport } from "#client/page/diagnostics/problem-report";
import { recordProblems } from "#client/page/diagnostics/record-problems";
import { highlight } from "#client/page/outline/highlight";
import { readOutline } from "#client/page/outline/outline";
import { elementFor } from "#client/page/outline/references";
import { capture } from "#client/page/picture/capture";
import { pickTarget } from "#client/page/picture/picker";
import { watchSecrets } from "#client/page/privacy/watch-secrets";
import { toBase64 } from "#core/base64";
import { buildDashboard } from "./dashboard.js";

/** Captures, and hands the decoded picture to the test as a PNG. */
async function shoot(options) {
  const { blob, ...rest } = await capture(options);
  const bitmap = await createImageBitmap(blob);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  const png = toBase64(await (await canvas.convertToBlob()).arrayBuffer());
  return { ...rest, type: blob.type, size: blob.size, png };
}

Object.assign(window, {
  buildDashboard,
  capture,
  elementFor,
  highlight,
  pickTarget,
  problemReport,
  readOutline,
  recordProblems,
  shoot,
  watchSecrets,
});
