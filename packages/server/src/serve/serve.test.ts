import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { generateKeyPair, UnsecuredJWT } from "jose";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { user } from "#support/runtime/harness";
import { closedPort, folderOf, inSeconds, refusalOf, SECRET, serve, sign } from "#support/runtime/serve";
import { readVariables } from "./environment.js";
import { limitRunsPerHour } from "./run-limit.js";
import { readSettings } from "./settings.js";

const ask = () => ({ messages: [user()] });

describe("settings", () => {
  test.each([
    ["openai", "gpt-6-luna", "OPENAI_API_KEY", "responses"],
    ["Anthropic", "claude-sonnet-5-6", "ANTHROPIC_API_KEY", "anthropic"],
    ["google", "gemini-3.8-flash", "GOOGLE_GENERATIVE_AI_API_KEY", "gemini"],
    ["azure", "prod", "AZURE_API_KEY", "responses"],
    ["compatible", "llama", "SIGHTLINE_API_KEY", "chat"],
    ["ollama", "llava", "SIGHTLINE_API_KEY", "chat"],
  ])("%s answers, with its key and the system prompt", async (provider, model, key, api) => {
    const { mock, run, url, lines } = await serve({
      SIGHTLINE_PROVIDER: provider,
      SIGHTLINE_MODEL: model,
      SIGHTLINE_CONTEXT_TOKENS: "50000",
      SIGHTLINE_SYSTEM_FILE: join(folderOf({ "a.txt": Buffer.from("\uFEFFHelp in the café.", "utf16le") }), "a.txt"),
      [key]: "the-own-key\r",
    });
    mock.reply("Hello");
    expect((await run(ask())).text).toBe("Hello");
    expect(mock.requests[0]).toMatchObject({ api, model, system: expect.stringContaining("Help in the café.") });
    expect(Object.values(mock.requests[0].headers).join()).toContain("the-own-key");
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(lines).toEqual([]);
  });

  test("one start names every wrong setting, and prints none of their values", async () => {
    const wrong = {
      SIGHTLINE_PROVIDER: "hush-provider",
      SIGHTLINE_MODEL: " ",
      SIGHTLINE_BASE_URL: "localhost:4000/hush",
      SIGHTLINE_API_KEY: "hush key",
      SIGHTLINE_CONTEXT_TOKENS: "128k",
      SIGHTLINE_TOKEN_SECRET: "hush".padEnd(31, "x"),
      SIGHTLINE_ORIGINS: "https://shop.example.com/hush",
      SIGHTLINE_SYSTEM_FILE: "Be hush and brief.",
      SIGHTLINE_DATABASE_URL: "mysql://root:hush@127.0.0.1/shop",
      SIGHTLINE_HELP_URL: "hush",
      SIGHTLINE_MCP_SERVERS: '{"shop": {"headers": {"authorization": hush}}}',
      SIGHTLINE_RUNS_AT_ONCE: "0",
      SIGHTLINE_RUNS_PER_HOUR: "-1",
      SIGHTLINE_LISTEN: "127.0.0.1:99999",
      SIGHTLINE_STOP_SECONDS: "30s",
      SIGHTLINE_ORIGNS: "hush",
    };
    const printed = await refusalOf(wrong);
    const named = printed.split("\n").map((line) => line.split(" ")[0]);
    expect(named.sort()).toEqual(Object.keys(wrong).sort());
    expect(printed).not.toContain("hush");
  });

  test.each([
    [{ SIGHTLINE_TOKEN_SECRET: "" }, /^SIGHTLINE_TOKEN_SECRET is not set/],
    [{ SIGHTLINE_TOKEN_SECRET: `-----BEGIN PUBLIC KEY-----\n${SECRET}` }, /^SIGHTLINE_TOKEN_SECRET is a PEM key/],
    [{ OPENAI_API_KEY: undefined }, /^OPENAI_API_KEY is not set/],
    [{ SIGHTLINE_PROVIDER: "compatible", SIGHTLINE_BASE_URL: "" }, /^SIGHTLINE_BASE_URL is not set/],
    [{ SIGHTLINE_PROVIDER: "azure", SIGHTLINE_BASE_URL: "" }, /^AZURE_RESOURCE_NAME is not set/],
    [{ SIGHTLINE_SYSTEM: "Be brief.", SIGHTLINE_SYSTEM_FILE: "LICENSE" }, /both set/],
    [{ SIGHTLINE_ORIGINS: "*" }, /^SIGHTLINE_ORIGINS/],
    [{ SIGHTLINE_ORIGINS: "https://*.example.com" }, /^SIGHTLINE_ORIGINS/],
    [{ SIGHTLINE_ORIGINS: "https://example.com localhost:8000" }, /^SIGHTLINE_ORIGINS.*Number 2/],
    [{ SIGHTLINE_HELP_FOLDER: "docs" }, /^SIGHTLINE_HELP_URL is not set/],
    [{ SIGHTLINE_DATABASE_URL: "postgres://127.0.0.1:1/ss@127.0.0.1/shop" }, /^SIGHTLINE_DATABASE_URL.*Percent-encode/],
    [{ SIGHTLINE_MCP_SERVERS: '{"shop": {"command": "x", "args": "y"}}' }, /wrong "args" for "shop"/],
    [{ SIGHTLINE_MCP_SERVERS: "missing.json" }, /^SIGHTLINE_MCP_SERVERS is neither/],
  ])("%j does not start", async (variables, expected) => {
    expect(await refusalOf(variables)).toMatch(expected);
  });

  test("what cannot be reached is named too, without its credentials", async () => {
    const place = `127.0.0.1:${await closedPort()}`;
    const printed = await refusalOf({
      SIGHTLINE_DATABASE_URL: `postgres://shop:hush-hush@${place}/shop`,
      SIGHTLINE_HELP_FOLDER: "no-such-folder",
      SIGHTLINE_HELP_URL: "https://example.com/help",
      SIGHTLINE_MCP_SERVERS: JSON.stringify({
        far: { url: `http://ada:hush-hush-2@${place}/mcp?key=hush-hush-3` },
        near: { command: "./no-such-program" },
      }),
    });
    expect(printed.split("\n")).toEqual([
      expect.stringMatching(/^SIGHTLINE_DATABASE_URL.*ECONNREFUSED/),
      expect.stringMatching(/^SIGHTLINE_HELP_FOLDER.*no such file/),
      expect.stringMatching(/^SIGHTLINE_MCP_SERVERS.*"far"/),
      expect.stringMatching(/^SIGHTLINE_MCP_SERVERS.*"near".*ENOENT/),
    ]);
    expect(printed).not.toContain("hush");
    const { url } = await serve();
    expect(await refusalOf({ SIGHTLINE_LISTEN: new URL(url).host })).toMatch(/^SIGHTLINE_LISTEN.*EADDRINUSE/);
  });

  test("by default it listens on loopback, and the manual lists every variable that it reads", () => {
    const asked = new Set();
    const environment = new Proxy({}, { get: (_, name) => void asked.add(name) });
    expect(readSettings(readVariables(environment)).address).toEqual({ host: "127.0.0.1", port: 8787 });
    const manual = readFileSync("docs/serve.md", "utf8");
    expect([...asked].filter((name) => !manual.includes(`\`${name.replace("SIGHTLINE_", "")}\``))).toEqual([]);
  });

  test("a database may be on a Unix socket", () => {
    const SIGHTLINE_DATABASE_URL = "postgresql://ada:p%2Fword@/shop?host=/run/shop";
    const variables = readVariables({ SIGHTLINE_DATABASE_URL });
    expect(readSettings(variables).databaseUrl).toBe(SIGHTLINE_DATABASE_URL);
    expect(variables.redact("Not p/word")).toBe("Not [hidden]");
  });

  test("a provider's refusal is logged in one line, without the key or the chat", async () => {
    const { mock, run, lines } = await serve();
    mock.reply({ error: { status: 401, message: "Incorrect API key: sk-test-key" } });
    expect((await run({ messages: [user("My salary")] })).error).toBeDefined();
    expect(lines).toEqual([expect.stringMatching(/^provider_auth in run .*API key/)]);
    expect(lines[0]).not.toMatch(/sk-test-key|salary/);
  });
});

