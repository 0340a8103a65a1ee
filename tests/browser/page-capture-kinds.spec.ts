import { expect } from "@playwright/test";
import { CELL, gridOf, KINDS, useControls } from "#support/browser/page-kinds";
import {
  colorAt,
  countPixels,
  inkDifference,
  isNear,
  PLAIN_TEXT,
  realScreenshot,
  setBody,
  shoot,
  test,
} from "#support/browser/page-layer";
import { listen } from "#support/browser/site";
import { wedgeFont } from "./pages/page-dom/wedge-font.js";

test.use(PLAIN_TEXT);

test("each kind of thing that pages hold looks as it does on screen", async ({ page }) => {
  const kinds = Object.entries(KINDS);
  for (let first = 0; first < kinds.length; first += CELL.perPage) {
    const shown = kinds.slice(first, first + CELL.perPage);
    await setBody(page, gridOf(shown.map(([, html]) => html)));
    await page.evaluate(useControls);
    const [real, { image, notes }] = [await realScreenshot(page), await shoot(page)];
    expect.soft(notes).toEqual([]);
    for (const [at, [name]] of shown.entries()) {
      const cell = { ...CELL, x: (at % CELL.columns) * CELL.width, y: Math.floor(at / CELL.columns) * CELL.height };
      expect.soft(inkDifference(image, real, cell), name).toBeLessThan(0.08);
    }
  }
});

test("text keeps its font, however that was loaded, or the model is told", async ({ page }) => {
  const font = Buffer.from(wedgeFont().split(",")[1], "base64");
  const other = await listen(({ url }) =>
    url.endsWith(".css")
      ? new Response("@font-face{font-family:Wedge;src:url(/a.ttf)}", {
          headers: { "content-type": "text/css", "access-control-allow-origin": "*" },
        })
      : new Response(font, { headers: { "access-control-allow-origin": "*" } }),
  );
  const ways = {
    "a face with an address": async (url) =>
      document.fonts.add(await new FontFace("Wedge", `url(${url}/b.ttf)`).load()),
    "a face from fetched bytes": async (url) =>
      document.fonts.add(await new FontFace("Wedge", await (await fetch(`${url}/c.ttf?v=2`)).arrayBuffer()).load()),
    "a style sheet of another origin": (url) =>
      new Promise((onload) =>
        document.head.append(
          Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${url}/a.css`, onload }),
        ),
      ),
    "a constructed style sheet": async (url) =>
      document.adoptedStyleSheets.push(
        await new CSSStyleSheet().replace(`@font-face{font-family:Wedge;src:url(${url}/d.ttf)}`),
      ),
  };
  async function load(way, argument) {
    await page.reload();
    await page.evaluate(way, argument);
    await setBody(page, '<p style="font:40px Wedge">HEADING</p>');
    await page.evaluate(() => document.fonts.load("40px Wedge", "H"));
    return shoot(page);
  }
  for (const [name, way] of Object.entries(ways)) {
    const { image, notes } = await load(way, other.url);
    expect.soft(notes, name).toEqual([]);
    expect.soft(inkDifference(image, await realScreenshot(page), { x: 0, y: 0, ...CELL }), name).toBeLessThan(0.02);
  }
  other.close();
  const fromNowhere = async (bytes) => document.fonts.add(await new FontFace("Wedge", new Uint8Array(bytes)).load());
  expect((await load(fromNowhere, [...font])).notes.join()).toContain("another font");
});

test("the model is told of closed shadow roots and of a canvas that cannot be read back", async ({ page }) => {
  const notesOn = async (html, script) => {
    await setBody(page, `Page ${html}`);
    if (script) await page.evaluate(script);
    return (await shoot(page)).notes.join();
  };
  const closed = '<template shadowrootmode="closed"><p>Inside</p></template>';
  expect(await notesOn(`<div>${closed}</div>`)).toContain("closed shadow root");
  const define = () => customElements.define("x-chart", class extends HTMLElement {});
  expect(await notesOn(`<x-chart style="display:flex">${closed}<b>Unslotted</b></x-chart>`, define)).toContain(
    "closed shadow root",
  );
  expect(
    await notesOn(
      '<div style="height:50px"></div><div style="padding:20px"></div><app-gap style="display:block;height:9px"></app-gap>',
    ),
  ).toBe("");
  expect(await notesOn("<canvas></canvas>")).toContain("WebGL");
});

test("a picture that travels without its notes has them in a strip below it", async ({ page }) => {
  await setBody(page, "Page");
  expect(await shoot(page, { captioned: true })).toMatchObject({ height: 800 });
  await setBody(page, "<div>Page</div><canvas></canvas>");
  const { image } = await shoot(page, { captioned: true, region: { x: 0, y: 0, width: 200, height: 100 } });
  const strip = { data: image.data.subarray(4 * image.width * 200) };
  expect(image.height).toBeGreaterThan(230);
  expect(countPixels(strip, (color) => isNear(color, [255, 255, 255], 80))).toBeGreaterThan(200);
});

test("an animated WebGL canvas is drawn", async ({ page }) => {
  await setBody(page, "<canvas></canvas>");
  await page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl", { alpha: false });
    (function draw() {
      gl.clearColor(0, 0, 1, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      requestAnimationFrame(draw);
    })();
  });
  const real = await realScreenshot(page);
  const { image, notes } = await shoot(page);
  expect(notes).toEqual([]);
  expect([colorAt(image, 100, 50), colorAt(real, 100, 50)].map((color) => isNear(color, [0, 0, 255]))).toEqual([
    true,
    true,
  ]);
});
