import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { mockRuntime } from "../runtime/mock-runtime.js";
import { servePage } from "./site.js";

/** What docs/ui.md promises is enough. Every widget test runs under it. */
const CSP = "default-src 'self'; img-src 'self' blob: data:; worker-src 'self' blob:";

/** A page with the widget, a real Runtime and the mock provider. An uncaught error or CSP violation fails the test. */
export const test = base.extend({
  chat: async ({ page }, use) => {
    const mock = createMockProvider();
    const problems = [];
    const sites = [];
    page.on("pageerror", (error) => problems.push(error.message));
    await page.exposeFunction("violated", (text) => problems.push(text));
    await page.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => {
        // A sandboxed frame has a policy of its own.
        if (origin !== "null") violated(`${event.violatedDirective} ${event.sourceFile}`);
      }),
    );
    const input = page.getByRole("textbox", { name: "Message" });
    const button = (name) => page.getByRole("button", { name, exact: true });

    await use({
      mock,
      input,
      button,
      log: page.getByRole("log"),
      async visit(settings = {}, { name = "widget-app", api = "responses", csp = CSP, storage, runtime: more } = {}) {
        const { runtime } = mockRuntime({ mock, transport: api, storage, onError() {}, ...more });
        const site = await servePage(name, {
          api: runtime.fetch,
          headers: csp ? { "content-security-policy": csp } : {},
        });
        sites.push(site);
        await page.goto(`${site.url}/?set=${encodeURIComponent(JSON.stringify({ defaultOpen: true, ...settings }))}`);
      },
      async send(text) {
        await input.fill(text);
        await input.press("Enter");
      },
      /** Sends, and waits for the turn to end with this reply. */
      async exchange(text, reply) {
        mock.reply(reply);
        await this.send(text);
        await expect(this.log.locator("[data-role=assistant]").last()).toContainText(reply);
        await expect(button("Stop")).toBeHidden();
      },
      async expectAccessible() {
        for (const colorScheme of ["dark", "light"]) {
          await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
          const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
          expect(
            violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)),
          ).toEqual([]);
        }
      },
    });

    for (const site of sites) site.close();
    expect(problems).toEqual([]);
  },
});

/** Whether a click on either end of the element would reach it, without any scrolling. */
export const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const y = (top + bottom) / 2;
    return [left + 7, right - 7].every((x) => element.contains(element.getRootNode().elementFromPoint(x, y)));
  });