describe("sign-in", () => {
  const unsigned = () => new UnsecuredJWT({ sub: "ada", aud: "sightline", exp: inSeconds(300) }).encode();
  const withKeyPair = async () => sign({}, { alg: "ES256", key: (await generateKeyPair("ES256")).privateKey });

  test.each([
    ["no token", () => "", /^Sign in to use the assistant\.$/],
    ["the secret itself", () => SECRET, /not a JSON Web Token/],
    ["Python's repr of bytes", async () => `b'${await sign()}'`, /not a JSON Web Token/],
    ["HS512", () => sign({}, { alg: "HS512" }), /not signed with HS256/],
    ["a key pair", withKeyPair, /not signed with HS256/],
    ["none", unsigned, /not signed with HS256/],
    ["another secret", () => sign({}, { key: Buffer.from(`${SECRET}\n`) }), /another secret/],
    ["no sub", () => sign({ sub: undefined }), /no "sub"/],
    ["a number as sub", () => sign({ sub: 7 }), /"sub"/],
    ["an empty sub", () => sign({ sub: "" }), /"sub"/],
    ["no aud", () => sign({ aud: undefined }), /no "aud"/],
    ["another aud", () => sign({ aud: "password-reset" }), /wrong "aud"/],
    ["no exp", () => sign({ exp: undefined }), /no "exp"/],
    ["an exp that has passed", () => sign({ exp: inSeconds(-60) }), /expired/],
    ["an exp in milliseconds", () => sign({ exp: Date.now() + 1000 }), /seconds since 1970/],
  ])("%s gets a 401 that says why", async (_, token, expected) => {
    const { run, mock } = await serve();
    const { status, error } = await run(ask(), { headers: { authorization: `Bearer ${await token()}` } });
    expect([status, error.message]).toEqual([401, expect.stringMatching(expected)]);
    expect(mock.requests).toEqual([]);
  });

  test("the audience can be chosen, and the app's clock may be a little off", async () => {
    const { call } = await serve({ SIGHTLINE_TOKEN_AUDIENCE: "shop" });
    const authorization = `bearer ${await sign({ aud: ["shop", "other"], nbf: inSeconds(10) })}`;
    expect((await call("GET", "/info", undefined, { headers: { authorization } })).status).toBe(200);
    expect((await call("GET", "/info")).status).toBe(401);
  });
});

