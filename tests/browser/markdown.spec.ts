import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { servePage } from "#support/browser/site";

const CODE = `// Totals by region, for the quarter that has just ended
export async function totals(year: number) {

  const rows = await db.query("select * from sales", { limit: 50 });
}`;

const TEXT = `# Quarterly review

Revenue is **up 12%** &mdash; see [the report](https://example.test), *not* ~~the draft~~, or call \`totals()\`.

### Next steps

1. Check the invoices
   - North region
   - South region
2. Export <b>everything</b>

- [x] Close the books
- [ ] Tell the team

> Churn is stable across all regions.

| | Revenue | Growth | Owner | Reference |
|---|--:|:-:|---|---|
| North | 1,204 | 12% | Dana | INV20260000000001234 |
| South | 980 | 4% | Lee | INV20260000000005678 |

\`\`\`ts
${CODE}
\`\`\`

The rate is \\(5\\,000 \\times 8\\%\\), net[^1], and **状态：**已发货.

$$
\\begin{aligned} \\overline{x} &= \\frac{1}{n}\\sum_{i=1}^{n} x_i \\\\ \\boxed{\\pmb{y}} &= \\sqrt{\\cancel{a} + b^2} \\end{aligned}
$$

API هو واجهة \`get()\` لبرمجة التطبيقات.

[^1]: Unaudited.

---

- שלום עולם, זו רשימה

![Sales chart](/api/chart.gif)`;

const CSP = "default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
const GIF = Buffer.from("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==", "base64");

let site: Awaited<ReturnType<typeof servePage>>;
let requests = [];
test.beforeAll(async () => {
  site = await servePage("markdown", {
    headers: { "content-security-policy": CSP },
    api: (request) => {
      requests.push(request.headers.get("referer"));
      return new Response(GIF, { headers: { "content-type": "image/gif" } });
    },
  });
});
test.afterAll(() => site.close());

let errors = [];
test.beforeEach(async ({ page }) => {
  requests = [];
  errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(site.url);
  await page.evaluate((text) => window.show(text), TEXT);
  await expect(page.locator(".sl-md-keyword").first()).toHaveText("export");
  await expect(page.locator("math")).toHaveCount(2);
});

test("under a strict CSP, code is copied and an image loads only on a click", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await expect(page.getByText("up 12% — see")).toBeVisible();
  await page.getByRole("button", { name: "Copy code" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(CODE);

  await page.locator("pre").selectText();
  expect((await page.evaluate(() => getSelection().toString())).trimEnd()).toBe(CODE);

  expect(requests).toEqual([]);
  await page.getByRole("button", { name: /Load image from 127/ }).click();
  await expect.poll(() => requests).toEqual([null]);
  expect(errors).toEqual([]);
});

test("a formula is typeset under a strict CSP", async ({ page }) => {
  const [numerator, denominator] = await page
    .locator("mfrac > *")
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
  expect(numerator.bottom).toBeLessThanOrEqual(denominator.top);
  expect(errors).toEqual([]);
});

test("the keyboard scrolls wide tables and code", async ({ page }) => {
  for (const name of ["Table", "Code"]) {
    const area = page.getByRole("group", { name });
    await area.press("ArrowRight");
    await expect.poll(() => area.evaluate((element) => element.scrollLeft)).toBeGreaterThan(0);
  }
});

for (const colorScheme of ["light", "dark"]) {
  test(`has no axe violations and ignores the host's styles: ${colorScheme}`, async ({ page }, info) => {
    await page.emulateMedia({ colorScheme });
    // A picture that reaches past the viewport lays the page out anew, after its size was taken.
    await page.setViewportSize({ width: 1280, height: 1100 });
    const picture = await page.locator("#root").screenshot({ path: info.outputPath("markdown.png") });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await page.evaluate(() => document.body.classList.add("hostile"));
    expect((await page.locator("#root").screenshot()).equals(picture)).toBe(true);
  });
}
