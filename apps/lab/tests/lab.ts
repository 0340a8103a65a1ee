import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { getRequestListener } from "@hono/node-server";
import { test as base, expect } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { buildPage } from "#support/browser/build-page";
import { serveFiles } from "#support/browser/site";
import { startLab } from "../server/start-lab.js";

export { expect };

/** A development build, which has the devtools and StrictMode. A page loads far sooner from it than from its source. */
async function builtPages() {
  const files = await buildPage(resolve("apps/lab"), {
    define: { "process.env.NODE_ENV": '"development"' },
    build: { minify: false, rolldownOptions: { input: ["apps/lab/index.html", "apps/lab/plain.html"] } },
  });
  const serve = getRequestListener(serveFiles(files, { hasRouter: true }), { overrideGlobalObjects: false });
  return { serve, close: async () => {} };
}

/** A Lab on a free port with its own data. `fromSource` serves its pages as `npm start` does. */
export async function openLab({ env = {}, fromSource = false } = {}) {
  const dataDir = await mkdtemp(join(tmpdir(), "sightline-lab-"));
  const lab = await startLab({ port: 0, env, dataDir, servePages: fromSource ? undefined : builtPages });
  return {
    url: lab.url,
    dataDir,
    async close() {
      await lab.close();
      await rm(dataDir, { recursive: true });
    },
  };
}

/** The tests of a worker share one Lab, so each one that changes an order has its own. */
export const test = base.extend({
  fromSource: [false, { scope: "worker", option: true }],
  lab: [
    async ({ fromSource }, use) => {
      const lab = await openLab({ fromSource });
      await use(lab);
      await lab.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ lab }, use) => use(lab.url),
  page: async ({ page }, use) => {
    const uncaught = [];
    page.on("pageerror", (error) => uncaught.push(error));
    await use(page);
    expect(uncaught).toEqual([]);
  },
});

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const choose = (page, name, label) => page.getByRole("combobox", { name, exact: true }).selectOption({ label });
export const lastReply = (page) => page.getByRole("log").locator("[data-role=assistant]").last();

/** A chat that was open in this tab opens again by itself. */
export async function openChat(page, address = "/") {
  await page.goto(address);
  const input = page.getByRole("textbox", { name: "Message" });
  await expect(button(page, "Open assistant").or(input).first()).toBeVisible();
  if (await button(page, "Open assistant").isVisible()) await button(page, "Open assistant").click();
  await expect(input).toBeVisible();
}

export async function ask(page, text) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await button(page, "Send").click();
}

/** Waits for the turn to end with this text. */
export async function expectAnswer(page, text) {
  await expect(lastReply(page)).toContainText(text);
  await expect(button(page, "Stop")).toBeHidden();
}

/** From the Runtime that the page talks to. */
function askDevtools(page, path) {
  const isStored = new URL(page.url()).searchParams.get("storage") === "server";
  return page.request.get(`/api/${isStored ? "stored-copilot" : "copilot"}/devtools/${path}`);
}

export async function sentRequests(page) {
  return (await askDevtools(page, "requests")).json();
}

function pathFor({ provider, id }, body) {
  if (provider.startsWith("anthropic")) return "messages";
  if (body.contents) return `models/${id}:streamGenerateContent?alt=sse`;
  return body.input ? "responses" : "chat/completions";
}

/** The newest provider request: its `raw` body, and what a mock of the test's own reads in it. */
export async function lastRequest(page) {
  const [{ id, model }] = await sentRequests(page);
  const raw = await (await askDevtools(page, `request-body?id=${id}`)).text();
  const reader = createMockProvider();
  await reader.fetch(`${reader.baseURL}/${pathFor(model, JSON.parse(raw))}`, { method: "POST", body: raw });
  return { ...reader.requests[0], raw };
}

/** Opens a tab of the devtools, and gives its content. */
export async function openDevtools(page, tab) {
  const panel = page.getByRole("complementary", { name: "Copilot devtools" });
  if (!(await panel.isVisible())) await button(page, "Devtools").click();
  await button(panel, tab).click();
  return panel.getByRole("region", { name: tab });
}

/** The colour of one pixel of a request's image, decoded by the browser. */
export function pixelAt(page, { data, mediaType }, x, y) {
  return page.evaluate(
    async ([url, x, y]) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(await createImageBitmap(await (await fetch(url)).blob()), -x, -y);
      return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [`data:${mediaType};base64,${data}`, Math.round(x), Math.round(y)],
  );
}

export async function violations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
