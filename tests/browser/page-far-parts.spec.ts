import { expect } from "@playwright/test";
import fc from "fast-check";
import { colorAt, countPixels, decoded, isNear, setBody, shoot, test } from "#support/browser/page-layer";

const isRed = ([red, green, blue]) => red - Math.max(green, blue) > 50;

test("the outline has what is fixed in view from deep in a long page", async ({ page }) => {
  const rows = Array.from({ length: 3000 }, (_, at) => `<div><p>Row ${at}</p></div>`);
  rows[1500] = '<div><p>Row <b class="banner">Unsaved</b></p></div>';
  rows[2000] = '<div><p>Row <b style="position:fixed;top:0;right:0">Offline</b></p></div>';
  await setBody(page, `<style>.banner { position: fixed; bottom: 0; right: 0 }</style>${rows.join("")}`);
  expect(await page.evaluate(() => readOutline())).toMatch(/Unsaved.*Offline/s);
});

test("a picture has, masked, what is fixed in view from a shadow root that is far away", async ({ page }) => {
  const banner = `<div style="position:fixed;left:100px;top:100px;width:300px;height:90px;background:#00f">
    <b data-copilot-mask style="color:red">Secret</b></div>`;
  await setBody(
    page,
    `<p style="height:5000px">Top</p><div>End<template shadowrootmode="open"><slot></slot>${banner}</template></div>`,
  );
  const { image } = await shoot(page);
  const isBlue = (x, y) => isNear(colorAt(image, x, y), [0, 0, 255]);
  expect([isBlue(103, 186), isBlue(396, 103), isBlue(405, 150)]).toEqual([true, true, false]);
  expect(countPixels(image, isRed)).toBe(0);
});

test("a host's picture has no shadow of a masked text", async ({ page }) => {
  await setBody(page, '<p><b data-copilot-mask style="text-shadow:0 60px red">Secret</b></p>');
  const real = `data:image/png;base64,${(await page.screenshot()).toString("base64")}`;
  const { image } = decoded(await page.evaluate((real) => shoot({ capture: () => real }), real));
  expect(countPixels(image, isRed)).toBe(0);
});

test("masks keep up with any change of the page, also in shadow roots and frames that leave and come back", async ({
  page,
}) => {
  const edit = fc.tuple(fc.nat(8), fc.nat(40), fc.nat(40), fc.boolean());
  const runs = fc.sample(fc.array(edit, { minLength: 40, maxLength: 40 }), { seed: 28, numRuns: 60 });
  const { wrong, found } = await page.evaluate(async (runs) => {
    const CARD = "4242 4242 4242 4242";
    const result = { wrong: [], found: 0 };
    const secretsIn = (node) =>
      node.data === CARD || node.autocomplete === "cc-csc"
        ? [node]
        : [...node.childNodes, node.shadowRoot ?? node.contentDocument ?? []].flat().flatMap(secretsIn);
    for (const [run, edits] of runs.entries()) {
      document.body.replaceChildren();
      const [boxes, leaves] = [[document.body], [new Text("Plain")]];
      const put = (box, node) => {
        try {
          return box.appendChild(node);
        } catch {
          // It would be inside itself.
        }
      };
      for (const [step, [kind, one, other, waits]] of edits.entries()) {
        const [box, leaf] = [boxes[one % boxes.length], leaves[other % leaves.length]];
        const moved = boxes[other % boxes.length];
        if (kind === 0) boxes.push(put(box, document.createElement("div")));
        if (kind === 1) leaves.push(put(box, waits ? new Text(CARD) : document.createElement("input")));
        if (kind === 2 && leaf.localName) leaf.autocomplete = leaf.autocomplete ? "" : "cc-csc";
        if (kind === 2 && !leaf.localName) leaf.data = leaf.data === CARD ? " " : CARD;
        if (kind === 3 && box.localName === "div" && !box.isHost) {
          box.isHost = true;
          boxes.push(box.attachShadow({ mode: other % 4 ? "open" : "closed" }));
        }
        if (kind === 4 && box.localName === "div") box.remove();
        if (kind === 5 && moved.localName === "div") put(box, moved);
        if (kind === 6) put(box, leaf);
        if (kind === 7 && other < 8)
          boxes.push(put(box, document.createElement("iframe")).contentDocument?.body ?? box);
        if (waits) await Promise.resolve();
        if (step % 3 > 0) continue;
        const { roots, texts } = findMasks();
        const [masked, secrets] = [[...roots, ...texts], secretsIn(document.body)];
        if (masked.length !== secrets.length || !secrets.every((node) => masked.includes(node)))
          result.wrong.push([run, step]);
        result.found += secrets.length;
      }
    }
    return result;
  }, runs);
  expect(wrong).toEqual([]);
  expect(found).toBeGreaterThan(300);
});
