import { expect } from "@playwright/test";
import fc from "fast-check";
import { countPixels, setBody, shoot, test } from "#support/browser/page-layer";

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
    const { roots, texts, lost } = findMasks();
    const nodes = [...roots.map((root) => root.value ?? root.localName), ...texts.map(({ data }) => data.trim())];
    return { nodes, lost: lost.length };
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
  expect(await masked(page)).toEqual({ nodes: ["91,250", "Zebra"], lost: 0 });
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/91,250|Zebra|Pay/);

  await reloadWith(page, `<label>New <input></label>${html("99,000")}`);
  expect(await masked(page)).toEqual({ nodes: ["99,000", "Zebra"], lost: 0 });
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
    const { nodes, lost } = await masked(page);
    expect(nodes, change).toContain(PEOPLE[1][1]);
    expect(nodes.length, change).toBeLessThanOrEqual(2);
    expect(lost, change).toBe(0);
  }
});

test("what has changed or gone is reported as lost, until it is back", async ({ page }) => {
  await setBody(page, rows(PEOPLE));
  await blackOut(page.getByText(PEOPLE[1][1]), () => setBody(page, "<h1>Another view</h1>"));
  expect(await masked(page)).toEqual({ nodes: [], lost: 1 });
  await setBody(page, `<h1>Grace</h1><p>Earns ${PEOPLE[1][1]}</p>`);
  expect(await masked(page)).toEqual({ nodes: [`Earns ${PEOPLE[1][1]}`], lost: 1 });
  await reloadWith(page, rows(PEOPLE));
  expect(await masked(page)).toEqual({ nodes: [PEOPLE[1][1]], lost: 0 });
});

test("a box reaches into shadow roots and frames, and takes pictures whole", async ({ page }) => {
  const html = `<div><template shadowrootmode="open"><b>Shadow</b> stays</template></div><canvas></canvas>
    <iframe style="margin:40px" srcdoc="<i>Framed</i> stays"></iframe>`;
  await setBody(page, html);
  for (const part of [page.locator("b"), page.locator("canvas"), page.frameLocator("[srcdoc]").locator("i")]) {
    await blackOut(part);
  }
  await reloadWith(page, html);
  expect(await masked(page)).toEqual({ nodes: ["canvas", "Shadow", "Framed"], lost: 0 });
});

test("a box on a dialog masks neither its veil nor the page behind it", async ({ page }) => {
  await setBody(
    page,
    `<p style="padding:100px">Behind the dialog</p><div style="position:fixed;inset:0;background:#0008"></div>
     <div role="dialog" style="position:fixed;inset:100px;padding:20px;background:#fff"><input value="In front"></div>`,
  );
  await blackOut(page.locator("input"));
  expect(await masked(page)).toEqual({ nodes: ["In front"], lost: 0 });
});
