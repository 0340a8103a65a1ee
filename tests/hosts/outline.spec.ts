import { test as base, expect } from "@playwright/test";
import { encode } from "gpt-tokenizer";
import { refIn } from "#support/browser/page-actions";
import { servePage } from "#support/browser/site";
import { withFullRows } from "../../packages/server/src/testing/jobs/full-rows.js";

const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      const site = await servePage("../../hosts/pages/outline");
      await use(site);
      site.close();
    },
    { scope: "worker", timeout: 240_000 },
  ],
  baseURL: ({ site }, use) => use(site.url),
});

/** The outline without its references. */
async function outline(page, options) {
  return (await page.evaluate((options) => readOutline(options), options)).replace(/\[\w+\d\] /g, "");
}

test("a react-admin list of 25 rows takes at most 1,350 tokens, with every control in it", async ({ page }) => {
  await page.goto("/?app=admin#/invoices?filter=%7B%7D");
  await expect(page.getByText("INV-1025")).toBeVisible();
  const text = await page.evaluate(() => readOutline({ fullPage: true }));
  const rows = withFullRows(text).match(
    /checkbox "Select this row" "INV(-[^|]+\|)([^|]+\|){4} (Yes|No)" \[\w+\] link "Edit" \[\w+\] button "Delete"$/gm,
  );
  expect(rows).toHaveLength(25);
  expect(text).toMatch(/^Route "\/#\/invoices"\./);
  const tokens = encode(text).length;
  console.log(`The outline takes ${tokens} tokens.`);
  expect(tokens).toBeLessThanOrEqual(1350);
  const link = refIn(text, '"Edit"(?<=INV-1007.*)');
  expect(await page.evaluate((link) => elementFor(link).hash, link)).toBe("#/invoices/7");
  expect(await outline(page)).toMatch(/table \(\d+ of 26 rows in view\)/);
});

test("a react-admin form says what is required and invalid, and leaves out hidden inputs", async ({ page }) => {
  await page.goto("/?app=admin#/invoices/create");
  await page.getByRole("spinbutton").fill("4");
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => outline(page)).toMatch(/alert\n +text "The form is not valid/);
  const text = await outline(page);
  expect(text).toMatch(/combobox "Supplier" .*invalid required\n.*\n +text "Required"/);
  expect(text).toContain('combobox "Status" value="draft"');
  expect(text).not.toContain("textbox");
});

test("AG Grid gives its total, its rows in order, and a reference for each header and cell", async ({ page }) => {
  await page.goto("/?app=grid");
  await page.getByText("Part 3", { exact: true }).hover();
  await page.mouse.wheel(0, 4000);
  await expect.poll(() => outline(page)).toContain("Part 100");
  await page.mouse.wheel(0, -120);
  await expect.poll(() => outline(page)).toContain("Part 92");
  const text = await page.evaluate(() => readOutline());
  expect(text).toMatch(/grid scrolls \(4-5% in view\) \(\d+ of 2001 rows in view\)/);
  expect(text).toMatch(/\[\w+\] columnheader "Part" .*\[\w+\] columnheader "Stock"/);
  const parts = Array.from(text.matchAll(/\[\w+\] gridcell "Part (\d+)" \[\w+\] gridcell "\d+"/g), ([, part]) =>
    Number(part),
  );
  expect(parts.length).toBeGreaterThan(4);
  expect(parts).toEqual(parts.map((_, at) => parts[0] + at));
});

test("the fields of five libraries are listed as a person sees them, and a Radix dialog comes first", async ({
  page,
}) => {
  await page.goto("/?app=fields");
  await expect(page.getByText("Rename")).toBeVisible();
  const lines = (await outline(page)).split("\n").map((line) => line.trim());
  for (const start of [
    'group "Due"',
    'spinbutton "Month"',
    'spinbutton "Year"',
    'slider "Discount" value="20"',
    'switch "Urgent"',
    'checkbox "Gift wrap" checked',
    'combobox "Origin"',
    'combobox "Destination"',
    'listbox "Depots" scrolls (0-2% in view) (3 of 200 options in view)',
  ]) {
    expect
      .soft(
        lines.filter((line) => line.startsWith(start)),
        lines.join("\n"),
      )
      .toHaveLength(1);
  }
  await page.getByText("Rename").click();
  expect((await outline(page)).split("\n").slice(1, 4)).toEqual([
    'dialog "Rename the order"',
    '  heading "Rename the order"',
    '  textbox "New name"',
  ]);
});

test("a control is known by the role and name that the outline shows", async ({ page }) => {
  for (const [app, shown] of [
    ["admin", "INV-1001"],
    ["grid", "Part 3"],
    ["fields", "Rename"],
  ]) {
    await page.goto(`/?app=${app}`);
    await expect(page.getByText(shown, { exact: true })).toBeVisible();
    const text = withFullRows(await page.evaluate(() => readOutline()));
    const { listed, identified } = await page.evaluate((text) => {
      const masks = maskFinder()();
      const lines = [...text.matchAll(/\[(\w+)\] (?!text )(\w+) ("[^"]*")/g)].filter(([, , role]) => role !== "row");
      return {
        listed: lines.map(([, , role, name]) => ({ role, name: JSON.parse(name) })),
        identified: lines.map(([, ref]) => identify(elementFor(ref), masks)),
      };
    }, text);
    expect(listed.length).toBeGreaterThan(10);
    expect(identified).toMatchObject(listed);
  }
});