test("only the listed origins may call it, and they can read a 401", async () => {
  const { call, lines } = await serve({ SIGHTLINE_ORIGINS: "https://Shop.example.com:443/, http://127.0.0.1:8000" });
  async function from(origin, method, more) {
    const { status, headers } = await call(method, "/info", undefined, { headers: { origin, ...more } });
    return [status, headers.get("access-control-allow-origin")];
  }
  const shop = "https://shop.example.com";
  expect(await from(shop, "OPTIONS", { authorization: "" })).toEqual([204, shop]);
  expect(await from(shop, "GET", { authorization: "" })).toEqual([401, shop]);
  expect(await from("http://127.0.0.1:8000", "GET")).toEqual([200, "http://127.0.0.1:8000"]);
  for (const method of ["OPTIONS", "OPTIONS", "GET"]) {
    expect(await from("http://localhost:8000", method)).toEqual([403, null]);
  }
  expect(lines).toEqual([expect.stringMatching(/localhost:8000 was refused.*SIGHTLINE_ORIGINS/)]);
});

describe("each user's runs", () => {
  test("are limited at once and by the hour, and no other user's are", async () => {
    const { mock, start, run, call, as } = await serve({ SIGHTLINE_RUNS_AT_ONCE: "1", SIGHTLINE_RUNS_PER_HOUR: "3" });
    const slow = mock.stream();
    const first = await start(ask());
    await slow.requested;
    expect(await run(ask())).toMatchObject({ status: 429, error: { message: expect.stringContaining("running") } });
    mock.reply("For Bob", "Third", "For Bob again");
    expect((await as({ userId: "bob" }).run(ask())).text).toBe("For Bob");
    slow.finish();
    await first.until();
    expect((await run(ask())).text).toBe("Third");
    const refused = await call("POST", "", ask());
    expect([refused.status, Number(refused.headers.get("retry-after")) > 3000]).toEqual([429, true]);
    expect((await call("GET", "/info")).status).toBe(200);
    expect((await as({ userId: "bob" }).run(ask())).text).toBe("For Bob again");
  });

  test("begin anew when their own hour is over", () => {
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(vi.useRealTimers);
    const limit = limitRunsPerHour(1);
    const runAs = (userId) => limit({ userId, kind: "run" });
    runAs("ada");
    vi.advanceTimersByTime(1800_000);
    expect([runAs("ada"), runAs("bob")]).toEqual([{ retryAfter: 1800 }, null]);
    vi.advanceTimersByTime(1800_000);
    expect([runAs("ada"), runAs("bob")]).toEqual([null, { retryAfter: 1800 }]);
  });
});

test("with no token it gives its health and the embed's files, and nothing else", async () => {
  const files = { "embed/sightline.js": "entry", "embed/assets/a-1.js": "part", "embed/.env": "x", "beside.js": "x" };
  const { url } = await serve({}, { embedFolder: join(folderOf(files), "embed") });
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: "ok" });

  const entry = await fetch(`${url}/embed/sightline.js?v=2`);
  expect(await entry.text()).toBe("entry");
  expect(Object.fromEntries(entry.headers)).toMatchObject({
    "content-type": "text/javascript; charset=utf-8",
    "content-encoding": "gzip",
    "cache-control": "no-cache",
    "access-control-allow-origin": "*",
  });
  const again = await fetch(entry.url, { headers: { "if-none-match": entry.headers.get("etag") } });
  expect(again.status).toBe(304);
  const part = await fetch(`${url}/embed/assets/a-1.js`, { headers: { "accept-encoding": "identity" } });
  expect([await part.text(), part.headers.get("cache-control")]).toEqual(["part", expect.stringMatching(/immutable/)]);

  // `fetch` would tidy these paths before it sent them.
  const statusOf = (path) => new Promise((done) => get(url, { path }, (answer) => done(answer.resume().statusCode)));
  const others = ["../beside.js", "..%2fbeside.js", ".env", "assets", "", "missing.js"];
  for (const path of ["/", "/beside.js", ...others.map((name) => `/embed/${name}`)]) {
    expect([path, await statusOf(path)]).toEqual([path, 404]);
  }
});

test("a stop cuts off a reply that outlasts its time, and says so", async () => {
  const { mock, start, stop } = await serve({ SIGHTLINE_STOP_SECONDS: "1" });
  const endless = mock.stream();
  const reply = await start(ask());
  await endless.requested;
  expect(await stop()).toBe(false);
  await expect(reply.until()).rejects.toThrow();
  await endless.aborted;
});
