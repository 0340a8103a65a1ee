import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { getMimeType } from "hono/utils/mime";
import { build } from "vite";
import { ask, box, expectImages, log, pictures, reload, test } from "#support/browser/history-chat";
import { listen } from "#support/browser/site";
import { sourceAliases } from "../../scripts/source-aliases.js";

test.use({ timezoneId: "Pacific/Chatham", locale: "de-DE" });

/** With React's development build, since only that one warns about attributes and nesting. */
function bundle(options) {
  return build({
    configFile: false,
    logLevel: "error",
    root: resolve("tests/browser/pages/history-chat"),
    resolve: { alias: sourceAliases },
    define: { "process.env.NODE_ENV": '"development"' },
    ssr: { noExternal: true },
    build: { minify: false, ...options },
  });
}

test("server rendering hydrates without warnings, with history present", async ({ page, backend, mock }, info) => {
  await bundle({
    ssr: "render.tsx",
    outDir: info.outputPath("server"),
    rollupOptions: { output: { entryFileNames: "render.mjs", chunkFileNames: "[name]-[hash].mjs" } },
  });
  const { html } = await import(pathToFileURL(info.outputPath("server/render.mjs")).href);
  expect(html).toContain('role="log"');
  const { output } = await bundle({ write: false });
  const files = new Map(output.map((file) => [`/${file.fileName}`, file.code ?? file.source]));
  files.set(
    "/index.html",
    files.get("/index.html").replace('id="root">', () => `id="root">${html}`),
  );
  const site = await listen((request) => {
    const path = new URL(request.url).pathname.replace(/^\/$/, "/index.html");
    if (path.startsWith("/api/")) return backend.api(request);
    return new Response(files.get(path), { headers: { "content-type": getMimeType(path) } });
  });

  const printed = [];
  page.on("console", (message) => printed.push(message.text()));
  page.on("pageerror", (error) => printed.push(error.message));
  try {
    await page.goto(`${site.url}/?list`);
    await reload(page);
    mock.reply(pictures(2000, 1), "Here:\n\n```js\nconst answer = 42;\n```");
    await ask(page, "Show me", "const answer");
    await box(page).fill("A draft");
    await reload(page);
    await expect(log(page).locator("pre")).toContainText("const answer = 42;");
    await expectImages(page, 1);
    await expect(box(page)).toHaveValue("A draft");
    await expect(page.getByTestId("titles")).toHaveText("Show me");
    // The development build's greeting, which shows that warnings would be heard.
    expect(printed.filter((text) => text.includes("React DevTools")).length).toBeGreaterThan(0);
    expect(printed.filter((text) => !text.includes("React DevTools"))).toEqual([]);
  } finally {
    site.close();
  }
});
