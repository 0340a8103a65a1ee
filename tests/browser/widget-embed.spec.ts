import { expect } from "@playwright/test";
import { postgresStorage } from "sightline/postgres";
import { servePage } from "#support/browser/site";
import { test } from "#support/browser/widget";
import { openDatabase } from "#support/runtime/database";
import { mockRuntime } from "#support/runtime/mock-runtime";

test.beforeEach(({ chat }) => chat.visit({}, { name: "widget-embed" }));

const add = (count) => ({ toolCalls: [{ name: "add_to_cart", args: { count } }] });

test("a page without React gets checked tools, context, screenshots and saved history", async ({ page, chat }) => {
  await chat.button("Open assistant").click();
  await expect(page.getByRole("dialog", { name: "Helper" })).toHaveCSS("position", "fixed");
  await expect(chat.input).toBeFocused();
  chat.mock.reply(add(0), add(2), { toolCalls: [{ name: "capture_screenshot" }] }, "All **done**");
  await chat.button("Two").click();
  await chat.button("Share").click();
  await expect(chat.log).toContainText("All done");
  await expect(chat.log.locator("[data-tool=add_to_cart]")).toHaveText(["<b>0</b> failed", "<b>2</b> done"]);
  expect(await page.evaluate(() => cart)).toEqual([2]);
  expect(chat.mock.requests[0].texts.join()).toContain("0 lines");
  expect(chat.mock.requests[0].texts.join()).toContain("language en-US");
  expect(chat.mock.requests[3].images).toHaveLength(1);
  await chat.expectAccessible();
  await chat.input.press("Escape");
  await expect(chat.button("Open assistant")).toBeFocused();

  await page.reload();
  await page.evaluate(() => element.toggleAttribute("open"));
  await expect(chat.log).toContainText("All done");
  expect(await page.evaluate(() => cart)).toEqual([]);
  await page.evaluate(() => element.setAttribute("storage-scope", "bob"));
  await expect(chat.log).toContainText("How can I help?");
});

test("script can configure it, send, remove a tool and move it", async ({ page, chat }) => {
  chat.mock.reply("Hello");
  const request = page.waitForRequest("**/api/copilot");
  await page.evaluate(async () => {
    element.removeAttribute("storage-scope");
    element.setAttribute("mode", "inline");
    element.configure({ headers: { "x-token": "abc" }, labels: { send: "Senden" } });
    removeTool();
    await element.copilot.send("Hi");
    document.querySelector("main").append(element);
  });
  expect((await request).headers()["x-token"]).toBe("abc");
  expect(chat.mock.requests[0].tools).toEqual(["capture_screenshot"]);
  await expect(chat.log.getByText("Hello")).toBeInViewport();
  await expect(chat.button("Senden")).toBeVisible();
  await page.evaluate(() => element.remove());
  expect(await page.evaluate(() => element.shadowRoot.childElementCount)).toBe(0);
});

test("typing does not reach the page's shortcuts", async ({ page, chat }) => {
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("keydown", ({ key }) => heard.push(key));
  });
  await chat.button("Open assistant").click();
  await page.keyboard.type("g/");
  await page.keyboard.press("Control+k");
  await expect(chat.input).toHaveValue("g/");
  expect(await page.evaluate(() => heard)).toEqual(["Control", "k"]);
});

test("a wrong attribute or tool gives an error that names it", async ({ page }) => {
  const message = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("sightline-error", ({ detail }) => resolve(detail.message));
        element.setAttribute("mode", "floating");
      }),
  );
  expect(message).toContain("mode must be one of popup, sidebar, inline");
  const register = () => element.registerTool("list", { description: "", parameters: { type: "array" } });
  await expect(page.evaluate(register)).rejects.toThrow(/"list".*object schema/);
});

test("with page-actions, the model fills in a modal dialog once the person approves", async ({ page, chat }) => {
  await page.evaluate(() => {
    element.toggleAttribute("page-actions");
    document.body.insertAdjacentHTML("beforeend", "<dialog><label>Coupon <input></label></dialog>");
    document.querySelector("dialog").showModal();
  });
  const steps = [{ action: "fill", name: "Coupon", value: "SPRING" }];
  chat.mock.reply({ toolCalls: [{ name: "act_on_page", args: { steps } }] });
  await chat.button("Open assistant").click();
  await chat.send("Use my coupon");
  await chat.button("Approve").click();
  await expect(page.getByRole("textbox", { name: "Coupon" })).toHaveValue("SPRING");
});

