import { execFile, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { getMimeType } from "hono/utils/mime";
import { createMockProvider } from "sightline/testing";
import { listen } from "#support/browser/site";
import { png } from "#support/data/images";
import { fixture } from "#support/data/office";

const root = resolve(import.meta.dirname, "../..");
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NO_COLOR: "1", FORCE_COLOR: "0" };
const mock = createMockProvider();
const servers = [];
let scratch;
let provider;
let tarball;

async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

test.beforeAll(async () => {
  test.setTimeout(300_000);
  scratch = mkdtempSync(join(tmpdir(), "sightline-package-"));
  provider = await listen((request) => mock.fetch(request));
  env.MOCK_URL = provider.url + new URL(mock.baseURL).pathname;
  // The build in `dist` is packed as it is. The install from a git URL shows that `prepare` makes one.
  tarball = join(
    scratch,
    (await run(root, "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", scratch))
      .trim()
      .split("\n")
      .at(-1),
  );
});

test.afterAll(() => {
  // A development server that is asked to end goes on writing its cache.
  for (const server of servers) process.kill(-server.pid, "SIGKILL");
  provider.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

async function install(name, source, { react, generation, more = [] }) {
  const folder = join(scratch, name);
  cpSync(join(import.meta.dirname, "consumer"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  writeFileSync(join(folder, "image.png"), png());
  const compilerOptions = {
    strict: true,
    module: "preserve",
    target: "es2023",
    jsx: "react-jsx",
    noEmit: true,
    types: ["vite/client"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["src"] }));
  const packages = [
    ...["react", "react-dom", "@types/react", "@types/react-dom"].map((one) => `${one}@${react}`),
    ...["@ai-sdk/openai", "@ai-sdk/anthropic"].map((one) => `${one}@${generation}`),
    ...["zod@4", "vite@8", "typescript@7", "hono@~4.13", "@hono/node-server@~2.1", ...more],
  ];
  await run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source, ...packages);
  return folder;
}

/** Starts a server and gives the address that it prints. */
function serve(cwd, command, ...args) {
  // In a group of its own, since a development server starts processes too.
  const server = spawn(command, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  return new Promise((resolveUrl, reject) => {
    server.on("exit", (code) => reject(new Error(`The server ended with ${code}`)));
    server.stdout.on("data", (data) => {
      const [url] = String(data).match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
      if (url) resolveUrl(url);
    });
  });
}

/** One file for each reader, which must run in a worker. */
async function readsFiles(page) {
  const files = {
    "orders.xlsx": fixture("libreoffice.xlsx"),
    "invoice.pdf": fixture("no-copying-r6.pdf"),
    "prices.csv": Buffer.from("item,price\nCaf\xe9 cr\xe8me,\x804.50\n", "latin1"),
  };
  await page.evaluate(() => {
    window.jobs = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      window.jobs++;
      postMessage.call(this, message);
    };
  });
  const picked = Object.entries(files).map(([name, buffer]) => ({ name, mimeType: "", buffer }));
  await page.locator("input[type=file]").setInputFiles(picked);
  await page.getByRole("combobox", { name: "Do these words from prices.csv look right?" }).waitFor();
  mock.reply("All read.");
  await page.getByRole("textbox", { name: "Message" }).fill("Read these");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("log")).toContainText("All read.");
  expect(mock.requests.at(-1).texts.join()).toMatch(/North,Café Müller,00501.*Café crème,€4\.50/s);
  expect(await page.evaluate(() => jobs)).toBe(3);
}

async function mainJob(page, url) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "console",
    (message) =>
      message.type() === "error" && !message.location().url.endsWith("favicon.ico") && problems.push(message.text()),
  );
  const log = page.getByRole("log");
  async function say(text) {
    await page.getByRole("textbox", { name: "Message" }).fill(text);
    await page.getByRole("button", { name: "Send" }).click();
  }

  const toolCalls = [{ name: "set_heading", args: { text: "Refunds" } }, { name: "capture_screenshot" }];
  mock.reply({ toolCalls }, "I see **refunds**.", "Still there.");
  await page.goto(url);
  await page.getByRole("button", { name: "Open assistant" }).click();
  await say("What is on the screen?");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(log.locator("strong")).toHaveText("refunds");
  await expect(page.getByRole("heading", { name: "Refunds" })).toBeVisible();
  const { images } = mock.requests.at(-1);
  expect(images.map(({ location }) => location)).toEqual(["tool-result"]);

  await expect(page.getByRole("button", { name: "Send" })).toBeVisible();
  await page.reload();
  await expect(log.getByText("7 letters")).toBeVisible();
  await expect(log.locator("img")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Orders" })).toBeVisible();
  await say("And now?");
  await expect(log.getByText("Still there.")).toBeVisible();
  expect(mock.requests.at(-1).images).toEqual(images);
  await readsFiles(page);
  expect(problems).toEqual([]);
}

