import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";
import { workbook } from "#support/data/office";
import { call, lastResult } from "#support/provider/tool-calls";

const open = (chat, csp) => chat.visit({}, { name: "views-app", csp });

/** How many of the canvas's pixels have this colour. */
const painted = (canvas, colour) =>
  canvas.evaluate((element, [r, g, b]) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return data.filter((red, at) => at % 4 === 0 && red === r && data[at + 1] === g && data[at + 2] === b).length;
  }, colour);

test("a long result becomes a table that sorts by keyboard, saves as CSV and comes back whole", async ({
  page,
  chat,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(chat);
  chat.mock.reply(call("list_orders"), call("show", { view: "table", title: "All orders", from: "list_orders" }));
  await chat.exchange("List them", "There.");
  expect(lastResult(chat)).toContain('2000 rows, and the columns "id", "customer.name", "region", "total"');

  await page.reload();
  const view = page.getByRole("figure", { name: "All orders" });
  const firstRow = view.getByRole("row").nth(1).getByRole("cell");
  await expect(firstRow).toHaveText(["1", "=1+1 <b>Ada</b>", "Europe", "-5"]);
  await expect(view.getByRole("columnheader")).toHaveText(["Id", "Customer name", "Region", "Total"]);
  await view.getByRole("button", { name: "total" }).press("Enter");
  await page.keyboard.press("Enter");
  await expect(view.getByRole("columnheader", { name: "total" })).toHaveAttribute("aria-sort", "descending");
  await expect(firstRow.last()).toHaveText("994");
  await chat.button("Show more rows").press("Enter");
  await expect(view.getByRole("status")).toHaveText("500 of 2000 rows");
  expect(await chat.log.evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);

  const [download] = await Promise.all([page.waitForEvent("download"), chat.button("Save as CSV").press("Enter")]);
  const lines = readFileSync(await download.path(), "utf8").split("\r\n");
  expect([download.suggestedFilename(), lines.length, lines[1]]).toEqual([
    "All orders.csv",
    2002,
    "1,'=1+1 <b>Ada</b>,Europe,-5",
  ]);
});

test("a chart of an attached workbook follows the theme, and has a text form", async ({ page, chat }) => {
  // Workbooks are read in a worker.
  await open(chat, "default-src 'self'; worker-src blob:");
  const rows = [
    ["Month", "Revenue"],
    ["May", 1200.5],
    ["June", 900],
    ["May", 100],
  ];
  const buffer = Buffer.from(workbook({ Sheet1: rows }));
  await page.locator("input[type=file]").setInputFiles({ name: "sales.xlsx", mimeType: "", buffer });
  await expect(page.getByText("sales.xlsx")).toBeVisible();
  chat.mock.reply(
    ({ messages }) => {
      const from = /, id (\S+)\]/.exec(messages.map(({ text }) => text).join())[1];
      return call("show", { view: "bar", title: "Revenue", from, combine: "sum" });
    },
    call("show", { view: "figures", title: "In short", figures: [{ label: "Best month", value: "May" }] }),
    call("show", { view: "table", title: "Costs", columns: ["Item", "Cost"], rows: [["Beans", 3]] }),
  );
  await chat.exchange("Chart it", "There.");

  const canvas = page.getByRole("img", { name: "Chart: Revenue" });
  await expect.poll(() => painted(canvas, [0x4f, 0x46, 0xe5])).toBeGreaterThan(5000);
  await chat.expectAccessible();
  // Only a tooltip has white in it.
  expect(await painted(canvas, [0xff, 0xff, 0xff])).toBe(0);
  await canvas.hover();
  await expect.poll(() => painted(canvas, [0xff, 0xff, 0xff])).toBeGreaterThan(20);
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expect.poll(() => painted(canvas, [0xa5, 0xb0, 0xff])).toBeGreaterThan(5000);
  await chat.button("Show as text").press("Enter");
  await expect(page.getByRole("figure", { name: "Revenue" }).getByRole("cell")).toHaveText([
    "May",
    "1300.5",
    "June",
    "900",
  ]);
  await expect(chat.button("Show as chart")).toBeFocused();
});
