import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { SignJWT } from "jose";
import { createMockProvider } from "sightline/testing";
import { onTestFinished } from "vitest";
import { startServer } from "../../../packages/server/src/serve/start-server.js";
import { listen } from "../browser/site.js";
import { clientOf } from "./harness.js";

export const SECRET = "a-secret-of-the-app-0123456789abcdef";

export const inSeconds = (seconds) => Math.floor(Date.now() / 1000) + seconds;

export function sign(claims, { alg = "HS256", key = new TextEncoder().encode(SECRET) } = {}) {
  return new SignJWT({ sub: "ada", aud: "sightline", exp: inSeconds(300), ...claims })
    .setProtectedHeader({ alg })
    .sign(key);
}

/** A folder with these files, for the length of the test. */
export function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "sightline-serve-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** What `sightline serve` starts, on loopback, in front of the mock provider. Its client signs a token for its user. */
export async function serve(variables = {}, { embedFolder = folderOf({ "sightline.js": "" }), lines = [] } = {}) {
  const mock = createMockProvider();
  const provider = await listen((request) => mock.fetch(request));
  onTestFinished(provider.close);
  const environment = {
    SIGHTLINE_PROVIDER: "openai",
    SIGHTLINE_MODEL: "gpt-6-luna",
    SIGHTLINE_BASE_URL: provider.url + new URL(mock.baseURL).pathname,
    OPENAI_API_KEY: "sk-test-key",
    SIGHTLINE_TOKEN_SECRET: SECRET,
    SIGHTLINE_LISTEN: "0",
    SIGHTLINE_STOP_SECONDS: "5",
    ...variables,
  };
  const server = await startServer({ environment, embedFolder, warn: (line) => lines.push(line) });
  onTestFinished(server.stop);

  async function withToken(url, { headers, ...init }) {
    const authorization = `Bearer ${await sign({ sub: headers["x-user"] })}`;
    return fetch(url, { ...init, headers: { authorization, ...headers } });
  }
  return { ...server, mock, lines, ...clientOf(withToken, { base: `${server.url}/api/copilot` }) };
}

/** All that a start which fails has printed. */
export async function refusalOf(variables) {
  const lines = [];
  const ending = await serve(variables, { lines }).then(
    () => "It started",
    (error) => error.message,
  );
  return [...lines, ending].join("\n");
}

/** A loopback port on which nothing listens. */
export async function closedPort() {
  const site = await listen(() => new Response());
  site.close();
  return new URL(site.url).port;
}
