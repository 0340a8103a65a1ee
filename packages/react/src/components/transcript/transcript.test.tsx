import { screen, within } from "@testing-library/react";
import fc from "fast-check";
import { Profiler } from "react";
import { ChatComposer, ChatFrame, ChatMessage, ChatRoot, ChatTranscript, CopilotChat } from "sightline/react";
import { expect, test, vi } from "vitest";
import { button, eventually, input, noButton, SLOW, said, showChat } from "#support/react/chat";
import { PAGE_SIZE, pageStart, rowsFrom } from "./rows.js";

const history = (length) =>
  Array.from({ length }, (_, at) => ({ role: at % 2 ? "assistant" : "user", content: `Line ${at}` }));

test("a suggestion is sent by a click", async () => {
  const { mock, click } = showChat(<CopilotChat suggestions={["Sum it up"]} />);
  mock.reply("In short");
  await click("Sum it up");
  await said("In short");
  expect(mock.requests[0].messages[0].text).toBe("Sum it up");
  expect(screen.queryByText("How can I help?")).toBeNull();
});

test.each([
  ["length", "This reply reached the length limit.", true],
  ["refusal", "The model declined to answer.", false],
])("a reply that ends in %s says so", async (finish, note, continues) => {
  const { mock, send, idle } = showChat();
  mock.reply({ text: "Well", finish });
  await send("Go");
  await said(note);
  await idle();
  expect(screen.queryByRole("button", { name: "Continue" }) !== null).toBe(continues);
});

test("Stop keeps the text so far, and Continue goes on", async () => {
  const { mock, send, click } = showChat();
  const live = mock.stream();
  await send("Go");
  live.text("Half");
  await said("Half");
  await click("Stop");
  await said("Stopped");
  mock.reply("The rest");
  await click("Continue");
  await said("The rest");
  await said("Half");
});

test("a stream that breaks off is an alert in the log, and Retry makes another version", async () => {
  const { mock, send, click } = showChat();
  mock.reply({ text: "Half", finish: "cut" }, "Whole");
  await send("Go");
  await eventually(() => within(screen.getByRole("log")).getByRole("alert"));
  await said("This reply was interrupted.");
  await click("Retry");
  await said("Whole");
  await said("2 / 2");
  expect(screen.queryByRole("alert")).toBeNull();
});

test("edit and regenerate make versions, and the picker keeps the focus", async () => {
  const { mock, exchange, click, user, idle } = showChat();
  await exchange("Question", "First");
  mock.reply({ toolCalls: [{ name: "nothing" }] }, "Second", "Third");
  await click("Regenerate");
  await said("Second");
  await idle();
  expect(within(screen.getByRole("log")).getByText("2 / 2").closest("[data-role]").textContent).toContain("Second");
  await click("Previous version");
  await said("First");
  expect(document.activeElement).toBe(await button("Previous version"));

  await click("Edit");
  await user.keyboard("{Escape}");
  expect(document.activeElement).toBe(await button("Edit"));
  await click("Edit");
  await user.keyboard(" two{Enter}");
  await said("Third");
  expect(mock.requests.at(-1).messages.map(({ text }) => text)).toEqual(["Question two"]);
});

test("Copy takes the whole reply, and feedback names its message", async () => {
  const onFeedback = vi.fn();
  const { mock, send, click, user, idle } = showChat(<CopilotChat onFeedback={onFeedback} />);
  mock.reply({ text: "Let me **look**.", toolCalls: [{ name: "nothing" }] }, "Found it.");
  await send("Go");
  await said("Found it.");
  await idle();
  await user.click(screen.getAllByRole("button", { name: "Copy" }).at(-1));
  await button("Copied");
  expect(await navigator.clipboard.readText()).toBe("Let me **look**.\n\nFound it.");
  await click("Bad reply");
  expect(onFeedback.mock.calls).toMatchObject([
    [{ rating: "down", threadId: expect.any(String), message: { content: [{ text: "Found it." }] } }],
  ]);
});

