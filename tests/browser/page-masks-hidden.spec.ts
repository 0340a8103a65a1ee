import { expect } from "@playwright/test";
import fc from "fast-check";
import { colorAt, countPixels, GREY, setBody, shoot, test } from "#support/browser/page-layer";

const isRed = ([red, green, blue]) => red - Math.max(green, blue) > 50;
const rows = (people) =>
  `<table>${people.map(([name, pay]) => `<tr><td>${name}</td><td>${pay}</td></tr>`).join("")}</table>`;
const PEOPLE = ["Ada", "Grace", "Edsger", "Barbara", "Alan"].map((name, at) => [name, `$${91 - 7 * at},25${at}.00`]);

/** Draws a box a little larger than the element, as a hand does. */
async function blackOut(locator, meanwhile = () => {}) {
  const { x, y, width, height } = await locator.boundingBox();
  const draw = await locator.page().evaluateHandle(() => startBlackOut());
  await meanwhile();
  await draw.evaluate((draw, box) => draw(box), { x: x - 2, y: y - 2, width: width + 4, height: height + 4 });
}

function masked(page) {
  return page.evaluate(() => {
    const { roots, texts, isInDoubt } = findMasks();
    const nodes = [...roots.map((root) => root.value ?? root.localName), ...texts.map(({ data }) => data.trim())];
    return { nodes, isInDoubt };
  });
}

async function reloadWith(page, html) {
  await page.reload();
  await setBody(page, html);
}

test("a box masks what lay beneath it and nothing beside it, and the notes hold none of it", async ({ page }) => {
  const html = (
    value,
  ) => `<label>Name <input value="Ada"></label> <label>Pay <input id="x1" style="color:red" value="${value}"></label>
    <p>Account <b style="color:red">Zebra</b> is open</p><div style="height:3000px"></div>`;
  await setBody(page, html("91,250"));
  await blackOut(page.locator("b"));
  await blackOut(page.getByLabel("Pay"), () => page.evaluate(() => scrollTo(0, 500)));
  await page.evaluate(() => scrollTo(0, 0));
  expect(await masked(page)).toEqual({ nodes: ["91,250", "Zebra"], isInDoubt: true });
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/91,250|Zebra|Pay/);

  await reloadWith(page, `<label>New <input></label>${html("99,000")}`);
  expect(await masked(page)).toEqual({ nodes: ["99,000", "Zebra"], isInDoubt: true });
  expect(countPixels((await shoot(page)).image, isRed)).toBe(0);
  await page.evaluate(() => {
    recordProblems();
    console.error("No account Zebra for 99000");
  });
  expect(await page.evaluate(() => problemReport())).toContain("No account [masked] for [masked]");
});

test("a masked value follows its row through any sorting, with rows made anew or used again", async ({ page }) => {
  await setBody(page, rows(PEOPLE));
  await blackOut(page.getByText(PEOPLE[1][1]));
  const order = fc.shuffledSubarray(PEOPLE, { minLength: PEOPLE.length });
  const how = fc.constantFrom("recycle", "render", "reload");
  for (const [people, change] of fc.sample(fc.tuple(order, how), { seed: 12, numRuns: 12 })) {
    if (change === "reload") await reloadWith(page, rows(people));
    else if (change === "render") await setBody(page, rows(people));
    else {
      await page.evaluate((cells) => {
        for (const [at, cell] of document.querySelectorAll("td").entries()) cell.firstChild.data = cells[at];
      }, people.flat());
    }
    const { nodes, isInDoubt } = await masked(page);
    expect(nodes, change).toEqual([PEOPLE[1][1]]);
    expect(isInDoubt, change).toBe(false);
  }
});

test("what has changed or gone is in doubt, until it is back", async ({ page }) => {
  await setBody(page, rows(PEOPLE));
  await blackOut(page.getByText(PEOPLE[1][1]), () => setBody(page, "<h1>Another view</h1>"));
  expect(await masked(page)).toEqual({ nodes: [], isInDoubt: true });
  await setBody(page, `<h1>Grace</h1><p>Earns ${PEOPLE[1][1]}</p>`);
  expect(await masked(page)).toEqual({ nodes: [`Earns ${PEOPLE[1][1]}`], isInDoubt: true });
  await reloadWith(page, rows(PEOPLE));
  expect(await masked(page)).toEqual({ nodes: [PEOPLE[1][1]], isInDoubt: false });
});

