import { screen } from "@testing-library/react";
import { hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import {
  ChatFrame,
  ChatHeader,
  ChatRoot,
  ChatThreadList,
  ChatTranscript,
  CopilotChat,
  CopilotPopup,
  CopilotProvider,
  CopilotSidebar,
  runtimeStorage,
} from "sightline/react";
import { expect, test, vi } from "vitest";
import { button, eventually, input, noButton, SLOW, said, showChat } from "#support/react/chat";

const NO_RUNTIME = {
  runtimeUrl: "http://127.0.0.1/api/copilot",
  fetch: () => Promise.reject(new TypeError("Offline")),
};

test("a controlled panel only asks to open, and gives the focus back to whatever opened it", async () => {
  const onOpenChange = vi.fn();
  const ui = (open) => (
    <>
      <button type="button">Help</button>
      <CopilotPopup open={open} onOpenChange={onOpenChange} />
    </>
  );
  const { click, rerender, user } = showChat(ui(false));
  await click("Open assistant");
  expect(screen.queryByRole("dialog")).toBeNull();
  await click("Help");
  rerender(ui(true));
  await eventually(() => expect(document.activeElement).toBe(input()));
  await user.keyboard("{Escape}");
  expect(onOpenChange.mock.calls).toEqual([[true], [false]]);
  rerender(ui(false));
  expect(document.activeElement).toBe(await button("Help"));
});

test("a panel that starts open does not take the focus", () => {
  showChat(<CopilotPopup defaultOpen />);
  expect(screen.getByRole("dialog", { name: "Assistant" })).toBeDefined();
  expect(document.activeElement).toBe(document.body);
});

test("inside one of the host's forms, no control submits it", async () => {
  const onSubmit = vi.fn((event) => event.preventDefault());
  const { exchange, click, user } = showChat(
    <form onSubmit={onSubmit}>
      <CopilotChat />
      <button type="submit">Pay</button>
    </form>,
  );
  await exchange("Hi", "Hello");
  await click("Chat history");
  await user.type(await screen.findByRole("searchbox"), "h{Enter}");
  await click("Rename");
  await user.keyboard("Greeting{Enter}");
  expect(onSubmit).not.toHaveBeenCalled();
});

test.each(Object.entries({ CopilotChat, CopilotPopup, CopilotSidebar }))(
  "%s hydrates cleanly, from markup with no style",
  async (_, Form) => {
    const initialMessages = [{ role: "assistant", content: "```js\nconst answer = 42\n```" }];
    const app = (
      <CopilotProvider {...NO_RUNTIME} initialMessages={initialMessages}>
        <Form {...(Form === CopilotChat ? {} : { defaultOpen: true })} />
      </CopilotProvider>
    );
    const container = document.body.appendChild(document.createElement("div"));
    container.innerHTML = renderToString(app);
    expect(container.querySelector("style, [style]")).toBeNull();
    const logged = vi.spyOn(console, "error");
    const root = hydrateRoot(container, app);
    await said("Copy code");
    expect(logged).not.toHaveBeenCalled();
    logged.mockRestore();
    root.unmount();
    container.remove();
  },
);

test("a server's markup shows no launcher until it can be clicked", async () => {
  const app = (
    <CopilotProvider {...NO_RUNTIME}>
      <CopilotPopup />
    </CopilotProvider>
  );
  const container = document.body.appendChild(document.createElement("div"));
  container.innerHTML = renderToString(app);
  expect(screen.queryByRole("button", { name: "Open assistant" })).toBeNull();
  const root = hydrateRoot(container, app);
  await screen.findByRole("button", { name: "Open assistant" });
  root.unmount();
  container.remove();
});

test("the parts pass their refs and DOM props on", async () => {
  const parts = {
    ChatRoot,
    ChatFrame,
    ChatHeader,
    ChatTranscript,
    ChatThreadList,
    CopilotChat,
    CopilotPopup,
    CopilotSidebar,
  };
  const refs = {};
  showChat(
    <ChatRoot>
      {Object.entries(parts).map(([name, Part]) => (
        <Part
          key={name}
          id={name}
          ref={(element) => {
            refs[name] = element;
          }}
          {...(/Popup|Sidebar/.test(name) && { open: true })}
        />
      ))}
    </ChatRoot>,
  );
  expect(Object.keys(parts).map((name) => refs[name].id)).toEqual(Object.keys(parts));
});

test("a chat from another year shows it, in the labels' language", async () => {
  const chat = showChat(<CopilotChat labels={{ locale: "de" }} />);
  vi.setSystemTime(new Date(2019, 2, 15));
  await chat.exchange("Hi", "Hello");
  vi.useRealTimers();
  await chat.click("Chat history");
  await eventually(() => screen.getByText("15. März 2019"));
});

test("Import shows its progress, and counts messages that join a chat already there", async () => {
  const chat = showChat();
  await chat.exchange("Hi", "Hello");
  const early = await chat.copilot.exportThreads();
  await chat.exchange("More", "Again");
  const late = await chat.copilot.exportThreads();
  await chat.copilot.deleteThread(chat.copilot.store.getState().threadId);
  await chat.click("Chat history");
  await button("Import");
  const status = screen.getByRole("status");
  const shown = [];
  new MutationObserver(() => shown.push(status.textContent)).observe(status, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  for (const [file, report] of [
    [early, "Imported 1 chat. Added 2 messages."],
    [late, "Added 2 messages."],
    [late, "Nothing new to import."],
  ]) {
    await chat.user.upload(document.querySelector("input[accept*=json]"), new File([file], "chats.json"));
    await eventually(() => expect(status.textContent).toBe(report));
  }
  expect(shown).toContainEqual(expect.stringMatching(/^Importing… \d of 1$/));
});

test("Import is not offered where the server keeps the history", async () => {
  const { click } = showChat(<CopilotChat />, { provider: { storage: runtimeStorage({ scope: "ada" }) } });
  await click("Chat history");
  await screen.findByRole("searchbox", {}, SLOW);
  noButton("Import");
});
