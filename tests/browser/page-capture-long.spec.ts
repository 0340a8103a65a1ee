import { expect } from "@playwright/test";
import {
  colorAt,
  difference,
  GREY,
  inkDifference,
  isNear,
  PLAIN_TEXT,
  realScreenshot,
  setBody,
  shoot,
  test,
} from "#support/browser/page-layer";
import { wedgeFont } from "./pages/page-dom/wedge-font.js";

// Most of a long page is passed over. Nothing in view may go with it, and no secret may be missed there.
test.use(PLAIN_TEXT);

const NAVY = [0, 0, 128];
const GRID = "display:grid;grid-template-columns:repeat(auto-fill,minmax(280px,1fr));gap:13.3px 20px";
const WRAP = "display:flex;flex-wrap:wrap;gap:11px";

function tiles(count: number, styleOf: (at: number) => string = () => "height:90px"): string {
  const tile = (at: number): string => `<div style="background:hsl(${at * 47} 80% 70%);${styleOf(at)}">${at}</div>`;
  return Array.from({ length: count }, (_, at) => tile(at)).join("");
}

function box(style: string, content: string): string {
  return `<div style="${style}">${content}</div>`;
}

/** A box of 600 tiles of one size, of which some have a style of their own. */
function tilesWith(style: string, own: Record<number, string>): string {
  return box(
    style,
    tiles(600, (at) => `min-width:280px;min-height:90px;${own[at] ?? ""}`),
  );
}

const uneven = (at: number): string => `height:${60.3 + ((at * 7) % 5) * 15}px`;

const TILINGS = {
  "a grid of uneven tiles with margins": box(
    GRID,
    tiles(600, (at) => `${uneven(at)};margin:7px 3px 4px`),
  ),
  "a grid of centred tiles, from right to left": box(`${GRID};align-items:center;direction:rtl`, tiles(600, uneven)),
  "a grid of one column": box("display:grid;gap:9px", tiles(200, uneven)),
  "a grid whose rows are taller than its tiles": box(`${GRID};grid-auto-rows:130px`, tiles(600)),
  "a grid with wide and tall tiles": tilesWith(GRID, {
    0: "grid-column:1/-1",
    41: "grid-column:span 2",
    82: "grid-row:span 3",
    123: "grid-row:span 2;align-self:start",
  }),
  "a dense grid with tiles placed by hand": tilesWith(`${GRID};grid-auto-flow:dense`, {
    30: "order:-1",
    598: "grid-area:20/1/21/-1",
    599: "grid-area:30/2",
  }),
  "a grid beside a sidebar": tilesWith(GRID, { 0: "grid-row:1/150" }),
  "a grid of subgrids": box(
    GRID,
    tiles(600, () => "display:grid;grid-template-rows:subgrid;grid-row:span 2;min-height:90px"),
  ),
  "a grid in a panel": `<div id="panel" style="${GRID};height:700px;padding:20px;overflow:auto">${tiles(600)}</div>`,
  "wrapping tiles of many sizes": box(
    WRAP,
    tiles(600, (at) => `${uneven(at)};width:${200 + (at % 7) * 40}px;margin:5px`),
  ),
  "wrapping tiles with odd margins": tilesWith(WRAP, { 40: "margin-top:30px", 81: "margin:25px 0", 120: "width:100%" }),
};

for (const [name, html] of Object.entries(TILINGS)) {
  test(`matches the browser far down ${name}`, async ({ page }) => {
    await setBody(page, html);
    await page.evaluate(() => (document.querySelector("#panel") ?? window).scrollTo(0, 9000));
    expect(difference((await shoot(page)).image, await realScreenshot(page))).toBeLessThan(0.01);
  });
}

const NAVY_BOX = "width:300px;height:300px;background:navy;z-index:1";
const FIXED = box(`position:fixed;top:200px;left:0;${NAVY_BOX}`, "");

/** Each lies in view when its tile, about 4,000 pixels down, is scrolled far away. */
const STRAYS = {
  fixed: box("", FIXED),
  absolute: box(`position:absolute;top:9200px;left:0;${NAVY_BOX}`, ""),
  shifted: box(`position:relative;top:5200px;${NAVY_BOX}`, ""),
  transformed: box(`translate:0 5200px;${NAVY_BOX}`, ""),
  overflowing: box(`position:relative;${NAVY_BOX};height:6000px`, ""),
};

