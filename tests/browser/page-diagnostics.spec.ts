import { expect } from "@playwright/test";
import { setBody, test } from "#support/browser/page-layer";

async function report(page) {
  const text = await page.evaluate(() => problemReport());
  return text
    .replace(/\d+ s ago(, )?/g, "")
    .replaceAll(" ()", "")
    .split("\n");
}

test("lists errors and failed requests without queries, headers, bodies or masked values", async ({ page, site }) => {
  await setBody(page, `<input autocomplete="cc-number" value="4242 4242 4242 4242">`);
  await page.route("**/down*", (route) => route.abort());
  await page.evaluate(async () => {
    recordProblems();
    console.error("Declined 4242424242424242 at https://me:SECRET@shop.test/pay?key=SECRET", { body: "SECRET" });
    for (let count = 0; count < 3; count++) console.error(new TypeError("No total"));
    await fetch("/");
    await fetch("/orders?token=SECRET#SECRET", {
      method: "post",
      body: "SECRET",
      headers: { authorization: "SECRET" },
    });
    await fetch(new Request("/down?SECRET")).catch(() => {});
    await fetch("/cancelled", { signal: AbortSignal.abort() }).catch(() => {});
    const request = new XMLHttpRequest();
    request.open("GET", "/old?SECRET");
    await new Promise((onloadend) => Object.assign(request, { onloadend }).send());
    await new Promise((onerror) =>
      document.body.append(Object.assign(new Image(), { onerror, src: "/logo.png?v=SECRET" })),
    );
  });
  await page.addScriptTag({ content: "Promise.reject(new Error('Late')); throw new RangeError('Boom')" });
  await expect
    .poll(() => report(page))
    .toEqual([
      "console.error: Declined [masked] at https://shop.test/pay [object]",
      "console.error (3 times): TypeError: No total",
      `request: POST ${site.url}/orders 404`,
      `request: GET ${site.url}/down failed to load`,
      `request: GET ${site.url}/old 404`,
      `request: GET ${site.url}/logo.png failed to load`,
      expect.stringMatching(/^uncaught: .*RangeError: Boom/),
      "uncaught: Unhandled rejection: Error: Late",
    ]);
});

test("masks a value however it was written, also once its form is cleared or gone", async ({ page }) => {
  await setBody(
    page,
    `<form><label>Password <input></label><label>City <input value="Utrecht"></label></form>
     <p data-copilot-mask>Salary 91,250</p><label>Security code <input value="1234 5678"></label>`,
  );
  await page.evaluate(() => void recordProblems());
  await page.getByLabel("Password").fill('hé "said" a&b\\c');
  await page.evaluate(() => {
    const { value } = document.querySelector("input");
    document.forms[0].reset();
    console.error(JSON.stringify({ value, city: "Utrecht" }));
    console.error(JSON.stringify(JSON.stringify({ value })));
    console.error(`body ${new URLSearchParams({ value })} or ${encodeURIComponent(value)}`);
    console.error("code 1234-5678, pay 91250, card 5555.5555.5555.4444, order 9876543210987654");
    document.body.replaceChildren();
  });
  expect((await report(page)).map((line) => line.replace("console.error: ", ""))).toEqual([
    '{"value":"[masked]","city":"Utrecht"}',
    String.raw`"{\"value\":\"[masked]\"}"`,
    "body value=[masked] or [masked]",
    "code [masked], pay [masked], card [masked], order 9876543210987654",
  ]);
});

test("keeps only the latest entries, each of a bounded length", async ({ page }) => {
  await page.evaluate(() => {
    recordProblems();
    for (let count = 1; count <= 80; count++) console.error(count, "x".repeat(5000));
  });
  const lines = await report(page);
  expect(lines).toHaveLength(50);
  expect(lines[0]).toMatch(/^console.error: 31 x{497}$/);
});

test("restores what it hooked when the last user stops, and leaves a later wrapper working", async ({ page }) => {
  const result = await page.evaluate(async () => {
    const hooked = () => [console.error, window.fetch, XMLHttpRequest.prototype.open];
    const originals = hooked();
    const isRestored = () => hooked().map((current, index) => current === originals[index]);
    const stops = [recordProblems(), recordProblems()];
    const states = stops.map((stop) => stop() ?? isRestored());

    const stop = recordProblems();
    const ours = window.fetch;
    const theirs = (...args) => ours(...args);
    window.fetch = theirs;
    stop();
    const { status } = await fetch("/missing");
    return { states, keptTheirs: window.fetch === theirs, status, report: problemReport() };
  });
  expect(result).toEqual({
    states: [Array(3).fill(false), Array(3).fill(true)],
    keptTheirs: true,
    status: 404,
    report: expect.stringMatching(/^No console errors/),
  });
});
