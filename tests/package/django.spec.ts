import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { listen } from "#support/browser/site";
import { openSchema, serverUrl } from "#support/runtime/database";
import { clientOf, user } from "#support/runtime/harness";

const mock = createMockProvider();
const env = { ...process.env, OPENAI_API_KEY: "test", PIP_COMPILE: "false", npm_config_audit: "false" };
const servers = [];
const urls = {};
let scratch;
let folder;
let provider;
let commands;

const run = async (cwd, ...command) =>
  (await promisify(execFile)(command[0], command.slice(1), { cwd, env })).stdout.trim();

/** Starts a server in a process group of its own, and waits until this address answers. */
async function start([command, ...args], url, variables) {
  const options = { cwd: folder, env: { ...env, ...variables }, detached: true };
  const server = spawn(command, args, options);
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (data) => (printed += data));
  servers.push(server);
  const state = () =>
    fetch(url).then(
      ({ status }) => status,
      () => printed,
    );
  await expect.poll(state, { timeout: 120_000, intervals: [200] }).toBe(200);
  return server;
}

/** Signs with PyJWT. Each item holds arguments of `jwt.encode`, in Python. */
async function tokensOf(...items) {
  const program = `import jwt, time, warnings; warnings.simplefilter("ignore")
secret = open("token-secret").read().strip()
claims = {"sub": "1", "aud": "sightline", "exp": time.time() + 300}
${items.map((item) => `print(jwt.encode(${item}))`).join("\n")}`;
  return (await run(folder, ".venv/bin/python", "-c", program)).split("\n");
}

