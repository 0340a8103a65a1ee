import "fake-indexeddb/auto";
import { browserStorage } from "sightline/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { newId } from "#core/ids";
import { stack, start } from "#support/engine/stack";
import { actionLogOf } from "./action-log.js";

const FACTS = {
  ...{ action: "fill", status: "done", allowedBy: "person", startedBy: "model" },
  ...{ time: "2030-01-01T00:00:00.000Z", threadId: "t", planId: "plan", stepNumber: 1 },
};
const recordOf = (id) => ({ ...FACTS, id, name: "Salary", value: "91000", row: "Ada Lin", page: "/staff/7" });
const waiting = async (copilot) => (await copilot.openRecords("page-action", { onDevice: true })).list();
const inBrowser = (runtime) => stack({ runtime, client: { storage: browserStorage({ scope: newId() }) } });

test("a record that waits outlasts an erase without the page's words, also if it is saved again", async () => {
  const heard = [];
  const { copilot, options } = inBrowser({ onAction: (record) => heard.push(record) });
  const log = actionLogOf(copilot, {});
  log.note({ ...recordOf("a"), status: "unconfirmed" }, true);
  await log.written();
  await options.storage.erase();
  log.note(recordOf("a"), true);
  await log.written();
  expect(JSON.stringify(await waiting(copilot))).not.toMatch(/Salary|91000|Ada|staff/);
  copilot.dispose();

  const next = start(options).copilot;
  actionLogOf(next, {}).release("plan", 0);
  await expect.poll(() => heard).toEqual([{ ...FACTS, id: "a", name: "[erased]", page: "[erased]", userId: "ada" }]);
  await expect.poll(() => waiting(next)).toEqual([]);
});

test("it writes nothing once it knows that nobody listens, which the Runtime was asked once", async () => {
  const { copilot, options } = inBrowser();
  const fetch = vi.spyOn(options, "fetch");
  const log = actionLogOf(copilot, {});
  log.note(recordOf("a"), false);
  await log.written();
  expect(await waiting(copilot)).toHaveLength(1);
  log.release("plan", 0);
  await expect.poll(() => waiting(copilot)).toEqual([]);

  const transaction = vi.spyOn(IDBDatabase.prototype, "transaction");
  onTestFinished(() => transaction.mockRestore());
  log.note(recordOf("b"), true);
  await log.written();
  expect(transaction).not.toHaveBeenCalled();
  await copilot.attach([new File(["Text"], "a.txt")]);
  expect(fetch.mock.calls.map(([url]) => url)).toEqual([`${options.runtimeUrl}/info`]);
});