async function checkViteAndNode(page, folder) {
  await run(folder, "npx", "tsc");
  for (const node of [process.execPath, process.env.SECOND_NODE].filter(Boolean)) {
    console.log((await run(folder, node, "script.mjs")).trim());
  }
  await run(folder, "npx", "vite", "build");
  // The embed comes from another origin, as it does from a CDN.
  const cdn = await listen(({ url }) => {
    const path = join(folder, "node_modules/sightline/dist", new URL(url).pathname);
    const headers = { "content-type": getMimeType(path), "access-control-allow-origin": "*" };
    return new Response(readFileSync(path), { headers });
  });
  const html = readFileSync(join(folder, "embed.html"), "utf8");
  writeFileSync(join(folder, "dist/embed.html"), html.replace('src="/', `src="${cdn.url}/`));
  const url = await serve(folder, process.execPath, "serve.mjs");
  await mainJob(page, url);

  mock.reply({ toolCalls: [{ name: "capture_screenshot" }] }, "A **plain** page.");
  await page.goto(`${url}/embed.html`);
  await page.getByRole("button", { name: "What is here?" }).click();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("log").locator("strong")).toHaveText("plain");
  expect(mock.requests.at(-1).images).toHaveLength(1);
  await readsFiles(page);
  cdn.close();
}

test("an install with React and a provider is under 25 packages and 40 MB, and has the notices", async () => {
  const folder = join(scratch, "light");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await run(
    folder,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    tarball,
    "react",
    "react-dom",
    "@ai-sdk/openai",
  );
  const modules = join(folder, "node_modules");
  const packages = Object.keys(JSON.parse(readFileSync(join(modules, ".package-lock.json"), "utf8")).packages);
  const entries = readdirSync(modules, { recursive: true }).map((path) => statSync(join(modules, path)));
  const megabytes = entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0) / 1e6;
  console.log(`${packages.length} packages, ${megabytes.toFixed(1)} MB`);
  expect(packages.length).toBeLessThan(25);
  expect(megabytes).toBeLessThan(40);

  const notices = (path) => readFileSync(join(modules, "sightline/dist", path, "THIRD-PARTY-NOTICES.md"), "utf8");
  expect(notices(".")).toMatch(/^## fflate .*?Copyright.*^## jschardet /ms);
  expect(notices("embed")).toMatch(/^## jschardet .*^## react-dom .*?Copyright/ms);
});

test("publint and attw find nothing in the tarball", async () => {
  expect(await run(root, "npx", "publint", "--strict", tarball)).toContain("All good");
  await run(root, "npx", "attw", tarball, "--profile", "esm-only", "--exclude-entrypoints", "styles.css");
});

test("from the tarball, with React 18 and generation 3 providers", async ({ page }) => {
  await checkViteAndNode(page, await install("tarball", tarball, { react: 18, generation: 3 }));
});

test("from a git URL, with React 19 and generation 4 providers", async ({ page }) => {
  await checkViteAndNode(page, await install("git", `git+${pathToFileURL(root)}`, { react: 19, generation: 4 }));
});

test("in a Next.js App Router app", async ({ page }) => {
  const folder = await install("next", tarball, { react: 19, generation: 4, more: ["next@16", "@types/node@20"] });
  writeFileSync(join(folder, "next.config.mjs"), "export default { typescript: { ignoreBuildErrors: true } };");
  await run(folder, "npx", "next", "build");
  const url = await serve(
    folder,
    process.execPath,
    "node_modules/next/dist/bin/next",
    "start",
    "-H",
    "127.0.0.1",
    "-p",
    "0",
  );
  await mainJob(page, url);
  await page.goto(`${url}/?inline=1`);
  await expect(page.getByRole("log").getByText("Welcome")).toBeVisible();
});

for (const title of ["Next.js", "Vite and a Node server"]) {
  test(`the quick start for ${title} works word for word`, async ({ page }) => {
    const text = readFileSync(join(root, "docs/quick-start.md"), "utf8");
    const section = text.split("\n## ").find((part) => part.startsWith(title));
    const folder = join(scratch, title.replace(/\W/g, "").toLowerCase());
    for (const [, name, content] of section.matchAll(/`([^`\n]+)`:\n\n```\w+\n(.*?)```/gs)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    const [installing, starting] = Array.from(section.matchAll(/```sh\n(.*?)```/gs), ([, commands]) => commands);
    const free = await listen(() => new Response());
    free.close();
    Object.assign(env, { OPENAI_API_KEY: "test", OPENAI_BASE_URL: env.MOCK_URL, PORT: new URL(free.url).port });
    await run(folder, "sh", "-ec", installing.replace("/path/to/sightline.tgz", tarball));
    // A person clicks as soon as they see the launcher, which may be before the page's scripts have run.
    await page.goto(await serve(folder, "sh", "-c", starting), { waitUntil: "commit", timeout: 120_000 });

    const steps = [{ action: "fill", name: "Amount", value: "80" }];
    mock.reply({ toolCalls: [{ name: "act_on_page", args: { steps } }] });
    await page.getByRole("button", { name: "Open assistant" }).click();
    await page.getByRole("textbox", { name: "Message" }).fill("Set the amount to 80");
    await page.getByRole("button", { name: "Send" }).click();
    await page.getByRole("button", { name: "Approve" }).click();
    await expect(page.getByRole("textbox", { name: "Amount" })).toHaveValue("80");
  });
}
