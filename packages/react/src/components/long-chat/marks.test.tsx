import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { eventually, said, showChat } from "#support/react/chat";

const long = (letter, length) => letter.repeat(length);
const turns = (length) =>
  [..."abcd"].map((letter, at) => ({ role: at % 2 ? "assistant" : "user", content: long(letter, length) }));
const attached = (chat) => eventually(() => expect(chat.copilot.store.getState().attachments).toHaveLength(1));

async function exchangeWithSummary(chat, text, reply) {
  chat.mock.reply(...Array(4).fill(({ system }) => (system ? "They wrote <b>letters</b>." : reply)));
  await chat.send(text);
  await said(reply);
}

test("a divider marks a summary, and opens to show it as text", async () => {
  const chat = showChat(undefined, { limits: { contextTokens: 4000 }, provider: { initialMessages: turns(2800) } });
  await chat.exchange("Short", "Fine");
  expect(screen.queryByText("Earlier messages were summarised")).toBeNull();
  await exchangeWithSummary(chat, long("e", 5500), "Go on");

  await chat.user.click(await said("Earlier messages were summarised"));
  await said("They wrote <b>letters</b>.");
});

test("a text that was cut is marked, and its missing part can be attached", async () => {
  const chat = showChat(undefined, { limits: { contextTokens: 4000 } });
  await chat.exchange(`${long("a", 7500)} NEEDLE ${long("b", 10_000)}`, "Read");
  expect(chat.mock.requests.at(-1).texts.join()).not.toContain("NEEDLE");
  await said(/sees only its start and end/);

  await chat.click("Bring back");
  await attached(chat);
  await exchangeWithSummary(chat, "And this", "Found");
  expect(chat.mock.requests.at(-1).texts.join()).toContain("NEEDLE");
});

test("a file that a request had no room for is marked, and can be attached again", async () => {
  const chat = showChat(undefined, { provider: { limits: { totalFiles: 1 } } });
  for (const name of ["first", "second"]) {
    await chat.copilot.attach([new File([`Text of ${name}`], `${name}.txt`)]);
    await chat.exchange("Read", `Read ${name}`);
  }
  await said(/no longer sees first.txt/);

  await chat.click("Bring back");
  await attached(chat);
  await chat.exchange("Again", "Read again");
  expect(chat.mock.requests.at(-1).texts.join()).toContain("Text of first");
});

test("turns that the person went on without are marked, and can be brought back", async () => {
  const chat = showChat(undefined, { provider: { initialMessages: turns(3) } });
  const refusal = { error: { status: 400, message: "Code 7731" } };
  chat.mock.reply(refusal, refusal, "Shorter");
  await chat.send("Next");
  await chat.click("Continue from a summary");
  await chat.click("Continue without the oldest turns");
  await said("Shorter");
  await said(/no longer sees the messages above/);
  expect(chat.mock.requests.at(-1).texts).toEqual(["ccc", "ddd", "Next"]);

  await chat.click("Bring back");
  await chat.exchange("More", "Whole");
  expect(chat.mock.requests.at(-1).texts).toContain("aaa");
  expect(screen.queryByText(/no longer sees/)).toBeNull();
});
