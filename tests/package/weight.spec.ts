import { expect, test } from "@playwright/test";
import { build } from "vite";
import { listen } from "#support/browser/site";
import { mockRuntime } from "#support/runtime/mock-runtime";
import { bundle, FIRST_REPLY, loadedWith, WITH_PAGE_HOOKS } from "../../scripts/host-bundle.js";

test("by the first formatted reply, a browser fetches just the files that check:size counts", async ({ page }) => {
  const chunks = await bundle(WITH_PAGE_HOOKS);
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    build: {
      write: false,
      rolldownOptions: { input: `${import.meta.dirname}/weight-host.js`, preserveEntrySignatures: "strict" },
    },
  });
  const react = ["react", "react/jsx-runtime", "react-dom"].map((name) => [name, "/host.js"]);
  const html = `<script type="importmap">${JSON.stringify({ imports: Object.fromEntries(react) })}</script>
    <script type="module">
      import { start } from "/host.js";
      import * as sightline from "/${chunks[0].fileName}";
      start(sightline);
    </script><main></main>`;
  const { mock, runtime } = mockRuntime();
  const fetched = [];
  const site = await listen((request) => {
    const path = new URL(request.url).pathname.slice(1);
    if (path.startsWith("api/")) return runtime.fetch(request);
    const chunk = chunks.find(({ fileName }) => fileName === path);
    if (chunk) fetched.push(path);
    const code = path === "host.js" ? output[0].code : chunk?.code;
    return new Response(code ?? html, { headers: { "content-type": code ? "text/javascript" : "text/html" } });
  });

  mock.reply("A **formatted** reply");
  await page.goto(site.url);
  // Page actions look for records a second after they mount.
  await expect.poll(() => fetched.join()).toContain("/records-");
  await page.getByRole("button", { name: "Open assistant" }).click();
  await page.getByRole("textbox").fill("Hi");
  await page.keyboard.press("Enter");
  await expect(page.locator("strong")).toHaveText("formatted");
  await expect(page.getByRole("button", { name: "Regenerate" })).toBeVisible();
  site.close();
  expect(mock.requests[0].tools).toEqual(expect.arrayContaining(["greet", "act_on_page", "capture_screenshot"]));
  expect(fetched.sort()).toEqual(
    loadedWith(chunks, FIRST_REPLY)
      .map(({ fileName }) => fileName)
      .sort(),
  );
});
