import { expect } from "@playwright/test";
import { setBody, test } from "./support/page-layer.js";

/** The outline without its header, references and positions. */
async function outline(page, options) {
  const text = await page.evaluate((options) => readOutline(options), options);
  return text
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/\[\w+\d\] | @.*$/g, ""));
}

async function referenceTo(page, name) {
  const text = await page.evaluate(() => readOutline({ fullPage: true }));
  return text.match(new RegExp(`\\[(\\w+)\\] \\w+ "${name}"`))[1];
}

test("lists roles, names, values and states, a line for each", async ({ page }) => {
  await setBody(
    page,
    `<nav aria-label="Main"><a href="/orders?token=1" aria-current="page">Orders</a></nav>
     <h1>Open <em>orders</em></h1><p>Say "hi"<br>twice</p>
     <input aria-label="Search" value="ada"><input type="date" aria-label="From" disabled>
     <select aria-label="Plan"><option>Free</option><option selected>Team</option></select>
     <table><tr><th>Order</th><th>Note</th><th>Total</th></tr>
       <tr><td><a href="#">#1</a></td><td><input type="checkbox" aria-label="Paid" checked></td><td><div>$5</div></td></tr></table>
     <details><summary>More</summary>Folded <b>away</b></details>
     <div><template shadowrootmode="open"><button><slot></slot></button></template>Export</div>
     <iframe title="Help" srcdoc="<button>Inside</button>"></iframe><iframe title="Pay" sandbox></iframe>
     <p hidden>Hidden</p><p style="visibility:hidden">Invisible</p><p style="opacity:0">Clear</p>
     <div data-sightline><button>Send</button></div>`,
  );
  expect(await outline(page)).toEqual([
    'navigation "Main"',
    '  link "Orders" current',
    'heading "Open orders"',
    'text "Say \\"hi\\" twice"',
    'textbox "Search" value="ada"',
    'input "From" disabled',
    'combobox "Plan" value="Team"',
    "table",
    '  row "Order | Note | Total"',
    '  row "#1 | | $5"',
    '    link "#1"',
    '    checkbox "Paid" checked',
    'button "More"',
    'button "Export"',
    'frame "Help"',
    '  button "Inside"',
    'frame "Pay" unreadable',
  ]);
});

test("gives positions in the viewport, and leaves out what is scrolled away unless asked", async ({ page }) => {
  await setBody(
    page,
    `<div style="height:40px;overflow:auto"><p style="margin:0 0 100px">Top</p><p>Below in panel</p></div>
     <button style="position:absolute;left:30px;top:100px;width:80px;height:20px">Here</button>
     <p style="margin-top:2000px">Below on page</p>`,
  );
  expect(await page.evaluate(() => readOutline())).toContain('button "Here" @30,100 80x20');
  expect(await outline(page)).toEqual(['text "Top"', 'button "Here"']);
  expect(await outline(page, { fullPage: true })).toHaveLength(4);
});

test("a run of text refers to the smallest element that holds it", async ({ page }) => {
  await setBody(page, "<main><label>Card <input></label><p><b>Two</b> <i>parts</i></p></main>");
  const tagOf = async (text) => page.evaluate((ref) => elementFor(ref).localName, await referenceTo(page, text));
  expect([await tagOf("Card"), await tagOf("Two parts")]).toEqual(["label", "p"]);
});

test("reads an open dialog first, and stops at its limit", async ({ page }) => {
  await page.evaluate(() => buildDashboard({ modal: true }));
  const text = await page.evaluate(() => readOutline({ fullPage: true }));
  expect(text.split("\n")[2]).toContain('heading "Refund order #1042?"');
  expect(text.length).toBeLessThan(16_300);
  expect(text).toMatch(/stops here.*$/);
});

test("a reference goes stale with its element, and with the page load", async ({ page }) => {
  await setBody(page, "<button>Export</button>");
  const reference = await referenceTo(page, "Export");
  expect(await referenceTo(page, "Export")).toBe(reference);
  const resolve = () => page.evaluate((reference) => elementFor(reference).textContent, reference);
  expect(await resolve()).toBe("Export");
  await setBody(page, "<button>Export</button>");
  await expect(resolve()).rejects.toThrow("Call read_page again");
  await page.reload();
  await expect(resolve()).rejects.toThrow("Call read_page again");
});

test("a highlight scrolls to its element, follows it, shows its caption as text and lets clicks through", async ({
  page,
}) => {
  await setBody(page, `<button style="margin:2000px 100px" onclick="this.textContent='Done'">Export</button>`);
  const reference = await referenceTo(page, "Export");
  await page.evaluate((reference) => highlight(elementFor(reference), "<b>Click</b> here"), reference);
  const button = page.getByRole("button");
  await expect(button).toBeInViewport();
  await expect(page.getByRole("status")).toHaveText("<b>Click</b> here");
  await page.evaluate(() => scrollBy(0, 100));
  const ring = page.locator("[data-sightline=highlight] > :first-child");
  await expect.poll(async () => (await button.boundingBox()).y - (await ring.boundingBox()).y).toBeCloseTo(5, 0);
  expect(await outline(page)).toEqual(['button "Export"']);
  await button.click();
  await expect(button).toHaveText("Done");
  await expect(ring).toHaveCount(0);
});

test.describe("the picker", () => {
  test.use({ hasTouch: true });

  async function pick(page, gesture) {
    await setBody(
      page,
      `<button id="target" style="width:200px;height:100px" onclick="this.id='clicked'">Chart</button>
       <aside data-sightline style="position:fixed;inset:0 auto auto 0">Chat</aside>`,
    );
    const picked = page.evaluate(async () => {
      const target = await pickTarget({ hint: "Drag or click", cancel: "Cancel" });
      return target?.element?.id ?? target;
    });
    await expect(page.getByRole("dialog", { name: "Drag or click" })).toBeVisible();
    await expect(page.getByText("Chat")).toBeHidden();
    await gesture();
    const target = await picked;
    await expect(page.getByText("Chat")).toBeVisible();
    await expect(page.locator("#target")).toBeVisible();
    return target;
  }

  test("takes a dragged region, a clicked or tapped element, or the viewport", async ({ page }) => {
    const drag = async () => {
      await page.mouse.move(300, 250);
      await page.mouse.down();
      await page.mouse.move(100, 150);
      await page.mouse.up();
    };
    expect(await pick(page, drag)).toEqual({ region: { x: 100, y: 150, width: 200, height: 100 } });
    expect(await pick(page, () => page.mouse.click(10, 10))).toBe("target");
    expect(await pick(page, () => page.touchscreen.tap(100, 70))).toBe("target");
    expect(await pick(page, () => page.keyboard.press("Enter"))).toEqual({});
  });

  test("can be cancelled by keyboard and by pointer", async ({ page }) => {
    expect(await pick(page, () => page.keyboard.press("Escape"))).toBeUndefined();
    expect(await pick(page, () => page.getByRole("button", { name: "Cancel" }).click())).toBeUndefined();
  });
});
