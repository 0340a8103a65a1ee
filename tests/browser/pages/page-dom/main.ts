import { problemReport } from "#client/page/diagnostics/problem-report";
import { recordProblems } from "#client/page/diagnostics/record-problems";
import { identify } from "#client/page/outline/describe-element";
import { highlight } from "#client/page/outline/highlight";
import { readOutline, takeOutline, usableElements } from "#client/page/outline/outline";
import { elementFor } from "#client/page/outline/references";
import { capture } from "#client/page/picture/capture";
import { pickTarget } from "#client/page/picture/picker";
import { beneath } from "#client/page/privacy/beneath";
import { hide } from "#client/page/privacy/hidden-places";
import { maskFinder } from "#client/page/privacy/masks";
import { watchSecrets } from "#client/page/privacy/watch-secrets";
import { buildDashboard } from "./dashboard.js";

/** The notes of one chat, which outlive a reload. */
const notes = {
  get: (name) => JSON.parse(sessionStorage.getItem(name)) ?? undefined,
  set: (name, value) => sessionStorage.setItem(name, JSON.stringify(value)),
};
const findMasks = () => maskFinder(undefined, notes)();

/** Takes a picture of the viewport. The function that it gives blacks out a box of it, in CSS pixels. */
async function startBlackOut() {
  const { view } = await capture({ findMasks });
  return ({ x, y, width, height }) => {
    const box = { x: x / innerWidth, y: y / innerHeight, width: width / innerWidth, height: height / innerHeight };
    hide(notes, beneath(view, [box]));
  };
}

/** Captures, and hands the decoded picture to the test as a PNG. */
export async function shoot(options) {
  const { blob, view: _, ...rest } = await capture({ ...options, findMasks: maskFinder(options?.mask, notes) });
  const bitmap = await createImageBitmap(blob);
  const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  const png = canvas.toDataURL().split(",")[1];
  return { ...rest, type: blob.type, size: blob.size, png };
}

Object.assign(window, {
  buildDashboard,
  capture,
  elementFor,
  highlight,
  pickTarget,
  findMasks,
  startBlackOut,
  problemReport: () =>
    problemReport(findMasks())
      .map(({ text }) => text)
      .join("\n"),
  readOutline,
  recordProblems,
  shoot,
  identify,
  takeOutline,
  usableElements,
  watchSecrets,
});
