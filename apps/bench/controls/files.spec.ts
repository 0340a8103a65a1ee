// npx playwright test --project=bench files
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "#support/browser/widget";
import { sheetData, workbook } from "#support/data/office";

const rows = (count) => Array.from({ length: count }, (_, at) => [at, `Customer ${at}`, "Gold", at * 1.5, "North"]);
const LARGE = {
  "30000-rows.xlsx": () => workbook({ A: rows(30_000) }),
  "links.xlsx": () => workbook({ A: `${sheetData(rows(2))}<hyperlinks><hyperlink ref="A1:J1048576"/></hyperlinks>` }),
  "30000-rows.csv": () => Buffer.from(rows(30_000).join(",café\n"), "latin1"),
  "20-MB.pdf": () =>
    Buffer.concat([Buffer.from("%PDF-1.7\n1 0 obj\n"), randomBytes(19_900_000), Buffer.from("\n%%EOF")]),
};

for (const [name, content] of Object.entries(LARGE))
  test(`the longest tasks of the page while ${name} is attached`, async ({ browser, page, chat }, info) => {
    // From the disk, since Playwright decodes a buffer in the page.
    writeFileSync(info.outputPath(name), content());
    await chat.visit();
    await chat.input.waitFor();
    await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
    await page.locator("input[type=file]").setInputFiles(info.outputPath(name));
    await expect(page.getByRole("link", { name })).toHaveAttribute("href", /^blob:/, { timeout: 120_000 });
    // The draft is saved after it shows.
    await page.waitForTimeout(3000);
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const ofPages = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
    const tasks = traceEvents.filter((event) => event.name === "RunTask" && ofPages.includes(event.tid));
    const longest = tasks.map(({ tdur = 0 }) => Math.round(tdur / 1000)).sort((a, b) => b - a);
    console.log(`${name}: ${longest.slice(0, 4).join(", ")} ms of CPU`);
  });
