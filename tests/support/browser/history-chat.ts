import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";
import { tool } from "sightline/server";
import { createMockProvider } from "sightline/testing";
import { z } from "zod";
import { mockRuntime } from "../runtime/mock-runtime.js";
import { breakStorage } from "./history-storage.js";
import { servePage } from "./site.js";

/** A PNG of noise, which no store can compress, of about this size. */
export function picture(seed, bytes = 2000) {
  const side = Math.ceil(Math.sqrt(bytes / 4));
  const data = createHash("shake128", { outputLength: side * side * 4 })
    .update(`${seed}`)
    .digest();
  return PNG.sync.write({ width: side, height: side, data }, { deflateLevel: 0, filterType: 0 });
}

export const pictures = (bytes, ...seeds) => ({
  toolCalls: seeds.map((seed) => ({ name: "picture", args: { seed, bytes } })),
});

/** Unless a reply is queued, the model echoes the person and acknowledges a result. */
function echo({ messages }) {
  const last = messages.at(-1);
  return last.role === "user" ? `Re: ${last.parts.at(-1).text}` : "Noted.";
}

/** The Runtime on the strict mock. `runs` holds the call id of each run of a tool, and `gate` keeps tools running. */
function createBackend() {
  const backend = { respond: echo, runs: [], gate: undefined };
  const mock = createMockProvider({ respond: (request) => backend.respond(request) });
  async function work(toolCallId) {
    backend.runs.push(toolCallId);
    await backend.gate;
    return "Worked.";
  }
  const refund = tool({
    description: "Refund an order",
    parameters: z.object({}),
    needsApproval: true,
    execute: (_, { toolCallId }) => work(toolCallId),
  });
  const { runtime } = mockRuntime({
    mock,
    transport: "anthropic",
    modelOptions: { id: "claude-sonnet-5", maxRetries: 0 },
    tools: { refund },
    onError() {},
  });
  async function api(request) {
    const { pathname, searchParams: query } = new URL(request.url);
    if (pathname === "/api/work") return new Response(await work(query.get("call")));
    if (pathname === "/api/picture") return new Response(picture(query.get("seed"), Number(query.get("bytes"))));
    return runtime.fetch(request);
  }
  return Object.assign(backend, { mock, api });
}

/** `tab` opens the widget in a new tab. Every test also fails on a refused request or an uncaught error. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  backend: async ({}, use) => {
    const backend = createBackend();
    await use(backend);
    expect(backend.mock.requests.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
  },
  mock: ({ backend }, use) => use(backend.mock),
  site: async ({ backend }, use) => {
    const site = await servePage("history-chat", { api: backend.api });
    await use(site);
    site.close();
  },
  tab: async ({ context, site }, use) => {
    const uncaught = [];
    context.on("weberror", (error) => uncaught.push(error.error().message));
    await use(async ({ faults = [], list = false, wait = true } = {}) => {
      const page = await context.newPage();
      await breakStorage(page, ...faults);
      await page.goto(site.url + (list ? "/?list" : ""));
      if (wait) await loaded(page);
      return page;
    });
    expect(uncaught).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const box = (page) => page.getByRole("textbox", { name: "Message" });
export const log = (page) => page.getByRole("log");
export const messages = (page) => log(page).locator("[data-role]");
export const errors = (page) => page.evaluate(() => window.errors);
export const lastTexts = (mock) => mock.requests.at(-1).texts.join("\n");

export function loaded(page) {
  return page.waitForFunction(() => window.state && state().status !== "loading");
}

export function idle(page) {
  return page.waitForFunction(() => window.state?.().status === "idle");
}

export async function reload(page) {
  await page.reload();
  await idle(page);
}

export async function send(page, text) {
  await box(page).fill(text);
  await box(page).press("Enter");
}

/** Sends, and waits for the reply. */
export async function ask(page, text, reply = `Re: ${text}`) {
  await send(page, text);
  await expect(messages(page).last()).toContainText(reply);
  await idle(page);
}

export async function startChat(page, text) {
  await button(page, "New chat").click();
  await ask(page, text);
}

export async function openList(page) {
  if ((await button(page, "Chat history").getAttribute("aria-expanded")) !== "true") {
    await button(page, "Chat history").click();
  }
}

export const rows = (page) => page.getByRole("list", { name: "Chat history" }).getByRole("listitem");

export async function expectThreads(page, titles) {
  await openList(page);
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await expect(rows(page)).toHaveText(titles.map((title) => new RegExp(`^${title}`)));
}

export async function switchTo(page, title) {
  await openList(page);
  await rows(page).filter({ hasText: title }).getByRole("button").first().click();
  await loaded(page);
}

export async function deleteThread(page, title) {
  await openList(page);
  const row = rows(page).filter({ hasText: title });
  await button(row, "Delete").click();
  await button(row, "Delete").click();
}

export async function renameThread(page, title, next) {
  await openList(page);
  await button(rows(page).filter({ hasText: title }), "Rename").click();
  await page.getByRole("textbox", { name: "Chat title" }).fill(next);
  await button(page, "Save").click();
}

export async function expectImages(page, count) {
  const drawn = () =>
    log(page).evaluate((log) => [...log.querySelectorAll("img")].filter((img) => img.naturalWidth).length);
  await expect.poll(drawn).toBe(count);
}

/** Presses Export within a part of the page, and gives the file's text. */
export async function download(page, within = page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(within, "Export").click()]);
  return readFile(await file.path(), "utf8");
}

export async function upload(page, text) {
  await openList(page);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
  await chooser.setFiles({ name: "chats.json", mimeType: "application/json", buffer: Buffer.from(text) });
}
