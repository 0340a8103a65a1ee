import { screen } from "@testing-library/react";
import { createRef } from "react";
import { ChatMarkdown, ChatMessage, ChatRoot, ChatToolCall } from "sightline/react";
import { expect, test } from "vitest";
import { eventually, said, showChat } from "#support/react/chat";

test("a reply without words gets a notice", async () => {
  const { mock, send } = showChat();
  mock.reply({ text: "" });
  await send("Hello");
  await said("The assistant gave no answer.");
});

test("Stop inside bold text leaves it bold", async () => {
  const { mock, send, click } = showChat();
  const live = mock.stream();
  await send("Hello");
  live.text("It is **about four");
  await said("about four");
  await click("Stop");
  await said("Stopped");
  expect(screen.getByText("about four").tagName).toBe("STRONG");
});

test("parts forward DOM props and refs", async () => {
  const refs = [createRef(), createRef(), createRef()];
  const given = (at) => ({ ref: refs[at], className: "mine", "data-at": at });
  showChat(
    <ChatRoot>
      <ChatMessage message={{ id: "m", role: "user", content: [] }} {...given(0)} />
      <ChatMarkdown text="Hi" {...given(1)} />
      <ChatToolCall
        stepId="s"
        part={{ type: "tool-call", toolCallId: "c", toolName: "t", arguments: "{}" }}
        {...given(2)}
      />
    </ChatRoot>,
  );
  await eventually(() =>
    expect(refs.map(({ current }) => `${current.dataset.at} ${current.className}`)).toEqual([
      "0 sl-message mine",
      "1 sl-markdown mine",
      "2 sl-tool mine",
    ]),
  );
});
