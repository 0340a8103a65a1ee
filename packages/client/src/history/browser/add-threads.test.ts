// With no localStorage, as here, it has as little room as when it is full.
import "fake-indexeddb/auto";
import { browserStorage } from "sightline/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { newId } from "#core/ids";
import { imageTool, stack, start } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";

test("an import past localStorage's room takes few transactions, and keeps files and the chosen branch", async () => {
  const source = stack();
  source.addTool("look", imageTool());
  source.mock.reply(calls("look"), "Seen", "Another version");
  await source.copilot.send("Look");
  const chosen = source.state().messages[1].id;
  await source.copilot.regenerate(chosen);
  source.copilot.switchBranch(chosen);
  const exported = JSON.parse(await source.copilot.exportThreads());
  const threads = Array.from({ length: 60 }, (_, at) => ({ ...exported.threads[0], id: `thread-${at}` }));
  const file = JSON.stringify({ ...exported, threads });

  const { copilot, options, errors } = stack({ client: { storage: browserStorage({ scope: newId() }) } });
  const transaction = vi.spyOn(IDBDatabase.prototype, "transaction");
  onTestFinished(() => transaction.mockRestore());
  expect(await copilot.importThreads(file)).toEqual({ threads: 60, messages: 300 });
  expect(transaction.mock.calls.filter(([, mode]) => mode === "readwrite").length).toBeLessThan(10);

  const next = start(options);
  await next.copilot.switchThread("thread-59");
  expect(next.said()).toEqual(source.said());
  expect(JSON.parse(await next.copilot.exportThreads(["thread-59"])).threads).toEqual(threads.slice(-1));
  expect(await next.copilot.importThreads(file)).toEqual({ threads: 0, messages: 0 });
  expect(errors).toEqual([]);
});