for (const [name, style] of Object.entries({ grid: GRID, "wrapping box": WRAP })) {
  test(`draws what a far tile of a ${name} holds in view`, async ({ page }) => {
    const others = (count: number): string => tiles(count, () => "width:300px;height:90px");
    for (const [kind, stray] of Object.entries(STRAYS)) {
      await setBody(page, box(style, others(156) + box("width:300px;height:90px", stray) + others(440)));
      await page.evaluate(() => scrollTo(0, 9000));
      const [{ image }, real] = [await shoot(page), await realScreenshot(page)];
      expect(colorAt(real, 150, 400), kind).toEqual(NAVY);
      expect.soft(difference(image, real), kind).toBeLessThan(0.01);
    }
  });
}

test("masks what a far tile holds in view, and a repeat of a secret that is far away", async ({ page }) => {
  const far = `<div><input type="password" value="hunter-22"></div><div data-copilot-mask>账户 4471-09</div>
    <div data-copilot-mask>${FIXED}</div>`;
  const repeats = box("position:fixed;top:0;left:0", "<div>hunter-22 is it</div><div>Is 账户 4471-09</div>");
  await setBody(page, box(GRID, tiles(100) + far + tiles(500)) + repeats);
  await page.evaluate(() => scrollTo(0, 9000));
  const { image } = await shoot(page);
  for (const [x, y] of [
    [40, 15],
    [40, 45],
    [150, 400],
  ]) {
    expect(isNear(colorAt(image, x, y), GREY), `${x},${y}`).toBe(true);
  }
  expect(await page.evaluate(() => readOutline())).not.toMatch(/hunter|4471/);
});

test("embeds each part of a font that shows, wherever its letters are", async ({ page }) => {
  // Each letter has a face of its own, as in a font that is split by script.
  const faces = [..."ABCDEF"].map(
    (letter) =>
      `@font-face{font-family:Wedge;font-weight:700;src:url(${wedgeFont()});unicode-range:U+${letter.charCodeAt(0).toString(16)}}`,
  );
  const places = [
    "A",
    "<p></p>",
    '<div><template shadowrootmode="open"><slot></slot></template>C</div>',
    '<svg width="190" height="100"><text y="80">D</text></svg>',
    "<select><option>E</option></select>",
    '<input value="F">',
  ];
  const rules = 'p::after{content:"B"} p,select,input{all:unset;width:150px} body>div{font:700 80px/100px Wedge}';
  const cells = places.map((place, at) => box(`position:absolute;left:${200 * at + 10}px;top:10px`, place));
  await setBody(page, `<style>${faces.join("")}${rules}</style>${cells.join("")}`);
  await page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load())));
  const [{ image, notes }, real] = [await shoot(page), await realScreenshot(page)];
  expect(notes).toEqual([]);
  for (const [at, place] of places.entries()) {
    expect.soft(inkDifference(image, real, { x: 200 * at, y: 0, width: 200, height: 130 }), place).toBeLessThan(0.05);
  }
  expect(await page.locator("[data-sightline]").count()).toBe(0);
});

test("styles no more of a long grid than twice what it does of a short one, and measures it once", async ({ page }) => {
  async function countCalls(count: number): Promise<{ styles: number; boxes: number }> {
    const font = `<style>@font-face{font-family:Wedge;src:url(${wedgeFont()})}</style>`;
    await page.reload();
    await setBody(page, font + box(GRID, box("", "<p><b>Title</b> and <i>text</i></p>".repeat(3)).repeat(count / 10)));
    return page.evaluate(async () => {
      scrollTo(0, document.body.scrollHeight / 2);
      const calls = { styles: 0, boxes: 0 };
      const [styleOf, boxOf] = [window.getComputedStyle, Element.prototype.getBoundingClientRect];
      window.getComputedStyle = (...given) => ++calls.styles && styleOf(...given);
      Element.prototype.getBoundingClientRect = function () {
        return ++calls.boxes && boxOf.call(this);
      };
      await capture();
      return calls;
    });
  }
  const [short, long] = [await countCalls(5000), await countCalls(50_000)];
  expect(long.styles).toBeLessThan(2 * short.styles);
  expect(long.boxes - short.boxes).toBeLessThan(1.5 * 45_000);
});
