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
} from "sightline/react";
import { expect, test, vi } from "vitest";
import { button, eventually, input, said, showChat } from "./test-support/chat.js";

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

test.each([CopilotChat, CopilotPopup, CopilotSidebar])(
  "%o hydrates cleanly, from markup with no style",
  async (Form) => {
    const initialMessages = [{ role: "assistant", content: "```js\nconst answer = 42\n```" }];
    const app = (
      <CopilotProvider runtimeUrl="http://127.0.0.1/api/copilot" initialMessages={initialMessages}>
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
