import { runtimeStorage } from "sightline/client";
import { postgresStorage } from "sightline/postgres";
import { afterAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { stack } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";
import { openDatabase } from "#support/runtime/database";
import { setUp as setUpRuntime, user } from "#support/runtime/harness";

const { db, close } = await openDatabase();
afterAll(close);

const asked = { text: "Archive order 7" };

describe.each(["browser", "server"])("a direct call, with %s history", (owner) => {
  function setUp(tool, client) {
    const onServer = owner === "server";
    const storage = onServer ? postgresStorage(db) : undefined;
    const pay = { description: "Pay", parameters: z.object({}), needsApproval: true, execute: vi.fn() };
    const app = stack({
      runtime: { storage, tools: { pay } },
      client: { storage: onServer ? runtimeStorage() : undefined, ...client },
    });
    const execute = vi.fn(({ id }) => `Archived ${id}`);
    app.addTool("archive", { parameters: z.object({ id: z.number() }), execute, ...tool });
    return { ...app, execute, pay };
  }

  test.each(["responses", "chat", "anthropic"])("asks no model, and %s reads it in the next turn", async (model) => {
    const { copilot, mock, said, state } = setUp({}, { model });
    expect((await copilot.runTool("archive", { id: 7 }, asked)).result).toBe("Archived 7");
    expect(said()).toEqual(["Archive order 7", "archive()", "=archive"]);
    expect(state()).toMatchObject({ status: "idle", canContinue: false, error: undefined });
    expect(mock.requests).toEqual([]);

    mock.reply("Yes.");
    await copilot.send("Is it done?");
    expect(said().at(-1)).toBe("Yes.");
    expect(JSON.stringify(mock.requests[0].messages)).toContain("Archived 7");
  });

  test("has its arguments checked, and needs a tool of the browser's", async () => {
    const { copilot, execute, mock } = setUp();
    expect((await copilot.runTool("archive", { id: "seven" }, asked)).error.code).toBe("invalid_arguments");
    await expect(copilot.runTool("pay", {}, asked)).rejects.toThrow('No client tool is named "pay"');
    expect([execute.mock.calls, mock.requests]).toEqual([[], []]);
  });

  test.each([
    ["approve", undefined, 1],
    ["deny", "denied", 0],
  ])("waits for the person to %s it", async (answer, code, runs) => {
    const { copilot, execute, mock, until, state } = setUp({ needsApproval: true });
    const running = copilot.runTool("archive", { id: 7 }, asked);
    await until(({ status, tickets }) => status === "idle" && tickets.length);
    expect(execute).not.toHaveBeenCalled();
    await copilot[answer](state().tickets[0]);
    expect((await running).error?.code).toBe(code);
    expect([execute.mock.calls.length, mock.requests]).toEqual([runs, []]);
  });

  test("waits for a running turn, and cancels an approval that it passes over", async () => {
    const { copilot, mock, said, pay } = setUp();
    mock.reply(calls("pay"));
    void copilot.send("Pay");
    await copilot.runTool("archive", { id: 7 }, asked);
    expect(said()).toEqual(["Pay", "pay()", "=cancelled", "Archive order 7", "archive()", "=archive"]);
    expect(pay.execute).not.toHaveBeenCalled();
  });

  test("is made again by Regenerate, and Continue hands its result to the model", async () => {
    const { copilot, execute, mock, state, said } = setUp();
    await copilot.runTool("archive", { id: 7 }, asked);
    await copilot.regenerate(state().messages[1].id);
    expect([execute.mock.calls.length, mock.requests]).toEqual([2, []]);

    mock.reply("It is archived.");
    await copilot.continueReply();
    expect(said().at(-1)).toBe("It is archived.");
  });
});

test("the Runtime writes no direct call of a server tool into its history", async () => {
  const app = setUpRuntime({ storage: postgresStorage(db) });
  const message = user("Refund", { metadata: { sightline: { call: { toolName: "refund", arguments: "{}" } } } });
  await app.call("POST", `/threads/${app.threadId}/messages`, message);
  const { events } = await app.run({ forwardedProps: { sightline: { leafId: message.id } } });
  expect(events.at(-1)).toMatchObject({ type: "RUN_ERROR", message: "Only a model can call a tool of the server's." });
  expect([app.refunds, app.mock.requests]).toEqual([[], []]);
});
