import { expect } from "@playwright/test";
import { difference, realScreenshot, setBody, shoot, test } from "#support/browser/page-layer";

// Layouts in which a small error in what is scrolled away moves everything that is in view.
const times = (count, html) => Array.from({ length: count }, (_, at) => html(`hsl(${at * 47} 80% 50%)`, at)).join("");
const tiles = (count, style) => times(count, (color, at) => `<div style="background:${color};${style}">${at}</div>`);
const panel = (style, content) => `<div class="panel" style="height:600px;overflow:auto;${style}">${content}</div>`;

const DRAWING =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 5"><circle cx="3" cy="2" r="2" fill="navy"/></svg>';

const LAYOUTS = {
  "rows of fractional height": tiles(300, "height:33.4px"),
  "collapsing margins": times(
    60,
    (color) => `<section><h2 style="background:${color}">Title</h2><p>Text</p></section>`,
  ),
  "inline blocks before a wide margin": `<button>A</button> <button>B</button>${tiles(5, "margin-top:700px;height:400px")}`,
  "inline blocks that wrap": tiles(200, "display:inline-block;width:300px;height:80px;margin:10px"),
  "text between blocks": times(60, (color) => `Loose text<div style="height:50px;background:${color}"></div>`),
  "the default margins of a body, a heading and code": `<style>body{margin:8px!important}</style>
    <h1 style="background:navy">Title</h1><pre style="height:200px;background:gold"></pre>${tiles(5, "height:50px")}`,
  "an SVG document in an object": `<object width="600" height="500" data="/drawing.svg"></object>`,
  "a long list that holds a fixed menu far below": `<h1>Title</h1>${tiles(200, "margin:9px")}
    <div><div style="position:fixed;inset:200px;background:navy"></div>Row</div>${tiles(200, "margin:9px")}`,
  floats: tiles(200, "float:left;width:300px;height:80px;margin:10px"),
  "a grid": `<div style="display:grid;grid-template-columns:1fr 2fr;gap:10px">${tiles(200, "height:60px")}</div>`,
  "a scrolled flex column": panel("display:flex;flex-direction:column;gap:20px", tiles(80, "flex:none;height:50px")),
  "a scrolled flex row": panel("display:flex;gap:20px", tiles(40, "flex:none;width:200px")),
  "a scrolled grid": panel(
    "display:grid;grid-template-columns:1fr 1fr 1fr;gap:20px;padding:30px",
    tiles(150, "height:80px"),
  ),
  "a virtual list": panel(
    "position:relative",
    `<div style="height:9000px"></div>${times(20, (color, at) => `<div style="position:absolute;top:${1400 + at * 50}px;width:100%;height:40px;background:${color}"></div>`)}`,
  ),
  "an app shell": `<div style="position:fixed;inset:0;display:flex"><nav style="width:200px;background:navy"></nav>
    ${panel("flex:1;height:auto;padding:20px", tiles(80, "height:50px;margin:12px"))}</div>`,
  "a sticky heading scrolled out of its panel": `${tiles(1, "height:150px")}${panel(
    "",
    times(
      10,
      (color) =>
        `<section style="height:480px"><h2 style="position:sticky;top:0;height:100px;margin:0;background:${color}">Day</h2></section>`,
    ),
  )}`,
  "a fixed bar inside a stacking context": `<div style="position:relative;z-index:1"><div style="position:fixed;inset:0 0 auto;height:300px;z-index:99;background:navy"></div></div>
    <div style="position:fixed;inset:100px 300px;z-index:2;background:gold"></div>`,
  "a sticky heading in a centred dialog": `<div style="position:fixed;z-index:50;top:50%;left:50%;width:700px;translate:-50% -50%;background:#ddd">
    ${panel("", `<h2 style="position:sticky;z-index:1;top:0;height:150px;margin:0;background:navy"></h2>${tiles(60, "height:50px")}`)}</div>`,
  "a sticky heading in a moved panel": `<div style="margin:40px;transform:translate(100px,50px)">
    ${panel("", `<h2 style="position:sticky;top:0;height:150px;margin:0;background:navy"></h2>${tiles(60, "height:50px")}`)}</div>`,
  "positioned boxes on a page that made room for a sidebar": `<style>html{margin:32px 0 0 400px!important}</style>${tiles(3, "height:50px")}
    <div style="position:absolute;inset:200px auto auto 300px;width:300px;height:200px;background:navy"></div>
    <div style="position:absolute;inset:450px 0 auto;height:100px;background:gold"></div>
    <div style="position:fixed;inset:auto 0 0;height:150px;background:teal"></div>`,
  "a fixed menu inside a faded parent": `${tiles(1, "height:50px")}<div style="opacity:0"><div style="position:fixed;inset:100px;background:navy"></div></div>`,
  "a fixed bar on a scrolled, isolated page": `<div style="isolation:isolate">${tiles(60, "height:50px")}<div style="position:fixed;inset:auto 0 0;height:200px;background:navy"></div></div>`,
};

for (const [name, html] of Object.entries(LAYOUTS)) {
  test(`matches the browser on ${name}`, async ({ page }) => {
    await page.route("**/drawing.svg", (route) => route.fulfill({ contentType: "image/svg+xml", body: DRAWING }));
    await setBody(page, html);
    await page.evaluate(() => (document.querySelector(".panel") ?? window).scrollTo(1500, 1500));
    const [{ image }, real] = [await shoot(page), await realScreenshot(page)];
    // Lossy encoding alone changes up to 2% of a page of saturated stripes.
    expect(difference(image, real)).toBeLessThan(0.03);
  });
}

test("a modal dialog and its backdrop are whole on a page that is shorter than they are", async ({ page }) => {
  await setBody(
    page,
    `<style>::backdrop{background:teal}</style>Short<dialog>${tiles(5, "width:700px;height:90px")}</dialog>`,
  );
  await page.evaluate(() => document.querySelector("dialog").showModal());
  expect(difference((await shoot(page)).image, await realScreenshot(page))).toBeLessThan(0.03);
});

test("rows far from the view are folded away without moving the rest", async ({ page }) => {
  const row = (color, at) => `<tr><td style="background:${color};width:900px">${at}</td></tr>`;
  for (const html of [
    `<h1>Title</h1>${tiles(900, "margin:9px 0 13px;height:33.4px")}`,
    `<table>${times(900, row)}</table>`,
    `<table style="border-collapse:collapse" border="1">${times(900, row)}</table>`,
    panel("display:flex;flex-direction:column;gap:7px", tiles(900, "flex:none;margin:4px")),
    times(300, (color) => `<h2 style="background:${color}">Title</h2><p>Text</p>`),
  ]) {
    await setBody(page, html);
    await page.evaluate(() => (document.querySelector(".panel") ?? window).scrollTo(0, 15_000));
    const [{ image }, real] = [await shoot(page), await realScreenshot(page)];
    expect.soft(difference(image, real), html.slice(0, 80)).toBeLessThan(0.03);
  }
});
