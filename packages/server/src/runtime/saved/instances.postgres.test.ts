import { fork } from "node:child_process";
import { once } from "node:events";
import { serve } from "@hono/node-server";
import { createMockProvider } from "sightline/testing";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openSchema } from "#support/runtime/database";
import { approve, clientOf, refundCall, transcript, user } from "#support/runtime/harness";

describe("two processes on one PostgreSQL server", () => {
  const mock = createMockProvider();
  const children = [];
  const servers = {};
  const patient = { timeout: 25_000 };

  beforeAll(async () => {
    servers.database = await openSchema();
    await servers.database.db.query("create table refunds (amount integer)");
    servers.provider = serve({
      fetch: (request) => mock.fetch(request),
      hostname: "127.0.0.1",
      port: 0,
      overrideGlobalObjects: false,
    });
    await once(servers.provider, "listening");
    const args = [servers.database.url, `http://127.0.0.1:${servers.provider.address().port}/v1`];
    const script = "tests/support/runtime/instance.ts";
    // Both migrate the empty schema as they start.
    children.push(...[1, 2].map(() => fork(script, args, { execArgv: ["--import", "tsx"] })));
    servers.ports = await Promise.all(children.map(async (child) => (await once(child, "message"))[0]));
  }, 120_000);

  afterAll(async () => {
    for (const child of children) child.kill("SIGKILL");
    servers.provider.closeAllConnections();
    servers.provider.close();
    await servers.database.close();
  });

  function clients() {
    const [first, second] = servers.ports.map((port) => `http://127.0.0.1:${port}/api/copilot`);
    const a = clientOf(fetch, { base: first });
    return [a, a.as({ base: second })];
  }

  it("run an approval that both get at once one time", async () => {
    for (let amount = 1; amount <= 5; amount++) {
      const [a, b] = clients();
      mock.reply({ toolCalls: [refundCall(amount)] }, "Done");
      const resume = [approve((await a.run({ messages: [user()] })).outcome.interrupts[0])];
      const runs = await Promise.all([b, a, b, a].map((client) => client.run({ resume })));
      expect(runs.map(({ error, text }) => error?.code ?? text).sort()).toEqual([
        "Done",
        // It depends on whether the winner has ended by the time that another gets its turn.
        ...Array(3).fill(expect.stringMatching(/^(approval_expired|thread_busy)$/)),
      ]);
    }
    const { rows } = await servers.database.db.query("select amount from refunds order by 1");
    expect(rows.map(({ amount }) => amount)).toEqual([1, 2, 3, 4, 5]);
  });

  it("let one follow, and stop, the other's reply", async () => {
    const [a, b] = clients();
    const live = mock.stream();
    live.text("One ");
    await (await (await a.start({ messages: [user()] })).until("TEXT_MESSAGE_CONTENT")).hangUp();

    let seen = await b.thread();
    async function followUntil(done) {
      while (!done()) {
        const path = `/threads/${b.threadId}/progress?version=${seen.version}&saved=${seen.saved}`;
        seen = await (await b.call("GET", path)).json();
      }
    }
    live.text("two");
    await followUntil(() => transcript(seen).at(-1)?.[1] === "One two");
    expect(seen.running).toBe(true);
    await b.call("POST", `/threads/${b.threadId}/stop`, {});
    await live.aborted;
    await followUntil(() => !seen.running);
    expect(transcript(seen)).toEqual([
      ["user", "Hi"],
      ["assistant", "One two"],
    ]);
    expect(seen.messages.find(({ role }) => role === "assistant").finishReason).toBe("stopped");
  });

  it("show a reply as interrupted when its process is killed, and go on", async () => {
    const [a, b] = clients();
    const live = mock.stream();
    live.text("Last words");
    live.toolCallStart({ name: "refund" });
    await (await a.start({ messages: [user()] })).until("TOOL_CALL_START");
    const step = async () => (await b.thread()).messages.find(({ role }) => role === "assistant");
    await expect.poll(async () => (await step())?.content.length, patient).toBe(2);

    children[0].kill("SIGKILL");
    await expect.poll(async () => (await b.thread()).running, patient).toBe(false);
    expect(await step()).not.toHaveProperty("finishReason");
    expect((await step()).content).toMatchObject([{ text: "Last words" }]);

    mock.reply("Still here");
    await b.run({ messages: [user("Hello?")] });
    expect(mock.requests.at(-1).texts).toEqual(["Hi", "Last words", "Hello?"]);
    expect(transcript(await b.thread()).map(([, text]) => text)).toEqual(["Hi", "Last words", "Hello?", "Still here"]);
  }, 60_000);
});
