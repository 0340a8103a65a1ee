import { expect } from "@playwright/test";
import { listen } from "#support/browser/site";
import { test } from "#support/browser/widget";

const RESET = `
  *, ::before, ::after { margin: 0; padding: 0; border: 0 solid; box-sizing: content-box; line-height: 1; font-family: serif; color: red }
  body { text-align: center; text-transform: uppercase; letter-spacing: 2px; font-weight: 700; white-space: nowrap }
  svg, img { display: inline; width: 100%; max-width: 100%; height: auto; fill: red }
  div, span { position: relative; font-size: 30px }
  button, textarea, input, .host button { width: 100%; min-height: 60px; margin: 8px; padding: 20px; background: lime; font-size: 30px }
  summary { display: list-item } dt { font-weight: 700 } dd { margin: 9px }`;

const addCss = (page, css) =>
  page.evaluate((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    document.adoptedStyleSheets = [sheet];
    document.documentElement.classList.add("host");
  }, css);

test("our stylesheet changes nothing in the host", async ({ page, chat }) => {
  await chat.visit();
  await chat.exchange("Hi", "Hello");
  const [withOurs, without] = await page.evaluate(() => {
    document.documentElement.classList.add("dark");
    const hosts = [...document.querySelectorAll("html, body, body *:not(.sl-home, .sl-home *)")];
    const styles = () => hosts.map((element) => [...element.computedStyleMap()].join(";"));
    const first = styles();
    const [sheet] = document.styleSheets;
    for (let at = sheet.cssRules.length; at--; ) if (sheet.cssRules[at].cssText.includes("sl-")) sheet.deleteRule(at);
    document.querySelector(".sl-home").remove();
    return [first, styles()];
  });
  expect(withOurs.length).toBeGreaterThan(5);
  expect(withOurs).toEqual(without);
});

test("an aggressive reset changes nothing in the widget", async ({ page, chat }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await chat.visit();
  const toolCalls = [
    { name: "show_chart", args: { chartId: "a" } },
    { name: "refund_order", args: { order: 7, note: "Broken" } },
  ];
  chat.mock.reply({ reasoning: "Hm.", text: "A **list**:\n\n- one\n- `two`", toolCalls });
  await chat.send("Go");
  await expect(chat.button("Approve")).toBeVisible();
  await expect(chat.log.locator("img")).toHaveJSProperty("naturalWidth", 480);
  const looks = () =>
    page.evaluate(() =>
      [...document.querySelectorAll(".sl-panel *")].map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const { color, backgroundColor, font } = getComputedStyle(element);
        const paint = element.closest("svg") ? [color] : [color, backgroundColor, font];
        return [element.tagName, element.getAttribute("class"), x, y, width, height, ...paint].join(" ");
      }),
    );
  const before = await looks();
  await addCss(page, RESET);
  expect(await looks()).toEqual(before);
});

test("the theme follows the prop, then the host's class, then the system; variables apply from anywhere", async ({
  page,
  chat,
}) => {
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(24, 24, 27)"];
  const panel = page.getByRole("dialog");
  await chat.visit();
  await expect(panel).toHaveCSS("background-color", light);
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expect(panel).toHaveCSS("background-color", dark);
  await addCss(page, ":root { --sightline-background: rgb(1, 2, 3) }");
  await expect(panel).toHaveCSS("background-color", "rgb(1, 2, 3)");

  await page.emulateMedia({ colorScheme: "dark" });
  await chat.visit();
  await expect(panel).toHaveCSS("background-color", dark);
  await chat.visit({ theme: "light" });
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expect(panel).toHaveCSS("background-color", light);
});

test("the sidebar makes room, resizes by pointer and keys, and gives the room back", async ({ page, chat }) => {
  await chat.visit({ form: "sidebar" });
  const pageWidth = () => page.evaluate(() => document.body.offsetWidth);
  await expect.poll(pageWidth).toBe(880);
  const handle = page.getByRole("separator");
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(780, 300);
  await page.mouse.up();
  await expect.poll(pageWidth).toBe(780);
  await handle.press("ArrowRight");
  await expect.poll(pageWidth).toBe(804);
  await page.setViewportSize({ width: 400, height: 700 });
  await expect.poll(pageWidth).toBe(400);
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect.poll(pageWidth).toBe(804);
  await chat.button("Close").click();
  await expect.poll(pageWidth).toBe(1280);
});

test("Escape in the host's dialog closes only that, and in the chat only the chat", async ({ page, chat }) => {
  await chat.visit();
  await chat.input.waitFor();
  await page.evaluate(() => {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.ariaLabel = "Host";
    dialog.showModal();
    window.heard = 0;
    document.addEventListener("keydown", () => heard++);
  });
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog", { name: "Host" })).toBeHidden();
  await chat.input.press("Escape");
  await expect(chat.button("Open assistant")).toBeFocused();
  expect(await page.evaluate(() => heard)).toBe(1);
});

test("a remote image loads only on a click, or from an allowed origin", async ({ chat }) => {
  const asked = [];
  const remote = await listen((request) => {
    asked.push(new URL(request.url).pathname);
    return new Response(null, { status: 404 });
  });
  const show = async (settings) => {
    await chat.visit(settings, { csp: null });
    chat.mock.reply(
      `![a](${remote.url}/inline.png) ![b][ref] <img src="${remote.url}/raw.png"> end\n\n[ref]: ${remote.url}/ref.png`,
    );
    await chat.send("Show");
    await expect(chat.button("Regenerate")).toBeVisible();
  };
  await show({});
  const load = chat.log.getByRole("button", { name: "Load image" });
  await expect(load).toHaveCount(2);
  expect(asked).toEqual([]);
  await load.first().click();
  await expect.poll(() => asked).toEqual(["/inline.png"]);
  await show({ imageOrigins: [remote.url] });
  await expect.poll(() => asked).toContain("/ref.png");
  expect(asked).not.toContain("/raw.png");
  remote.close();
});

test("when lazy code cannot be fetched, the page and the chat go on", async ({ page, chat }) => {
  const lazy = /assets\/(markdown|thread-browser|call-view|consent-card)-/;
  await page.route(lazy, (route) => route.abort());
  await chat.visit();
  await chat.exchange("Hi", "Still **here**");
  await expect(chat.log.getByText("Still **here**")).toBeVisible();
  await chat.button("Chat history").click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.keyboard.press("Enter");

  chat.mock.reply({ toolCalls: [{ name: "capture_screenshot" }] }, "Without it, then.");
  await chat.send("Look");
  await chat.button("Cancel").click();
  await expect(chat.log).toContainText("Without it, then.");
  await expect(page.getByRole("heading", { name: "Orders" })).toBeVisible();

  expect(await page.evaluate(() => errors.join())).toMatch(/could not be loaded.*markdown/);

  await page.unroute(lazy);
  await chat.button("Retry").click();
  await expect(page.locator("[data-tool]")).toBeVisible();
});