// The page's own commands and files are used. Only the tarball's path and the two ports are replaced.
test.beforeAll(async () => {
  test.setTimeout(300_000);
  scratch = mkdtempSync(join(tmpdir(), "sightline-django-start-"));
  folder = join(scratch, "shop");
  mkdirSync(folder);
  provider = await listen((request) => mock.fetch(request));
  env.OPENAI_BASE_URL = provider.url + new URL(mock.baseURL).pathname;
  const packed = await run(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", scratch);
  const free = await Promise.all([1, 2, 3].map(() => listen(() => new Response())));
  [urls.django, urls.sightline, urls.second] = free.map(({ url }) => url);
  for (const site of free) site.close();

  const text = readFileSync("docs/django.md", "utf8")
    .replaceAll("/path/to/sightline.tgz", join(scratch, packed.split("\n").at(-1)))
    .replaceAll("127.0.0.1:8000", new URL(urls.django).host)
    .replaceAll("127.0.0.1:8787", new URL(urls.sightline).host);
  commands = Array.from(text.matchAll(/```sh\n(.*?)```/gs), ([, lines]) => ["sh", "-ec", lines]);
  await run(folder, ...commands[0]);
  for (const [, adds, name, content] of text.matchAll(/(end of )?`([^`\n]+)`:\n\n```(?!sh)\w+\n(.*?)```/gs)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    (adds ? appendFileSync : writeFileSync)(join(folder, name), content);
  }
  await Promise.all([start(commands[1], `${urls.sightline}/health`), start(commands[2], `${urls.django}/admin/`)]);
});

test.afterAll(() => {
  for (const { pid, stdout } of servers) if (!stdout.closed) process.kill(-pid, "SIGKILL");
  provider.close();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

test("the quick start for Django works word for word", async ({ page }) => {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.goto(`${urls.django}/admin/`);
  await page.getByLabel("Username").fill("ada");
  await page.getByLabel("Password").fill("change-me");
  await button("Log in").click();

  const steps = [
    { action: "fill", name: "Name:", value: "Support" },
    { action: "click", role: "button", name: "Save" },
  ];
  mock.reply(
    { toolCalls: [{ name: "open_page", args: { path: "/admin/auth/group/add/" } }] },
    { toolCalls: [{ name: "act_on_page", args: { steps } }] },
    "The group is there.",
  );
  await page.addLocatorHandler(button("Share"), (share) => share.click(), { noWaitAfter: true });
  await button("Open assistant").click();
  // Its reader is loaded from the other origin.
  const sheet = { name: "groups.csv", mimeType: "text/csv", buffer: Buffer.from("name\nSupport caf\xe9\n", "latin1") };
  await page.locator("sightline-copilot input[type=file]").setInputFiles(sheet);
  await page.getByRole("button", { name: "Remove groups.csv" }).waitFor();
  await page.getByRole("textbox", { name: "Message" }).fill("Add a group named Support");
  await button("Send").click();
  await button("Approve").click();
  await expect(page.getByText("was added successfully")).toContainText("Support");
  await expect(page.getByRole("log")).toContainText("The group is there.");
  expect(mock.requests[0].texts.join()).toContain("Support café");
  expect(problems).toEqual([]);
});

test("PyJWT's tokens are taken or refused as the manual says", async () => {
  const tokens = await tokensOf(
    "claims, secret",
    'claims, secret, "HS512"',
    'claims, None, "none"',
    'claims, "another"',
    'claims | {"sub": 1}, secret',
    'claims | {"exp": time.time() - 60}, secret',
    ...["sub", "aud", "exp"].map((name) => `{k: v for k, v in claims.items() if k != "${name}"}, secret`),
  );
  const info = (token) =>
    fetch(`${urls.sightline}/api/copilot/info`, { headers: { authorization: `Bearer ${token}` } });
  const [good, ...bad] = (await Promise.all(tokens.map(info))).map(({ status }) => status);
  expect([good, bad]).toEqual([200, Array(8).fill(401)]);
});

test("SIGTERM to npx leaves no server behind", async () => {
  const npx = await start(["npx", "sightline", "serve"], `${urls.second}/health`, {
    SIGHTLINE_PROVIDER: "openai",
    SIGHTLINE_MODEL: "gpt-6-luna",
    SIGHTLINE_TOKEN_SECRET: "x".repeat(32),
    SIGHTLINE_LISTEN: new URL(urls.second).port,
  });
  npx.kill("SIGTERM");
  // The server holds the same output.
  await expect.poll(() => npx.stdout.closed).toBe(true);
});

test("the installed command has all its parts, and on SIGTERM finishes a reply and ends", async () => {
  const database = serverUrl && (await openSchema());
  mkdirSync(join(folder, "help"));
  writeFileSync(join(folder, "help/groups.html"), "<h1>Groups</h1><p>A group holds permissions.");
  const entry = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  const server = await start(["node_modules/.bin/sightline", "serve"], `${urls.second}/health`, {
    SIGHTLINE_PROVIDER: "anthropic",
    SIGHTLINE_MODEL: "claude-sonnet-5-6",
    SIGHTLINE_BASE_URL: env.OPENAI_BASE_URL,
    SIGHTLINE_API_KEY: "test",
    SIGHTLINE_TOKEN_SECRET: readFileSync(join(folder, "token-secret"), "utf8").trim(),
    SIGHTLINE_LISTEN: new URL(urls.second).port,
    SIGHTLINE_DATABASE_URL: database?.url,
    SIGHTLINE_HELP_FOLDER: "help",
    SIGHTLINE_HELP_URL: "https://example.com/help/",
    SIGHTLINE_MCP_SERVERS: JSON.stringify({ all: { command: process.execPath, args: [entry, "stdio"] } }),
  });
  const ended = once(server, "exit");
  const [token] = await tokensOf("claims, secret");
  const client = clientOf(fetch, { base: `${urls.second}/api/copilot` });
  mock.reply({ toolCalls: [{ name: "search_help", args: { query: "group" } }] });
  const slow = mock.stream();
  const reply = await client.start({ messages: [user()] }, { headers: { authorization: `Bearer ${token}` } });
  const { tools, texts } = await slow.requested;
  expect(tools).toContain("all_echo");
  expect(texts.join()).toContain("A group holds permissions.");
  slow.text("Before");

  server.kill("SIGTERM");
  await expect.poll(() => fetch(`${urls.second}/health`).catch(() => "refused")).toBe("refused");
  slow.text(" and after");
  slow.finish();
  expect(await reply.until()).toMatchObject({ text: "Before and after", error: undefined });
  expect(await ended).toEqual([0, null]);
  await database?.close();
});
