import { expect } from "@playwright/test";
import { toBase64 } from "#core/files/base64";
import { picture } from "#support/browser/history-chat";
import { servePage } from "#support/browser/site";
import { test } from "#support/browser/widget";
import { png } from "#support/data/images";
import { finishes, plainAgent, says } from "#support/engine/plain-agent";
import { call } from "#support/provider/tool-calls";
import { mockRuntime } from "#support/runtime/mock-runtime";

const field = (page, name) => page.getByLabel(name, { exact: true });
const replace = (path, value) => ({ op: "replace", path, value });

async function visitAgent(page, respond, settings = {}) {
  const { inputs, options } = plainAgent(respond);
  const api = async (request) =>
    request.method === "POST" ? options.fetch("", { body: await request.text() }) : new Response(null, { status: 404 });
  const site = await servePage("agent-app", { api });
  page.once("close", site.close);
  await page.goto(`${site.url}/?set=${JSON.stringify(settings)}`);
  return inputs;
}

test("a patch shows before its approval, spares typing, is undone, and a reload changes nothing", async ({
  page,
  chat,
}) => {
  const scripts = [];
  page.on("request", (request) => scripts.push(request.url()));
  await chat.visit({ needsApproval: true }, { name: "agent-app" });
  chat.mock.reply(call("edit_draft", { patch: [replace("/title", "Offer"), replace("/notes", "Theirs")] }), "Done.");
  await chat.send("Write it");
  await expect(chat.log.getByRole("listitem").first()).toHaveText("TitleBeforeUntitledAfterOffer");
  await field(page, "notes").fill("Mine");
  await chat.button("Approve").click();
  await expect(field(page, "title")).toHaveValue("Offer");
  await expect(chat.log).toContainText("Left as you wrote it: Notes");
  await expect(chat.log).toContainText("Done.");
  await chat.expectAccessible();
  await chat.button("Undo").click();
  await expect(field(page, "title")).toHaveValue("Untitled");
  await expect(field(page, "notes")).toHaveValue("Mine");
  expect(scripts.join()).not.toContain("agent-backend");

  await page.reload();
  await expect(chat.log).toContainText("Undone");
  await expect(field(page, "title")).toHaveValue("Untitled");
});

test("a subagent that is suspended waits, and is done once it has its answer", async ({ page, chat }) => {
  const starts = { type: "SUBAGENT_STARTED", subagentRunId: "s", name: "booker" };
  const ends = (type) => ({ type: "SUBAGENT_FINISHED", subagentRunId: "s", outcome: { type } });
  const interrupts = [{ id: "i", reason: "confirmation", message: "Book it?" }];
  await visitAgent(page, (run) =>
    run === 1 ? [starts, ends("suspended"), finishes({ type: "interrupt", interrupts })] : [starts, ends("success")],
  );
  await chat.send("Book");
  await expect(page.locator("[data-tool=booker]")).toHaveAttribute("data-status", "waiting");
  await chat.button("Approve").click();
  await expect(page.locator("[data-tool=booker]")).toHaveAttribute("data-status", "done");
});

test("an agent's question is a form that checks its answer, and its state waits for approval", async ({
  page,
  chat,
}) => {
  const responseSchema = {
    type: "object",
    properties: {
      quarter: { enum: ["Q1", "Q2"] },
      year: { type: "integer", minimum: 2000 },
      final: { type: "boolean" },
    },
    required: ["quarter", "year"],
  };
  const interrupts = [{ id: "i", reason: "input_required", message: "Which filing?", responseSchema }];
  const inputs = await visitAgent(
    page,
    (run) =>
      run === 1
        ? [
            { type: "ACTIVITY_SNAPSHOT", messageId: "p", activityType: "PLAN", content: { next: "Ask" } },
            finishes({ type: "interrupt", interrupts }),
          ]
        : [{ type: "STATE_DELTA", delta: [replace("/draft/title", "Q2")] }, ...says("m", "Filed.")],
    { needsApproval: true },
  );
  await chat.send("File it");
  await expect(chat.log).toContainText("Which filing?");
  await page.reload();
  await field(page, "Quarter").selectOption("Q2");
  await field(page, "Year").fill("1999");
  await chat.expectAccessible();
  await chat.button("Answer").click();
  await field(page, "Year").fill("2026");
  await chat.button("Answer").click();
  await expect(chat.log).toContainText("Filed.");
  expect(inputs[1].resume[0].payload).toEqual({ quarter: "Q2", year: 2026, final: false });
  await expect(chat.log.locator("[data-tool=PLAN]")).toContainText("Plan");

  await expect(field(page, "title")).toHaveValue("Untitled");
  await chat.button("Approve").click();
  await expect(field(page, "title")).toHaveValue("Q2");
  // Undo has taken the place of Approve, where the second click of a double click lands.
  await chat.button("Undo").dispatchEvent("click", { detail: 2 });
  await chat.expectAccessible();
  await expect(field(page, "title")).toHaveValue("Q2");
  expect(await page.evaluate(() => problems)).toEqual([]);
});

