import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { createMockProvider } from "sightline/testing";
import { listen } from "#support/browser/site";
import { createModels } from "../server/models.js";
import { ask, button, choose, expect, expectAnswer, openChat, openLab, test } from "./lab.js";

test.use({ fromSource: true });

async function statusOf(url, headers) {
  const [response] = await once(get(url, { headers }), "response");
  response.resume();
  return response.statusCode;
}

test("answers only to its own names, and takes no form from another site", async ({ lab, request }) => {
  const { port } = new URL(lab.url);
  for (const path of ["/", "/api/copilot/devtools/requests"]) {
    expect(await statusOf(lab.url + path, { host: `localhost:${port}` })).toBe(200);
    expect(await statusOf(lab.url + path, { host: `localhost.example.test:${port}` })).toBe(403);
  }
  const headers = { origin: "https://example.test" };
  expect((await request.post("/api/lab/blue-test/responses", { headers, form: {} })).status()).toBe(403);
  expect((await request.post("/api/lab/blue-test/responses", { headers })).status()).toBe(403);
  expect((await request.get(`/@fs${process.cwd()}/LICENSE`)).status()).toBe(403);
});

test("hot reload uses the Lab's own socket", async ({ page, lab }) => {
  const opened = page.waitForEvent("websocket");
  const connected = opened.then((socket) => socket.waitForEvent("framereceived"));
  await page.goto("/");
  expect(new URL((await opened).url()).host).toBe(new URL(lab.url).host);
  expect((await connected).payload).toContain("connected");
});

test("the command moves past a taken port, prints its address and ends cleanly", async ({ lab }) => {
  const { port } = new URL(lab.url);
  const child = spawn(process.execPath, ["--import", "tsx", "apps/lab/server/main.ts"], {
    env: { PORT: port },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  try {
    let url = "";
    for await (const line of createInterface(child.stdout)) {
      url = /http:\S+/.exec(line)?.[0] ?? url;
      if (line.includes("Gemini")) break;
    }
    expect(new URL(url).hostname).toBe("127.0.0.1");
    expect(Number(new URL(url).port)).toBeGreaterThan(Number(port));
    expect(await (await fetch(url)).text()).toContain("Sightline Feature Lab");
  } finally {
    child.kill("SIGINT");
  }
  expect(await exit).toEqual([0, null]);
});

test("a local server's address makes it the default, and a bad one is named", async ({ page }) => {
  const mock = createMockProvider();
  const service = await listen((request) => mock.fetch(request));
  const local = await openLab({ env: { LOCAL_BASE_URL: `${service.url}/v1`, LOCAL_MODEL: "tiny" }, fromSource: true });
  try {
    mock.reply("From the Lab's page.", "From the plain page.");
    await openChat(page, local.url);
    await expect(page.getByText("Live: what you send goes to tiny.")).toBeVisible();
    await ask(page, "Hello");
    await expectAnswer(page, "From the Lab's page.");
    await openChat(page, `${local.url}/plain.html`);
    await ask(page, "Hello");
    await expectAnswer(page, "From the plain page.");
    expect(mock.requests).toMatchObject(Array(2).fill({ api: "chat", model: "tiny" }));
  } finally {
    await local.close();
    service.close();
  }
  expect(() => createModels({ LOCAL_BASE_URL: "localhost:8080" })).toThrow("LOCAL_BASE_URL must be");
});

test("with keys it calls the services, shows no key, and can fail the blue test", async ({ page }) => {
  const mock = createMockProvider();
  const service = await listen((request) => mock.fetch(request));
  const keyed = await openLab({
    env: {
      OPENAI_API_KEY: "made-up-secret-1",
      OPENAI_BASE_URL: `${service.url}/v1`,
      ANTHROPIC_API_KEY: "made-up-secret-2",
      ANTHROPIC_BASE_URL: `${service.url}/v1`,
    },
  });
  try {
    mock.reply("From OpenAI.", "From Anthropic.", { toolCalls: [{ name: "inspect_image" }] }, "Red");
    await openChat(page, keyed.url);
    await expect(page.getByText("Live: what you send goes to gpt-6-luna.")).toBeVisible();
    await ask(page, "Hello");
    await expectAnswer(page, "From OpenAI.");
    await choose(page, "Transport", "Anthropic");
    await ask(page, "Hello");
    await expectAnswer(page, "From Anthropic.");
    expect(mock.requests[0].headers.authorization).toBe("Bearer made-up-secret-1");
    expect(mock.requests[1].headers["x-api-key"]).toBe("made-up-secret-2");

    const read = async (path) => (await fetch(`${keyed.url}/api${path}`)).text();
    const list = await read("/copilot/devtools/requests");
    const bodies = await Promise.all(JSON.parse(list).map(({ id }) => read(`/copilot/devtools/request-body?id=${id}`)));
    expect(bodies.map((body) => JSON.parse(body)).reverse()).toEqual(mock.requests.map(({ body }) => body));
    expect([list, await read("/lab/models"), ...bodies].join()).not.toContain("made-up-secret");

    await button(page, "Blue image test").click();
    await button(page, "Run").first().click();
    await expect(page.getByRole("region", { name: "OpenAI Responses" })).toContainText("Failed Red");
  } finally {
    await keyed.close();
    service.close();
  }
});
