import { mcpAppRoutes, mcpApps } from "sightline/mcp";
import { expect, test } from "vitest";
import { stack } from "#support/engine/stack";
import { call } from "#support/provider/tool-calls";
import { boardServer } from "#support/runtime/mcp-app-server";
import { mockRuntime } from "#support/runtime/mock-runtime";

const BASE = "http://127.0.0.1/api/copilot/mcp-apps";

function serve(options) {
  const { fetch } = mockRuntime({ routes: mcpAppRoutes, ...options });
  const post = (route, body, headers) =>
    fetch(`${BASE}/${route}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
  const callTool = async (name, more) =>
    (await post("call", { tool: "board", name, arguments: "{}", approved: false, ...more })).json();
  return { fetch, post, callTool };
}

test("a view's call waits for the same approval as the model's, also one that the host added", async () => {
  const { client, ran } = await boardServer();
  const tools = await mcpApps(client, { needsApproval: ({ args }) => args.all === true });
  expect(Object.keys(tools)).toEqual(["board", "erase", "plan"]);
  const { callTool } = serve({ tools: { ...tools, erase: { ...tools.erase, needsApproval: true } } });
  expect(await callTool("erase")).toEqual({ needsApproval: true, title: "erase" });
  expect(await callTool("refresh", { arguments: '{"all":true}' })).toHaveProperty("needsApproval");
  expect(ran).toEqual([]);
  expect(await callTool("refresh")).toEqual({ result: { content: [{ type: "text", text: "Ran refresh" }] } });
  await callTool("erase", { approved: true });
  expect(ran).toEqual(["refresh", "erase"]);
});

test("a view cannot call another server, a tool that the host left out, or one for the model alone", async () => {
  const [own, other] = [await boardServer(), await boardServer()];
  const { erase: _, ...kept } = await mcpApps(own.client, { needsApproval: false });
  const { callTool } = serve({ tools: { ...kept, ...(await mcpApps(other.client, { prefix: "other_" })) } });
  for (const name of ["erase", "other_erase", "plan", "constructor"]) {
    expect(await callTool(name, { approved: true })).toMatchObject({ error: { code: "forbidden" } });
  }
  for (const tool of ["plan", "constructor"]) {
    expect(await callTool("refresh", { tool })).toMatchObject({ error: { code: "not_found" } });
  }
  expect([own.ran, other.ran]).toEqual([[], []]);
});

test("each user's view comes from their own server, and only the empty frame is open to all", async () => {
  const servers = { ada: await boardServer({ html: "Ada's" }), bo: await boardServer({ html: "Bo's" }) };
  const { post, fetch } = serve({
    authenticate: (request) => request.headers.get("authorization"),
    tools: ({ userId }) => mcpApps(servers[userId].client),
  });
  const asBo = { authorization: "bo" };
  expect(await (await post("page", { tool: "board" }, asBo)).json()).toMatchObject({ html: "Bo's" });
  const resource = await post("resource", { tool: "board", uri: "ui://more" }, asBo);
  expect(await resource.json()).toMatchObject({ contents: [{ uri: "ui://more", text: "Bo's" }] });
  expect((await post("page", { tool: "board" })).status).toBe(401);
  expect((await post("page", { tool: "board" }, { ...asBo, origin: "null" })).status).toBe(403);

  const query = new URLSearchParams(
    ["https://a.example", "*", "https:", "a; script-src *"].map((one) => ["connectDomains", one]),
  );
  const frame = await fetch(`${BASE}/frame?${query}`, { headers: { "sec-fetch-site": "cross-site" } });
  expect(frame.headers.get("content-security-policy").split("; ")).toEqual(
    expect.arrayContaining(["sandbox allow-scripts allow-forms", "connect-src https://a.example", "frame-src 'none'"]),
  );
});

test.each([
  [200_000, true],
  [1_100_000, false],
])("a result with %i characters for its view is kept whole or not at all", async (length, isKept) => {
  const result = { content: [{ type: "text", text: "Ready" }], _meta: { cards: "x".repeat(length) } };
  const tools = await mcpApps((await boardServer({ result })).client, { needsApproval: false });
  const { copilot, mock } = stack({ runtime: { tools } });
  mock.reply(call("board"), "Done.");
  await copilot.send("Go");
  const [message] = copilot.store.getState().results.values();
  expect(message.result).toEqual({ view: "mcp-app", title: "board", ...(isKept && { result }) });
  expect(mock.requests[1].messages.at(-1).text).toBe("Ready");
});
