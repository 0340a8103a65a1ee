import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { createMockProvider } from "sightline/testing";
import { picture } from "#support/browser/history-chat";
import { BLUE, expectSent } from "#support/browser/page-chat";
import { listen, servePage } from "#support/browser/site";
import { test } from "#support/browser/widget";
import { call } from "#support/provider/tool-calls";

const cwd = resolve("tests/agents");
const uvicorn = (module) => [resolve(cwd, ".venv/bin/python"), "-m", "uvicorn", `${module}:app`, "--port", "0"];
const setTitle = (title) => call("set_title", { title });

const AGENTS = [
  ["LangGraph", uvicorn("langgraph_agent"), setTitle],
  ["Pydantic AI", uvicorn("pydantic_agent"), setTitle],
  [
    "Mastra",
    [process.env.AGENTS_NODE ?? process.execPath, "mastra-agent.ts"],
    (title) => call("updateWorkingMemory", { memory: { draft: { title } } }),
  ],
];

const FIND = { name: "find_order", args: {} };
const book = (guests) => ({ name: "book_table", args: { guests } });

/** Calls that a model makes in one reply, and a part of each result. */
const TOGETHER = [
  ["its own tool and the browser's", [{ name: "get_weather", args: { city: "Oslo" } }, FIND], ["sunny", "Order 7"]],
  ["the browser's tool and one that needs approval", [FIND, book(2)], ["Order 7", "Booked for 2"]],
  ["two tools that need approval", [book(2), book(3)], ["Booked for 2", "Booked for 3"]],
  ["a tool that nobody has", [{ name: "teleport", args: {} }], ["teleport"]],
];

/** The agent gets no other variables, so no real key or tracing account can reach it. */
function startAgent([command, ...args], providerUrl) {
  const env = {
    OPENAI_BASE_URL: `${providerUrl}/v1`,
    OPENAI_API_KEY: "test",
    PORT: "0",
    LANGSMITH_TRACING: "false",
    MASTRA_TELEMETRY_DISABLED: "1",
    DO_NOT_TRACK: "1",
  };
  const child = spawn(command, args, { cwd, env });
  const agent = { output: "", stop: () => child.kill() };
  agent.url = new Promise((found, fail) => {
    function read(data) {
      agent.output += data;
      const [url] = /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(agent.output) ?? [];
      if (url) found(url);
    }
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", fail).on("exit", () => fail(new Error(agent.output)));
  });
  return agent;
}

