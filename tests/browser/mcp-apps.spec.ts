import { createServer as timeServer } from "@modelcontextprotocol/server-basic-vanillajs";
import { createServer as budgetServer } from "@modelcontextprotocol/server-budget-allocator";
import { expect } from "@playwright/test";
import { mcpAppRoutes, mcpApps } from "sightline/mcp";
import { listen, servePage } from "#support/browser/site";
import { test } from "#support/browser/widget";
import { call, calls } from "#support/provider/tool-calls";
import { boardServer, connectTo } from "#support/runtime/mcp-app-server";
import { mockRuntime } from "#support/runtime/mock-runtime";

/** By a header, which a frame cannot send. */
const authenticate = (request) => request.headers.get("authorization");
const open = (chat, tools) =>
  chat.visit({}, { name: "views-app", runtime: { tools, routes: mcpAppRoutes, authenticate } });
const viewIn = (page, title) => page.frameLocator(`iframe[title="${title}"]`).frameLocator("iframe");

test("the official time example calls its server, writes and opens a link, each with the person's yes", async ({
  page,
  chat,
}) => {
  await open(chat, await mcpApps(await connectTo(timeServer())));
  chat.mock.reply(call("get-time"), "Here it is.");
  await chat.send("Time?");
  await chat.button("Approve").click();
  const view = viewIn(page, "Get Time");
  const time = view.locator("#server-time");
  await expect(time).toHaveText(/^\d{4}-/);
  const first = await time.textContent();
  await expect(view.locator("html")).toHaveAttribute("data-theme", "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(view.locator("html")).toHaveAttribute("data-theme", "dark");

  await view.getByRole("button", { name: "Get Server Time" }).click();
  await expect(chat.log).toContainText("This view wants to run “Get Time”");
  await expect(time).toHaveText(first);
  await chat.button("Approve").click();
  await expect(time).not.toHaveText(first);
  await expect(time).toHaveText(/^\d{4}-/);

  const site = await listen(() => new Response("A page"));
  await view.locator("#link-url").fill(site.url);
  await view.getByRole("button", { name: "Open Link" }).click();
  await expect(chat.log).toContainText(site.url);
  const [opened] = await Promise.all([page.context().waitForEvent("page"), chat.button("Approve").click()]);
  expect(await opened.evaluate(() => [location.origin, window.opener])).toEqual([site.url, null]);
  await opened.close();
  site.close();

  chat.mock.reply("Heard.");
  await view.locator("#message-text").fill("From the view");
  await view.getByRole("button", { name: "Send Message" }).click();
  await chat.button("Deny").click();
  await view.locator("#message-text").fill("Again");
  await view.getByRole("button", { name: "Send Message" }).click();
  await chat.button("Approve").click();
  await expect(chat.log).toContainText("Heard.");
  await expect(chat.log.locator("[data-role=user]")).toContainText(["Time?", "Again"]);
  expect(chat.mock.requests).toHaveLength(3);
  expect(await page.evaluate(() => errors)).toEqual([]);
});

test("the official budget example works from a Runtime on another origin, and comes back", async ({ page, chat }) => {
  const site = await servePage("views-app");
  const tools = await mcpApps(await connectTo(budgetServer()), { needsApproval: false });
  const { runtime } = mockRuntime({
    mock: chat.mock,
    tools,
    routes: mcpAppRoutes,
    authenticate,
    allowedOrigins: [site.url],
  });
  const api = await listen(runtime.fetch);
  await page.goto(`${site.url}/?set=${JSON.stringify({ runtimeUrl: `${api.url}/api/copilot` })}`);
  chat.mock.reply(call("get-budget-data"));
  await chat.exchange("Budget?", "Here it is.");
  await page.reload();

  const view = viewIn(page, "Get Budget Data");
  await expect(view.getByRole("slider")).toHaveCount(5);
  await view.getByRole("slider").first().press("ArrowRight");
  await expect(view.locator("body")).toContainText("26.0%");
  site.close();
  api.close();
});

/** A view with no library, which refreshes itself as soon as it is up. */
const BOARD = `<output></output><script>
  const waiting = new Map();
  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  window.ask = (method, params) => new Promise((resolve) => post({ id: waiting.set(waiting.size, resolve).size - 1, method, params }));
  addEventListener("message", ({ data }) => data.method || waiting.get(data.id)(data.result ?? data.error));
  ask("ui/initialize", { appInfo: { name: "board", version: "1" }, appCapabilities: {}, protocolVersion: "2026-01-26" }).then(async () => {
    post({ method: "ui/notifications/initialized" });
    document.querySelector("output").textContent = (await ask("tools/call", { name: "refresh" })).content[0].text;
  });
</script>`;

test("a view has only what it declared, and a restored one runs nothing by itself", async ({ page, chat }) => {
  const reached = [];
  const other = await listen((request) => {
    reached.push(new URL(request.url).pathname);
    return new Response("ok", { headers: { "access-control-allow-origin": "*" } });
  });
  // One server of ours under two names: the second is also the app's own host.
  const [declared, appHost] = [other.url.replace("127.0.0.1", "localhost"), other.url];
  const { client, ran } = await boardServer({ html: BOARD, csp: { connectDomains: [declared, appHost] } });
  await open(chat, await mcpApps(client, { needsApproval: false }));
  chat.mock.reply(calls("erase", "board", "erase"));
  await chat.exchange("Board?", "Here it is.");
  const output = viewIn(page, "board").locator("output");
  await expect(output).toHaveText("Ran refresh");

  const outcomes = await output.evaluate(
    async (_, [declared, appHost]) => {
      const tries = {
        cookies: () => document.cookie,
        storage: () => localStorage.length,
        page: () => top.document.title,
        proxy: () => parent.document.title,
        appHost: () => fetch(`${appHost}/app`),
        image: () => Object.assign(new Image(), { src: `${declared}/image` }).decode(),
        declared: () => fetch(`${declared}/data`),
      };
      const worked = [];
      for (const [name, attempt] of Object.entries(tries))
        await (async () => attempt())().then(
          () => worked.push(name),
          () => {},
        );
      await ask("ui/update-model-context", { content: [{ type: "text", text: "Card 7 is chosen" }] });
      return [worked, await ask("ui/open-link", { url: "javascript:void 0" })];
    },
    [declared, appHost],
  );
  expect(outcomes).toEqual([["declared"], { isError: true }]);
  await chat.exchange("Which?", "Seven.");
  expect(chat.mock.requests.at(-1).messages.at(-1).text).toContain("Card 7 is chosen");

  ran.length = 0;
  await page.reload();
  await expect(chat.log).toContainText("This view wants to run “Refresh”");
  expect(ran).toEqual([]);
  await chat.button("Approve").click();
  await expect(output).toHaveText("Ran refresh");

  await output.evaluate((_, url) => void setTimeout(() => location.assign(url)), `${declared}/away`);
  await expect(output).toBeHidden();
  expect(reached).toEqual(["/data"]);
  other.close();
});
