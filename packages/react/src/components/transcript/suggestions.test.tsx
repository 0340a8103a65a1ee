import { openai } from "sightline/openai";
import { createMockProvider } from "sightline/testing";
import { expect, test, vi } from "vitest";
import { button, eventually, noButton, said, showChat } from "#support/react/chat";

function withSmallModel(option) {
  const small = createMockProvider();
  const model = openai("small", { baseURL: small.baseURL, apiKey: "test", fetch: small.fetch });
  const onFinish = vi.fn();
  return { small, onFinish, chat: showChat(undefined, { runtime: { [option]: model, onFinish } }) };
}

async function titles(chat) {
  await chat.copilot.loadThreads();
  return chat.copilot.store.getState().threads.map(({ title }) => title);
}

test("follow-ups come after a reply has ended, and their tokens are reported", async () => {
  const { chat, small, onFinish } = withSmallModel("followUps");
  const writing = small.stream();
  await chat.exchange("Late orders?", "There are two");
  await writing.requested;
  expect(small.requests[0].texts.join()).toMatch(/Late orders\?.*There are two/);
  writing.text('Some ideas:\n1. "Which ones?"\n- **Remind them**\n');
  writing.finish();
  await button("Remind them");
  noButton("Some ideas:");
  expect(onFinish.mock.lastCall[0]).toMatchObject({ model: "small", usage: { outputTokens: expect.any(Number) } });

  small.stream();
  chat.mock.reply("A and B");
  await chat.click("Which ones?");
  await said("A and B");
  noButton("Remind them");
});

test("a chat is named once, after its first reply", async () => {
  const { chat, small } = withSmallModel("titles");
  small.reply('"Two late orders"');
  await chat.exchange("hi, anything late?", "There are two");
  await eventually(async () => expect(await titles(chat)).toEqual(["Two late orders"]));
  await chat.exchange("Which?", "A and B");
  await chat.exchange("Thanks", "Welcome");
  expect(small.requests).toHaveLength(1);
});

test("the person's own title wins over one that is still being written", async () => {
  const { chat, small, onFinish } = withSmallModel("titles");
  const writing = small.stream();
  await chat.exchange("Anything late?", "There are two");
  await writing.requested;
  await chat.copilot.renameThread(chat.copilot.store.getState().threadId, "Mine");
  writing.text("Late orders");
  writing.finish();
  await eventually(() => expect(onFinish).toHaveBeenCalledTimes(2));
  await chat.exchange("Thanks", "Welcome");
  expect(await titles(chat)).toEqual(["Mine"]);
});
