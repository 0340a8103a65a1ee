import { browserStorage } from "sightline/client";
import { afterEach, expect, test, vi } from "vitest";
import { stack } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";
import { allow, allowedTopics, renewPermissions } from "./permissions.js";

afterEach(() => vi.useRealTimers());

test("a permission ends after an idle hour, and work in the chat does not bring it back", () => {
  vi.useFakeTimers();
  allow("chat", ["page"]);
  for (const [minutes, topics] of [
    [59, ["page"]],
    [59, ["page"]],
    [61, []],
  ]) {
    vi.advanceTimersByTime(minutes * 60_000);
    renewPermissions("chat");
    expect([allowedTopics("chat"), allowedTopics("other chat")]).toEqual([topics, []]);
  }
});

test("it is in no export, and ends when another user's chats are opened", async () => {
  const open = (scope) => stack({ client: { storage: browserStorage({ scope }), onError() {} } });
  const { copilot, mock, addTool, until, state } = open("ada");
  addTool("look", { execute: (_, { askConsent }) => askConsent({ topic: "secret-topic", content: "" }) });
  mock.reply(calls("look"), "Seen.");
  const sending = copilot.send("Look");
  await until(({ consents }) => consents.length);
  state().consents[0].answer({ share: true, forThisChat: true });
  await sending;
  expect(await copilot.exportThreads()).not.toContain("secret-topic");
  open("ada");
  expect(allowedTopics(state().threadId)).toEqual(["secret-topic"]);
  open("bo");
  expect(allowedTopics(state().threadId)).toEqual([]);
});
