import { writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { servePage } from "#support/browser/site";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { createBrowser, ENTER } from "./browser.js";
import { withBrowser } from "./drivers.js";

export const COMPOSER = ".sl-root textarea";

function createChat(browser, mock, serve) {
  const log = () => browser.run(() => document.querySelector("[role=log]")?.textContent ?? "");
  const shows = (text) => expect.poll(log, { intervals: [100] }).toContain(text);
  return {
    mock,
    log,
    shows,
    press: (name) => browser.click("button", name),
    /** Opens the test page, with the settings that page/main.tsx reads, and returns its address. */
    async visit(settings, storage, routes) {
      const url = await serve(settings, storage, routes);
      await browser.visit(url);
      await browser.reach(COMPOSER);
      return url;
    },
    async send(text, ...replies) {
      mock.reply(...replies);
      await browser.click(COMPOSER);
      await browser.press(text + ENTER);
    },
    /** Waits for the turn to end with this text. */
    async answered(text) {
      await shows(text);
      await expect.poll(() => browser.run(() => document.querySelector("button[aria-label=Stop]"))).toBeNull();
    },
  };
}

/** A page with the widget, a real Runtime and the mock provider. Any error in the page or the Runtime fails the test. */
export const test = base.extend({
  engine: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    ({}, use, { project }) => withBrowser(project.name, (command) => use(createBrowser(command))),
    { scope: "worker", timeout: 240_000 },
  ],
  chat: async ({ engine }, use, info) => {
    const mock = createMockProvider();
    const problems = [];
    let site;
    async function serve(settings, storage, routes = {}) {
      // A port may come round again, and with it an earlier test's stored chats.
      const user = crypto.randomUUID();
      const onError = (error) => problems.push(error);
      const { runtime } = mockRuntime({ mock, storage, authenticate: () => user, onError });
      const api = (request) => (routes[new URL(request.url).pathname] ?? runtime.fetch)(request);
      site = await servePage("../../engines/page", { api });
      return `${site.url}/?set=${encodeURIComponent(JSON.stringify({ user, ...settings }))}`;
    }

    await use(createChat(engine, mock, serve));

    try {
      if (info.status !== "passed") writeFileSync(info.outputPath("screen.png"), await engine.screenshot());
      await engine.closeTabs(async () => problems.push(...(await engine.run(() => window.problems?.() ?? []))));
    } finally {
      site?.close();
    }
    expect(problems).toEqual([]);
  },
});