for (const [name, command, changeTitle] of AGENTS) {
  test.describe(name, () => {
    let mock;
    let provider;
    let agent;
    let site;

    test.beforeAll(async () => {
      provider = await listen((request) => mock.fetch(request));
      agent = startAgent(command, provider.url);
      const url = await agent.url;
      const headers = { "content-type": "application/json", accept: "text/event-stream" };
      const api = async (request) =>
        request.method === "POST" && request.url.endsWith("/copilot")
          ? fetch(url, { method: "POST", headers, body: await request.text(), signal: request.signal })
          : new Response(null, { status: 404 });
      site = await servePage("agent-app", { api });
    });
    test.afterAll(() => {
      agent?.stop();
      provider?.close();
      site?.close();
    });
    test.beforeEach(async ({ page }) => {
      mock = createMockProvider();
      await page.goto(site.url);
    });
    test.afterEach(async ({ page }, info) => {
      if (info.errors.length) console.log(agent.output.slice(-3000));
      expect(mock.requests.flatMap(({ refusal }) => refusal ?? [])).toEqual([]);
      expect(await page.evaluate(() => problems)).toEqual([]);
    });

    async function expectReply(chat, text) {
      await expect(chat.log.getByText(text, { exact: true })).toHaveCount(1);
      await expect(chat.button("Stop")).toBeHidden();
    }

    async function ask(chat, text, ...replies) {
      mock.reply(...replies);
      await chat.send(text);
      await expectReply(chat, replies.at(-1));
    }

    async function attach(page, name, mimeType, buffer) {
      await page.locator("input[type=file]").first().setInputFiles({ name, mimeType, buffer });
      await expect(page.getByRole("button", { name: `Remove ${name}` })).toBeVisible();
    }

    const heard = (role) => mock.requests.at(-1).messages.flatMap((one) => (one.role === role ? one.text : []));

    test("streams, runs its tool and the browser's, sees a screenshot, and goes on after a reload", async ({
      page,
      chat,
    }) => {
      const live = mock.stream();
      await chat.send("Hello");
      await live.requested;
      live.text("Good ");
      await expect(chat.log).toContainText("Good");
      live.text("day.");
      live.finish();
      await expectReply(chat, "Good day.");
      expect(mock.requests[0].texts.join()).toContain("Ada Lovelace");

      await ask(chat, "Weather?", { text: "Checking.", ...call("get_weather", { city: "Oslo" }) }, "Sunny.");
      await ask(chat, "My order?", call("find_order"), "Found.");
      expect(await page.evaluate(() => found)).toBe(1);
      await ask(chat, "Look", call("capture_screenshot"), "Blue.");
      await expectSent(page, { mock }, [100, 100, BLUE]);

      await page.reload();
      await ask(chat, "Thanks", "Welcome.");
      await expect(chat.log.locator(".sl-tool[data-status=done]")).toHaveCount(3);
      expect(await page.evaluate(() => found)).toBe(0);
      expect(heard("assistant").filter(Boolean)).toEqual(["Good day.", "Checking.", "Sunny.", "Found.", "Blue."]);
      expect(heard("tool")).toEqual(["sunny in Oslo", "Order 7", "image"].map(expect.stringContaining));
      expect(mock.requests.at(-1).images).toHaveLength(1);
    });

    test("an approval outlasts a reload, and can be denied or passed over", async ({ page, chat }) => {
      async function askToBook(guests) {
        mock.reply(call("book_table", { guests }));
        await chat.send(`A table for ${guests}`);
        await expect(chat.log.locator(".sl-tool[data-status=waiting]")).toContainText(`Guests${guests}`);
      }
      await askToBook(2);
      await page.reload();
      mock.reply("Booked.");
      await chat.button("Approve").click();
      await expectReply(chat, "Booked.");

      await askToBook(3);
      mock.reply("Not booked.");
      await chat.button("Deny").click();
      await expectReply(chat, "Not booked.");

      await askToBook(4);
      // Some frameworks first let the model answer the withdrawal.
      const answer = ({ texts }) => (texts.join().includes("Never mind") ? "As you wish." : "Withdrawn.");
      mock.reply(answer, answer);
      await chat.send("Never mind");
      await expectReply(chat, "As you wish.");
      expect(heard("tool").filter((text) => text.includes("Booked"))).toEqual([expect.stringContaining("for 2")]);
      await expect(chat.log.locator(".sl-tool")).toHaveText([/Done/, /Denied/, /Cancelled/]);
    });

    test("after Regenerate, Edit or a change of version, the model hears what the screen shows", async ({
      page,
      chat,
    }) => {
      const conversation = () => [heard("user"), heard("assistant")];
      await ask(chat, "One", "First.");
      await ask(chat, "Two", "Second.");

      mock.reply("Second again.");
      await chat.button("Regenerate").last().click();
      await expectReply(chat, "Second again.");
      expect(conversation()).toEqual([["One", "Two"], ["First."]]);
      await ask(chat, "Three", "Third.");
      expect(conversation()).toEqual([
        ["One", "Two", "Three"],
        ["First.", "Second again."],
      ]);

      mock.reply("Other second.");
      await chat.button("Edit").nth(1).click();
      await page.getByRole("textbox", { name: "Edit text" }).fill("Other two");
      await chat.button("Save").click();
      await expectReply(chat, "Other second.");
      expect(conversation()).toEqual([["One", "Other two"], ["First."]]);

      await chat.button("Previous version").first().click();
      await ask(chat, "Four", "Fourth.");
      expect(conversation()).toEqual([
        ["One", "Two", "Three", "Four"],
        ["First.", "Second again.", "Third."],
      ]);
    });

    test("a new branch keeps the calls, pictures and approvals before it, and runs none again", async ({
      page,
      chat,
    }) => {
      await ask(chat, "Look", call("capture_screenshot"), "Blue.");
      mock.reply(call("book_table", { guests: 2 }), "Booked.");
      await chat.send("A table");
      await chat.button("Approve").click();
      await expectReply(chat, "Booked.");
      await ask(chat, "My order?", call("find_order"), "Found.");
      await ask(chat, "Thanks", "Welcome.");
      const before = [heard("user"), heard("assistant")];

      mock.reply("My pleasure.");
      await chat.button("Regenerate").last().click();
      await expectReply(chat, "My pleasure.");
      expect([heard("user"), heard("assistant")]).toEqual(before);
      expect(heard("tool")).toEqual(["image", "Booked for 2", "Order 7"].map(expect.stringContaining));
      expect(mock.requests.at(-1).images).toHaveLength(1);
      expect(await page.evaluate(() => found)).toBe(1);
      await expect(chat.log.locator(".sl-tool")).toHaveCount(3);
    });

    test("goes on after Stop, and after the model has failed", async ({ page, chat }) => {
      const live = mock.stream();
      await chat.send("One");
      await live.requested;
      live.text("Half");
      await expect(chat.log).toContainText("Half");
      await chat.button("Stop").click();
      await ask(chat, "Two", "Second.");
      expect(heard("user")).toEqual(["One", "Two"]);

      mock.reply({ error: { status: 400, message: "Broken" } }, "Third.");
      await chat.send("Three");
      await chat.button("Retry").click();
      await expectReply(chat, "Third.");
      expect(heard("user")).toEqual(["One", "Two", "Three"]);
      expect(await page.evaluate(() => problems.splice(0))).toEqual([expect.stringContaining("Broken")]);
    });

    test("reads a text file that comes with the first message, and goes on", async ({ page, chat }) => {
      await attach(page, "prices.csv", "text/csv", Buffer.from("item,price\nCafé,3"));
      await ask(chat, "Read it", "Read.");
      const [withFile] = heard("user");
      expect(withFile).toMatch(/prices\.csv.*Café,3/s);
      await ask(chat, "Thanks", "Welcome.");
      expect(heard("user")).toEqual([withFile, "Thanks"]);
    });

    test("answers the last message once old pictures no longer fit, also in the middle of a turn", async ({
      page,
      chat,
    }) => {
      await page.goto(`${site.url}/?set=${JSON.stringify({ limits: { totalFiles: 2 } })}`);
      const asked = () => heard("user").flatMap((text) => /Photo \d|Look|Thanks/.exec(text) ?? []);
      for (const at of [1, 2, 3]) {
        await attach(page, `${at}.png`, "image/png", picture(at));
        await ask(chat, `Photo ${at}`, `Seen ${at}.`);
      }
      expect(asked()).toEqual(["Photo 1", "Photo 2", "Photo 3"]);
      expect(mock.requests.at(-1).images).toHaveLength(1);

      await ask(chat, "Look", call("capture_screenshot"), call("capture_screenshot"), "Blue.");
      await ask(chat, "Thanks", "Welcome.");
      expect(asked()).toEqual(["Photo 1", "Photo 2", "Photo 3", "Look", "Thanks"]);
      expect(heard("tool")).toHaveLength(2);
      expect(mock.requests.at(-1).images).toHaveLength(1);
      for (const problem of await page.evaluate(() => problems.splice(0))) expect(problem).toContain("no longer sees");
    });

    for (const [what, calls, results] of TOGETHER) {
      test(`one reply calls ${what}, and the chat goes on`, async ({ page, chat }) => {
        mock.reply({ toolCalls: calls }, "All done.");
        await chat.send("Go");
        for (const { args } of calls.filter(({ name }) => name === "book_table")) {
          const card = chat.log.locator(".sl-tool[data-status=waiting]", { hasText: `Guests${args.guests}` });
          await card.getByRole("button", { name: "Approve" }).click();
        }
        await expectReply(chat, "All done.");
        await ask(chat, "Thanks", "Welcome.");
        expect(heard("tool")).toHaveLength(calls.length);
        expect(heard("tool")).toEqual(expect.arrayContaining(results.map(expect.stringContaining)));
        await expect(chat.log.locator(".sl-tool")).toHaveCount(calls.length);
        expect(await page.evaluate(() => found)).toBe(Number(calls.includes(FIND)));
      });
    }

    test("shares state, and spares what is typed meanwhile", async ({ page, chat }) => {
      const [title, notes] = [page.getByLabel("title", { exact: true }), page.getByLabel("notes", { exact: true })];
      await notes.fill("Before");
      async function typeFirst() {
        await notes.fill("Meanwhile");
        return changeTitle("Offer");
      }
      await ask(chat, "Name it", typeFirst, "Named.");
      expect(mock.requests[0].texts.join()).toContain("Before");
      await expect(title).toHaveValue("Offer");
      await chat.button("Undo").click();
      await expect(title).toHaveValue("Untitled");
      await expect(notes).toHaveValue("Meanwhile");
    });
  });
}