test("a tool's sources follow the answer, and a link into the app goes through its router", async ({ page, chat }) => {
  await chat.visit({}, { name: "agent-app" });
  chat.mock.reply(call("find_order"), "It has shipped.");
  await chat.send("My order?");
  await page.getByRole("list", { name: "Sources" }).getByRole("link", { name: "Order 7" }).click();
  expect(await page.evaluate(() => routes)).toEqual(["/orders/7?tab=items"]);
  await chat.expectAccessible();
});

test("a model's picture, its provider's tool and its sources show, also after a reload", async ({ page, chat }) => {
  const parts = [
    { executableCode: { language: "PYTHON", code: "plot(tides)" } },
    { codeExecutionResult: { outcome: "OUTCOME_OK", output: "Drawn" } },
    { text: "High at six." },
    { inlineData: { mimeType: "image/png", data: toBase64(png({ seed: 1 })) } },
  ];
  const groundingMetadata = { groundingChunks: [{ web: { uri: "https://tides.invalid/oslo", title: "Tides" } }] };
  const candidates = [{ content: { role: "model", parts }, groundingMetadata, finishReason: "STOP" }];
  const headers = { "content-type": "text/event-stream" };
  const fetch = async () => new Response(`data: ${JSON.stringify({ candidates })}\n\n`, { headers });
  const { runtime } = mockRuntime({ transport: "gemini", modelOptions: { id: "gemini-3-pro", fetch } });
  const site = await servePage("agent-app", { api: runtime.fetch });
  page.once("close", site.close);
  await page.goto(site.url);
  await chat.send("Tide?");
  await expect(page.getByRole("list", { name: "Sources" })).toHaveText("Tidestides.invalid");
  await expect(chat.button("Stop")).toBeHidden();
  await page.reload();
  await expect(chat.log.locator("[data-tool=code_execution]")).toContainText("Done");
  await expect(chat.log.getByRole("img", { name: "Image" })).toHaveJSProperty("complete", true);
  await expect(page.getByRole("link", { name: "Tides" })).toHaveAttribute("href", "https://tides.invalid/oslo");
});

test("a model's picture that is too large to send goes back smaller, and stays whole in the chat", async ({
  page,
  chat,
}) => {
  const drawn = picture(1, 4_000_000);
  const parts = [{ inlineData: { mimeType: "image/png", data: drawn.toString("base64") } }];
  const candidates = [{ content: { role: "model", parts }, finishReason: "STOP" }];
  const headers = { "content-type": "text/event-stream" };
  const responses = [new Response(`data: ${JSON.stringify({ candidates })}\n\n`, { headers })];
  const fetch = async (url, init) => responses.shift() ?? chat.mock.fetch(url, init);
  const { runtime } = mockRuntime({ transport: "gemini", modelOptions: { id: "gemini-3-pro", fetch } });
  const site = await servePage("agent-app", { api: runtime.fetch });
  page.once("close", site.close);
  await page.goto(site.url);
  const shown = chat.log.getByRole("img", { name: "Image" });
  await chat.send("Draw");
  await expect(shown).toBeVisible();

  for (const reply of ["Redder.", "Bluer."]) {
    await expect(chat.button("Stop")).toBeHidden();
    chat.mock.reply(reply);
    await chat.send("Change it");
    await expect(chat.log).toContainText(reply);
    expect(chat.mock.requests.at(-1).images).toMatchObject([{ mediaType: "image/jpeg" }]);
    await page.reload();
    await expect(shown).toHaveJSProperty("naturalWidth", 1000);
    expect(await shown.evaluate(async ({ src }) => (await (await fetch(src)).blob()).size)).toBe(drawn.length);
  }
});