test("a box reaches into shadow roots and frames, and takes pictures whole", async ({ page }) => {
  const html = `<div><template shadowrootmode="open"><b>Shadow</b> stays</template></div><canvas></canvas>
    <iframe style="margin:40px" srcdoc="<i>Framed</i> stays"></iframe>`;
  await setBody(page, html);
  for (const part of [page.locator("b"), page.locator("canvas"), page.frameLocator("[srcdoc]").locator("i")]) {
    await blackOut(part);
  }
  await reloadWith(page, html);
  expect(await masked(page)).toEqual({ nodes: ["canvas", "Shadow", "Framed"], isInDoubt: false });
});

test("a box on a dialog masks neither its veil nor the page behind it", async ({ page }) => {
  await setBody(
    page,
    `<p style="padding:100px">Behind the dialog</p><div style="position:fixed;inset:0;background:#0008"></div>
     <div role="dialog" style="position:fixed;inset:100px;padding:20px;background:#fff"><input value="In front"></div>`,
  );
  await blackOut(page.locator("input"));
  expect(await masked(page)).toEqual({ nodes: ["In front"], isInDoubt: true });
});

test("a hidden row is that row, and no other, after one is added above it and the page reloads", async ({ page }) => {
  const table = (people) => `<table>${people.map((cells) => `<tr><td>${cells.join("<td>")}`).join("")}</table>`;
  const people = ["Ada Gold 12", "Barbara Gold 7", "Cy Silver 12", "Di Gold 12"].map((row) => row.split(" "));
  await setBody(page, table(people));
  await blackOut(page.locator("tr").nth(1));
  await reloadWith(page, table([["Ed", "Gold", "7"], ...people]));
  expect(
    await page.evaluate(() => takeOutline(findMasks()).lines.flatMap(({ text }) => text.match(/(?<=row ).*/) ?? [])),
  ).toEqual([
    '"Ed | Gold | 7"',
    '"Ada | Gold | 12"',
    '"[masked] | [masked] | [masked]"',
    '"Cy | Silver | 12"',
    '"Di | Gold | 12"',
  ]);
  expect((await masked(page)).isInDoubt).toBe(false);
});

test("what was typed and saved is masked in its new row, also after a reload", async ({ page }) => {
  const form = (name = "", pay = "") => `<p><input name="who" value="${name}"> <input name="pay" value="${pay}"></p>`;
  const saved = form() + rows([...PEOPLE, ["QUORN, Zelda", "48.217,50 €"]]);
  await setBody(page, form("Zelda Quorn", "48217.5") + rows(PEOPLE));
  await blackOut(page.locator("p"));
  for (const show of [setBody, reloadWith]) {
    await show(page, saved);
    const { nodes, isInDoubt } = await masked(page);
    expect([nodes.filter(Boolean), isInDoubt]).toEqual([["QUORN, Zelda", "48.217,50 €"], true]);
  }
});

test("a mask has neither the shape of a chart's bars nor the length of a number", async ({ page }) => {
  const box = "display:flex;align-items:end;gap:9px;width:300px;height:200px";
  const each = (heights, bar) => heights.map(bar).join("");
  const charts = {
    bars: (heights) =>
      `<div id="it" style="${box}">${each(heights, (h) => `<div style="flex:1;height:${h}px;background:red"></div>`)}</div>`,
    labelled: (heights) =>
      `<div id="it" style="${box}">${each(heights, (h) => `<div style="flex:1"><div style="height:${h}px;background:red">${h}</div>Q</div>`)}</div>`,
    svg: (heights) =>
      `<svg id="it" width="300" height="200"><text y="20">Pay</text>${each(heights, (h, at) => `<rect x="${at * 99}" y="${200 - h}" width="90" height="${h}" fill="red"/>`)}</svg>`,
    number: ([h]) => `<div id="it" style="width:300px;height:30px;color:red">${10 ** (h / 20)}</div>`,
  };
  for (const [kind, chart] of Object.entries(charts)) {
    await page.evaluate(() => sessionStorage.clear());
    await setBody(page, chart([40, 160, 90]));
    await blackOut(page.locator("#it"));
    for (const heights of [undefined, [120, 50, 70]]) {
      if (heights) await reloadWith(page, chart(heights));
      const { image } = await shoot(page);
      expect(countPixels(image, isRed), kind).toBe(0);
      for (const x of [5, 150, 295]) expect(colorAt(image, x, 15), kind).toEqual(GREY);
    }
  }
});

test("a black box that an earlier release stored still masks, and is in doubt", async ({ page }) => {
  await setBody(page, rows(PEOPLE));
  const places = { "/BODY/TABLE/TBODY/TR/TD/#text": [{ at: 3, page: 1, content: 587434 }] };
  await page.evaluate((places) => sessionStorage.setItem("hiddenPlaces", JSON.stringify(places)), places);
  expect(await masked(page)).toEqual({ nodes: [PEOPLE[1][1]], isInDoubt: true });
});