test("consent and approval are asked unless turned off, and the map comes and goes", async ({ page, chat }) => {
  await page.evaluate(() => {
    document.querySelector("main").insertAdjacentHTML("beforeend", "<label>Coupon <input></label>");
    for (const name of ["page-tools", "page-actions", "open"]) element.toggleAttribute(name);
    for (const name of ["consent", "approval", "when-and-where"]) element.setAttribute(name, "false");
    element.appMap = {
      pages: [{ path: "/orders", title: "Orders" }],
      navigate: (path) => history.pushState(null, "", path),
    };
  });
  const coupon = page.getByRole("textbox", { name: "Coupon" });
  const fill = (value) => ({ name: "act_on_page", args: { steps: [{ action: "fill", name: "Coupon", value }] } });
  const open = { name: "open_page", args: { path: "/orders" } };
  chat.mock.reply({ toolCalls: [open, { name: "read_page" }, fill("SPRING")] }, "Unasked");
  await chat.send("Use my coupon");
  await expect(chat.log).toContainText("Unasked");
  await expect(coupon).toHaveValue("SPRING");
  await expect(page).toHaveURL(/\/orders$/);
  expect(chat.mock.requests[0].texts.join()).not.toContain("language en-US");

  await page.evaluate(() => {
    element.appMap = undefined;
    element.configure({ page: { approval: ({ value }) => value === "FREE" } });
  });
  chat.mock.reply({ toolCalls: [fill("SUMMER")] }, { toolCalls: [fill("FREE")] });
  await chat.send("Try others");
  await expect(chat.button("Approve")).toBeVisible();
  await expect(coupon).toHaveValue("SUMMER");
  expect(chat.mock.requests.at(-1).tools).not.toContain("open_page");
});

test("a token is fetched once, renewed when refused, and never kept for another user", async ({ page, chat }) => {
  const { db, close } = await openDatabase();
  let session = "ada";
  let era = 1;
  const issued = [];
  const { runtime } = mockRuntime({
    mock: chat.mock,
    storage: postgresStorage(db),
    authenticate: ({ headers }) => headers.get("authorization")?.match(`^Bearer (\\w+)-${era}$`)?.[1],
  });
  function token(request) {
    if (!session) return Response.redirect(new URL("/", request.url));
    issued.push(`${session}-${era}`);
    return Response.json({ token: issued.at(-1) });
  }
  const site = await servePage("widget-embed", {
    api: (request) => (request.url.endsWith("/token") ? token : runtime.fetch)(request),
  });
  await page.goto(site.url);
  await page.evaluate(() => {
    element.setAttribute("token-url", "/api/token");
    element.setAttribute("storage", "server");
    element.toggleAttribute("open");
    element.configure({ headers: { "x-shop": "north" } });
  });
  const request = page.waitForRequest("**/api/copilot");
  await chat.exchange("Hi", "First");
  expect((await request).headers()).toMatchObject({ authorization: "Bearer ada-1", "x-shop": "north" });
  era++;
  await chat.exchange("Again", "Second");
  expect(issued).toEqual(["ada-1", "ada-2"]);

  era++;
  session = undefined;
  await chat.send("Still there?");
  await expect(page.getByRole("alert").first()).toContainText("Sign in again");
  // The storage alert may come first, while the turn is still trying.
  const retry = chat.log.getByRole("button", { name: "Retry" });
  await expect(retry).toBeVisible();
  session = "ada";
  chat.mock.reply("Third");
  await retry.click();
  await expect(chat.log).toContainText("Third");

  session = "bob";
  await page.evaluate(() => element.setAttribute("storage-scope", "bob"));
  await chat.exchange("Hello", "For Bob");
  await expect(chat.log).not.toContainText("First");
  const { rows } = await db.query("select user_id from sightline_threads order by 1");
  expect(rows).toEqual([{ user_id: "ada" }, { user_id: "bob" }]);
  site.close();
  await close();
});
