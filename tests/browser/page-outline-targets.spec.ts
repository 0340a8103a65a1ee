import { expect } from "@playwright/test";
import { setBody, test } from "#support/browser/page-layer";

/** The outline without its header and references. Each name in it must also find its element. */
async function outlineOf(page, html) {
  if (html) await setBody(page, html);
  const { text, unfound } = await page.evaluate(() => {
    const text = readOutline();
    const masks = findMasks();
    const usable = usableElements(masks);
    const targets = text.matchAll(/\[(\w+)\] (clickable|canvas|cell|gridcell|listbox|button|radio) ("[^"]*")/g);
    const unfound = [...targets].filter(([, reference, , quoted]) => {
      const [element, name] = [elementFor(reference), JSON.parse(quoted)];
      return (
        identify(element, masks).name !== name || !usable.some((one) => one.element === element && one.name === name)
      );
    });
    return { text, unfound: unfound.map(([line]) => line) };
  });
  expect(unfound).toEqual([]);
  return text
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/\[\w+\d\] /g, ""));
}

const idsNamed = (page, name) =>
  page.evaluate(
    (name) => usableElements(findMasks()).flatMap((one) => (one.name === name ? one.element.id : [])),
    name,
  );

const BOX = "display:inline-block;width:20px;height:20px";
const HAND = "<style>.hand { cursor: pointer }</style>";

test("the parts of a box with one cursor are targets, unless it is a row, a label or an icon", async ({ page }) => {
  const row = (name) => `<li><div class="hand"><span id="${name}">${name}</span> <span>Gold</span></div></li>`;
  expect(
    await outlineOf(
      page,
      `${HAND}<p>A comment</p><div class="hand"><span>Reply</span> <span>Forward</span></div>
       <ul>${row("Ada")}${row("Bo")}</ul>
       <a href="#"><span>Inbox</span> <span>3</span></a>
       <p class="hand" onclick="0"><span>Open</span> <span>order</span></p>
       <section class="hand burger">${'<div style="width:20px;height:2px;margin:4px"></div>'.repeat(3)}</section>
       <aside class="hand">${`<i class="fa fa-star" style="${BOX}"></i>`.repeat(2)}</aside>`,
    ),
  ).toEqual([
    'text "A comment"',
    'clickable "Reply"',
    'clickable "Forward"',
    'clickable "Ada Gold"',
    'clickable "Bo Gold"',
    'link "Inbox 3"',
    'clickable "Open order"',
    'clickable "burger" unlabelled',
    "complementary",
    '  clickable "star 1 of 2" unlabelled',
    '  clickable "star 2 of 2" unlabelled',
  ]);
  expect(await idsNamed(page, "Bo")).toEqual(["Bo"]);
});

test("a cursor that comes only with :hover counts, however the rule is written", async ({ page }) => {
  const html = String.raw`<style>
      .plain:hover, .other::-moz-unknown { color: red } .plain:hover { cursor: pointer }
      @layer utilities { .md\:hover\:hand { &:hover { @media (hover: hover) { cursor: pointer } } } }
      .card:hover .inner { cursor: pointer } .never:not(:hover) { cursor: default } .tinted:hover { color: red }
      tr:hover td { cursor: pointer }
    </style>
    <div class="plain"><b>Plain</b> rule</div><div class="md:hover:hand">Nested</div>
    <div class="card">Card <span class="inner">Inner</span></div><div class="tinted never">Tinted</div>
    <div><template shadowrootmode="open"><style>p:hover { cursor: pointer }</style><p>Shadow</p></template></div>
    <table><tr><td>Ada</td><td>Gold</td></tr></table>`;
  const expected = [
    'clickable "Plain rule"',
    'clickable "Nested"',
    'text "Card"',
    'clickable "Inner"',
    'text "Tinted"',
    'clickable "Shadow"',
    "table",
    '  row "Ada | Gold"',
  ];
  expect(await outlineOf(page, html)).toEqual(expected);
  await page.getByText("Plain").hover();
  expect(await outlineOf(page)).toEqual(expected);
  await page.evaluate(() => document.body.querySelector("style").sheet.insertRule(".tinted:hover { cursor: pointer }"));
  expect(await outlineOf(page)).toContain('clickable "Tinted"');
});

test("an icon is named by what is drawn, and never by a class that only styles it", async ({ page }) => {
  const icon = (classes) => `<p>.<i class="hand ${classes}" style="${BOX}"></i></p>`;
  const lines = await outlineOf(
    page,
    `${HAND}<style>.a::before { content: "×" } .b { mask-image: url(/icons/pencil.svg) } .c::before { content: "\\f101" }</style>
     ${["a", "b", "c", "flex modal__close-btn", "text-icon-muted i-lucide-pin", "cursor-help hover:bg-menu"].map(icon).join("")}
     <button role="checkbox" class="peer size-4 shrink-0" style="${BOX};background:blue"></button>
     <table><tr class="hand"><td>Ada <i class="fa fa-user" style="${BOX}"></i></td><td><i class="hand fa fa-trash" style="${BOX}"></i></td></tr></table>`,
  );
  expect(lines.filter((line) => line !== 'text "."')).toEqual([
    'clickable "×" unlabelled',
    'clickable "pencil" unlabelled',
    'clickable "1 of 2" unlabelled',
    'clickable "close" unlabelled',
    'clickable "pin" unlabelled',
    'clickable "2 of 2" unlabelled',
    "checkbox unlabelled",
    "table",
    '  row "Ada" clickable "trash" unlabelled',
  ]);
});