test("a greeting cannot be regenerated, and an unreadable message has a placeholder", async () => {
  const damaged = { id: "x", parentId: null, createdAt: 1, role: "assistant", content: [], unreadable: true };
  const ui = (
    <ChatRoot>
      <ChatTranscript />
      <ChatMessage message={damaged} live />
    </ChatRoot>
  );
  showChat(ui, { provider: { initialMessages: [{ role: "assistant", content: "Welcome" }] } });
  await said("Welcome");
  noButton("Regenerate");
  expect(screen.getByText(/could not be read/)).toBeDefined();
});

test("a reply is announced once, when it is finished, and history is not", async () => {
  const { mock, send, idle } = showChat(undefined, { provider: { initialMessages: history(2) } });
  const region = document.querySelector("[aria-live=polite]");
  const spoken = [];
  new MutationObserver((changes) => {
    spoken.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
  }).observe(region, { childList: true, subtree: true });
  expect(screen.getByRole("log").getAttribute("aria-live")).toBe("off");

  const live = mock.stream();
  mock.reply("Queued answer");
  await send("Go");
  live.text("It is ");
  await said("It is");
  await send("And then?");
  live.text("**done**.");
  live.finish();
  await said("Queued answer");
  await idle();
  await eventually(() => expect(spoken).toEqual(["It is done.", "Queued answer"]));
});

test("streaming, typing and the host's renders leave old messages alone", async () => {
  const old = vi.fn();
  const Old = ({ message }) => (
    <Profiler id={message.id} onRender={old}>
      <ChatMessage message={message} />
    </Profiler>
  );
  const Message = (props) => (props.live ? <ChatMessage {...props} /> : <Old message={props.message} />);
  const widget = () => (
    <CopilotChat
      labels={{ title: "Ada" }}
      imageOrigins={["https://a.test"]}
      components={{ Message }}
      onFeedback={() => {}}
    />
  );
  const { mock, send, user, rerender } = showChat(widget(), { provider: { initialMessages: history(200) } });
  const live = mock.stream();
  await send("Go");
  live.text("**Bold**");
  await eventually(() => expect(document.querySelector("[data-streaming] strong")).not.toBeNull());
  await said("Line 180");
  expect(old).toHaveBeenCalled();
  old.mockClear();

  for (let count = 0; count < 5000; count++) live.text(" a");
  live.text(" end");
  await user.type(input(), "typing");
  rerender(widget());
  await said(/a end$/);
  expect(input().value).toBe("typing");
  expect(old).not.toHaveBeenCalled();
  live.finish();
});

test("only the last page of a long thread is mounted, and the rest is reachable", async () => {
  const { click } = showChat(undefined, { provider: { initialMessages: history(70) } });
  const mounted = () => document.querySelectorAll("[data-role]").length;
  await said("Line 69");
  await eventually(() => expect(mounted()).toBe(30));
  await click("Show earlier");
  await click("Show earlier");
  expect(mounted()).toBe(70);
  noButton("Show earlier");
});

test("pages cover every message once, and each step knows where its reply began", () => {
  const roles = fc.array(fc.constantFrom("user", "assistant", "assistant tool", "assistant tool tool"), {
    size: "large",
    maxLength: 100,
  });
  fc.assert(
    fc.property(roles, (groups) => {
      const messages = groups.flatMap((group) => group.split(" ")).map((role, at) => ({ id: String(at), role }));
      const all = rowsFrom(messages, 0);
      expect(all.map((row) => row.message)).toEqual(messages.filter(({ role }) => role !== "tool"));
      for (let start = messages.length, count = PAGE_SIZE; start > 0; count += PAGE_SIZE) {
        start = pageStart(messages, start);
        expect(rowsFrom(messages, start)).toEqual(all.slice(-count));
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});

test("the parts recompose, with other labels and components", async () => {
  const components = { Empty: () => <p>Leer</p>, Message: ({ message }) => <p>{message.role} spoke</p> };
  const { mock, user } = showChat(
    <ChatRoot labels={{ send: "Senden", message: undefined }} components={components}>
      <ChatFrame>
        <ChatComposer />
        <ChatTranscript />
      </ChatFrame>
    </ChatRoot>,
  );
  await said("Leer");
  mock.reply("Hallo");
  await user.type(input(), "Hi");
  await user.click(await screen.findByRole("button", { name: "Senden" }, SLOW));
  await said("assistant spoke");
});