test("a swatch is named by its colour, and a radio button is not", async ({ page }) => {
  const swatch = (colour) => `<span style="${BOX};background:${colour}"></span>`;
  const radio = (colour) => `<button role="radio" style="${BOX};background:${colour}"></button>`;
  expect(
    await outlineOf(
      page,
      `${HAND}<div class="hand">${["#e11d48", "color(srgb 0 0 1)", "white"].map(swatch).join("")}</div>
       <p>${["blue", "white"].map(radio).join("")}</p>`,
    ),
  ).toEqual([
    'clickable "red #e11d48" unlabelled',
    'clickable "blue #0000ff" unlabelled',
    'clickable "white #ffffff" unlabelled',
    'radio "1 of 2" unlabelled',
    'radio "2 of 2" unlabelled',
  ]);
});

test("the bars of a chart and the regions of a map are named by their labels", async ({ page }) => {
  const lines = await outlineOf(
    page,
    `${HAND}<svg role="img" aria-label="Sales" width="200" height="130" font-size="12"><g class="hand" fill="blue">
       <rect x="30" y="40" width="40" height="60"/><rect x="90" y="10" width="40" height="90"/></g>
       <text y="75">50</text><text x="38" y="120">Jan</text><text x="98" y="120">Feb</text></svg>
     <svg width="200" height="100" font-size="12" fill="green"><text y="22">Tea</text><text y="52">Rum</text><text x="60" y="90">10</text>
       <rect class="d3" x="40" y="10" width="60" height="20"/><rect class="d3" x="40" y="40" width="120" height="20"/></svg>
     <svg class="hand" width="300" height="100" font-size="12" fill="grey">
       <path d="M0 0H100L0 100z"/><path d="M100 0V100H0z"/><path d="M110 0h50v70h-50z" data-name="Kent"/>
       <path d="M170 0h60v80h-60z"><title>Essex</title></path><text x="60" y="90">East</text><text x="5" y="20">West</text></svg>
     <svg class="hand" data-icon="pause" width="24" height="24"><path d="M0 0h9v24H0z"/><path d="M14 0h9v24h-9z"/></svg>
     <svg role="img" aria-label="Logo" width="100" height="100"><rect width="90" height="90"/><text y="20">Acme</text></svg>`,
  );
  expect(lines.map((line) => line.trim()).filter((line) => !/^(text "[^A]|clickable$)/.test(line))).toEqual([
    'img "Sales"',
    'clickable "Jan, blue" unlabelled',
    'clickable "Feb, blue" unlabelled',
    'clickable "West, grey" unlabelled',
    'clickable "East, grey" unlabelled',
    'clickable "Kent" unlabelled',
    'clickable "Essex"',
    'clickable "pause" unlabelled',
    'img "Logo"',
  ]);
  await page.locator(".d3").evaluateAll((bars) => bars.map((bar) => (bar.__on = [{ type: "click" }])));
  expect(await outlineOf(page)).toEqual(
    expect.arrayContaining(['clickable "Tea, green" unlabelled', 'clickable "Rum, green" unlabelled']),
  );
});

test("a guess repeats nothing that is masked", async ({ page }) => {
  const lines = await outlineOf(
    page,
    `${HAND}<table><tr><td data-copilot-mask>Ada</td><td><i class="hand" data-name="Ada" style="${BOX}"></i></td></tr></table>
     <p><i class="hand" data-tip="4242 4242 4242 4242" style="${BOX}"></i></p>
     <svg width="200" height="100"><rect class="hand" width="99" height="99"/><text data-copilot-mask y="50">Ada</text></svg>`,
  );
  expect(lines.join().match(/clickable/g)).toHaveLength(3);
  expect(lines.join()).not.toMatch(/Ada|4242/);
});

test("a calendar's days and empty slots are targets, and the dates and gaps of a list are not", async ({ page }) => {
  expect(
    await outlineOf(
      page,
      `${HAND}<style>td { width: 60px; height: 30px }</style>
       <table><tr><td data-date="2030-01-31">31</td><td id="first" data-date="2030-02-01">1</td></tr></table>
       <table role="presentation"><tr><td data-time="09:00:00">9am</td><td data-time="09:00:00"></td></tr></table>
       <table><tr><th></th><th>Mon</th><th>Tue</th></tr><tr><th>10:00</th><td class="hand"></td><td class="hand">Ada</td></tr></table>
       <table><tr><td>Bo</td><td data-date="2030-01-31">31 January</td><td></td></tr></table>
       <div data-date="2030-03-01T08:30:00Z" style="height:20px"></div>`,
    ),
  ).toEqual([
    "table",
    '  row cell "31" date="2030-01-31" cell "1" date="2030-02-01"',
    'row "9am" cell "09:00"',
    "table",
    '  row "| Mon | Tue"',
    '  row "10:00" cell "Mon, 10:00" cell "Ada"',
    "table",
    '  row "Bo | 31 January |"',
    'clickable "2030-03-01T08:30" unlabelled',
  ]);
  expect(await idsNamed(page, "2030-02-01")).toEqual(["first"]);
});

test("a canvas, a map and a drop zone each have a name, whatever they hold", async ({ page }) => {
  expect(
    await outlineOf(
      page,
      `<canvas id="floorPlan" height="40" style="cursor:crosshair"></canvas><p><canvas role="img" height="40"></canvas></p>
       <div class="leaflet-container" tabindex="0" style="cursor:grab"><button>Zoom in</button></div>
       <div ondrop="0">Drop a sheet here</div><div class="file-dropzone" style="height:30px"></div>
       <div id="import" style="border:1px dashed">Drop or <button>Browse</button><input type="file" hidden></div>`,
    ),
  ).toEqual([
    'canvas "floor plan" unlabelled takes clicks',
    'canvas "canvas" unlabelled',
    'clickable "map" unlabelled',
    '  button "Zoom in"',
    'clickable "Drop a sheet here" takes drops',
    'clickable "drop zone" unlabelled takes drops',
    "clickable takes drops",
    '  text "Drop or"',
    '  button "Browse"',
  ]);
  expect(await idsNamed(page, "Drop or Browse")).toEqual(["import"]);
});

test("a native list that shows several options is a list box, with or without a label", async ({ page }) => {
  const options = "<option selected>Red</option><option>Blue</option>";
  expect(
    await outlineOf(
      page,
      `<select multiple>${options}</select><select size="3" name="paint">${options}</select>
       <div><label>Trim</label><select size="3">${options}</select></div>`,
    ),
  ).toEqual([
    'listbox unlabelled value="Red" options="Red | Blue" multiple',
    'listbox "paint" unlabelled value="Red" options="Red | Blue"',
    'listbox "Trim" value="Red" options="Red | Blue"',
  ]);
});

test("a field's value is exact, in view and when it is read whole", async ({ page }) => {
  await setBody(page, `<textarea aria-label="Notes"></textarea>`);
  await page.locator("textarea").fill(" Dear  Ada,\n\n\tThanks\u2028Bo ");
  expect(await outlineOf(page)).toEqual([String.raw`textbox "Notes" value=" Dear  Ada,\n\n\tThanks\u2028Bo "`]);

  const readWhole = () =>
    page.evaluate(() => readOutline({ within: document.querySelector("textarea"), fullPage: true }));
  const long = `\n  ${"One  line.\n\n".repeat(200)}${"😀".repeat(1000)}${" ".repeat(2000)}\n`;
  await page.locator("textarea").fill(long);
  const pieces = [...(await readWhole()).matchAll(/ text (".*")$/gm)].map(([, quoted]) => JSON.parse(quoted));
  expect(pieces.join("")).toBe(long);

  await page.locator("textarea").fill(`${long}4242 4242\n\n4242 4242`);
  expect(await readWhole()).not.toContain("4242");
});

test("a table that is all in view gives no hint of more rows", async ({ page }) => {
  const rows = "<tr><td>Ada</td></tr><tr><td>Bo</td></tr>";
  for (const first of [
    `<thead style="position:absolute;width:1px;height:1px;overflow:hidden"><tr><th>Name</th></tr></thead>`,
    `<thead hidden><tr><th>Name</th></tr></thead>`,
    "<tr data-copilot-mask><td>Cy</td></tr>",
  ]) {
    expect((await outlineOf(page, `<table>${first}${rows}</table>`))[0]).toBe("table");
  }
  const [tall] = await outlineOf(page, `<table><tr style="height:2000px"><td valign="top">Cy</td></tr>${rows}</table>`);
  expect(tall).toBe("table (1 of 3 rows in view)");
});

test("the person is not shown a placeholder as if it had been typed", async ({ page }) => {
  await setBody(
    page,
    `<input aria-label="Email" placeholder="you@example.com"><input aria-label="Town" value="Leeds" placeholder="York">
     <select aria-label="Plan"><option></option><option>Free</option></select><input aria-label="Note">`,
  );
  expect(await page.evaluate(() => takeOutline(findMasks()).lines.map(({ shown }) => shown))).toEqual([
    "Email: — (you@example.com)",
    "Town: Leeds",
    "Plan: — (Free)",
    "Note",
  ]);
});
