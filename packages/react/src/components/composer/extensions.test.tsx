import { fireEvent, screen } from "@testing-library/react";
import { createRef } from "react";
import {
  ChatButton,
  ChatComposer,
  ChatRoot,
  CopilotChat,
  useCommand,
  useMentions,
  useSuggestions,
} from "sightline/react";
import { expect, test, vi } from "vitest";
import { button, eventually, input, noButton, SLOW, said, showChat } from "#support/react/chat";

const CUSTOMERS = [
  { label: "Acme Corp", description: "Leeds", data: { balance: 1200 } },
  { label: "Acme Labs", description: "York", data: { balance: 77 } },
  { label: "山田商事", data: "Pays in yen" },
];
const search = async (query) => CUSTOMERS.filter(({ label }) => label.toLowerCase().includes(query.toLowerCase()));
const option = (name) => screen.findByRole("option", { name }, SLOW);
const settled = () => eventually(() => expect(screen.getByRole("listbox").getAttribute("aria-busy")).toBe("false"));
const lastQuestion = (mock) => mock.requests.at(-1).messages.at(-1).text;

function showWith(useExtensions) {
  function App() {
    useExtensions();
    return <CopilotChat />;
  }
  return showChat(<App />);
}

async function mention(chat, typed, keys = "{Enter}") {
  await chat.user.type(input(), typed);
  await settled();
  await chat.user.keyboard(keys);
}

test("a record chosen by keyboard travels with that one message", async () => {
  const chat = showWith(() => useMentions({ search }));
  await mention(chat, "Bill @acme", "{ArrowDown}");
  expect(input().getAttribute("aria-activedescendant")).toBe((await option(/Acme Labs/)).id);
  await chat.user.keyboard("{Enter}now");
  expect(input().value).toBe("Bill @Acme Labs now");
  expect(screen.queryByRole("listbox")).toBeNull();
  chat.mock.reply("Billed");
  await chat.user.keyboard("{Enter}");
  await said("Billed");
  expect(lastQuestion(chat.mock)).toMatch(/@Acme Labs.*"balance":77/s);

  await chat.exchange("Thanks", "Welcome");
  expect(lastQuestion(chat.mock)).toBe("Thanks");
});

test("a record stays behind when its name is deleted or its chip removed", async () => {
  const chat = showWith(() => useMentions({ search }));
  await mention(chat, "@corp");
  await chat.click("Remove @Acme Corp");
  await mention(chat, "@labs");
  await chat.user.keyboard("{Backspace>3/}{Escape}");
  noButton("Remove @Acme Labs");
  await chat.exchange(" hello", "Hi");
  expect(lastQuestion(chat.mock)).not.toContain("balance");
});

test("a record comes back with a queued message, and stays through an edit", async () => {
  const chat = showWith(() => useMentions({ search }));
  const live = chat.mock.stream();
  await chat.send("First");
  await live.requested;
  await mention(chat, "@corp", "{Enter}{Enter}");
  await chat.click("Take back");
  await button("Remove @Acme Corp");
  live.text("One");
  live.finish();
  await chat.exchange(" pay", "Two");
  chat.mock.reply("Three");
  await chat.user.click(screen.getAllByRole("button", { name: "Edit" }).at(-1));
  await chat.user.keyboard(" today{Enter}");
  await said("Three");
  expect(lastQuestion(chat.mock)).toMatch(/"balance":1200/);
});

test("a record comes back when its name is pasted, also into a new chat, and leaves with it in an edit", async () => {
  const chat = showWith(() => useMentions({ search }));
  await chat.exchange("Hello", "Hi");
  await mention(chat, "Bill @corp");
  await chat.user.keyboard("{Control>}a{/Control}");
  await chat.user.cut();
  noButton("Remove @Acme Corp");
  await chat.click("New chat");
  await chat.user.click(input());
  await chat.user.paste("Bill @Acme Corp ");
  await chat.exchange("now", "Billed");
  expect(lastQuestion(chat.mock)).toContain("1200");

  chat.mock.reply("Whom?");
  await chat.click("Edit");
  await chat.user.keyboard("{Control>}a{/Control}Bill them{Enter}");
  await said("Whom?");
  expect(lastQuestion(chat.mock)).toBe("Bill them");
});

test("a deleted record does not come back with another of the same name", async () => {
  const twins = [1, 2].map((id) => ({ label: "Ann", data: `Customer ${id}` }));
  const chat = showWith(() => useMentions({ search: () => twins }));
  await mention(chat, "@a");
  await chat.user.clear(input());
  await mention(chat, "@a", "{ArrowDown}{Enter}");
  await chat.exchange("owes?", "No");
  expect(lastQuestion(chat.mock).match(/Customer \d/g)).toEqual(["Customer 2"]);
});

test("an IME's own keys choose nothing, and its full-width sign opens the list", async () => {
  const chat = showWith(() => useMentions({ search }));
  await chat.user.type(input(), "請求は＠山田");
  await settled();
  for (const key of ["ArrowDown", "Escape", "Enter"]) fireEvent.keyDown(input(), { key, isComposing: true });
  fireEvent.keyDown(input(), { key: "Enter", keyCode: 229 });
  expect(input().value).toBe("請求は＠山田");
  await chat.user.click(await option("山田商事"));
  expect(input().value).toBe("請求は@山田商事 ");
});

test("an e-mail address opens no list, a slow answer cannot replace a newer one, and a failure is said", async () => {
  const answers = new Map();
  const slow = vi.fn((query) => new Promise((resolve, reject) => answers.set(query, { resolve, reject })));
  const { user, mock } = showWith(() => useMentions({ search: slow }));
  await user.type(input(), "ada@example ");
  expect(slow).not.toHaveBeenCalled();
  await user.keyboard("@ab{Enter}");
  answers.get("ab").resolve([{ label: "New" }]);
  answers.get("a").resolve([{ label: "Old" }]);
  await option("New");
  expect(screen.queryByText("Old")).toBeNull();
  await user.keyboard("c");
  answers.get("abc").reject(new Error("Down"));
  await screen.findByText("The search did not work");
  expect(mock.requests).toEqual([]);
});

test("a command runs the app's code or sends a prompt, and anything else is a message", async () => {
  const run = vi.fn();
  const chat = showWith(() => {
    useCommand("export", { description: "Download", run });
    useCommand("explain", { prompt: (text) => `Explain ${text} simply` });
  });
  await chat.user.type(input(), "/expo{Enter}");
  await chat.user.type(input(), "/Export as csv{Enter}");
  expect(run.mock.calls).toEqual([[""], ["as csv"]]);
  expect([input().value, chat.mock.requests.length]).toEqual(["", 0]);

  chat.mock.reply("It is a tax");
  await chat.user.type(input(), "/ex{Tab}VAT{Enter}");
  await said("It is a tax");
  expect(lastQuestion(chat.mock)).toBe("Explain VAT simply");
  await chat.exchange("/etc is what?", "A folder");
});

test("a command that fails says so and gives the text back", async () => {
  const chat = showWith(() => useCommand("sync", { run: () => Promise.reject(new Error("Down")) }));
  await chat.send("/sync all");
  await screen.findByRole("alert");
  expect(input().value).toBe("/sync all");
  await chat.click("Dismiss");
  expect(screen.queryByRole("alert")).toBeNull();
});

test("suggestions follow the page, also in a chat that has begun", async () => {
  function Page({ prompts }) {
    useSuggestions(prompts);
    return null;
  }
  const app = (prompts) => (
    <>
      {prompts && <Page prompts={prompts} />}
      <CopilotChat suggestions={["Help"]} />
    </>
  );
  const chat = showChat(app(["Late orders?", "Top customer?"]));
  await button("Help");
  chat.mock.reply("Two");
  await chat.click("Late orders?");
  await said("Two");
  await button("Top customer?");
  noButton("Late orders?");
  chat.rerender(app(["Unpaid invoices?"]));
  await button("Unpaid invoices?");
  chat.rerender(app());
  noButton("Unpaid invoices?");
});

test("the composer has slots for buttons, and forwards props and its ref", async () => {
  const ref = createRef();
  showChat(
    <ChatRoot>
      <ChatComposer
        ref={ref}
        id="mine"
        leading={<ChatButton label="Templates" />}
        trailing={<ChatButton label="Tone" />}
      />
    </ChatRoot>,
  );
  expect(ref.current.id).toBe("mine");
  expect([...ref.current.querySelectorAll("button")].map(({ title }) => title)).toEqual([
    "Attach files",
    "Templates",
    "Tone",
    "Send",
  ]);
});

test("the same text sent twice at once is two messages if their context differs", async () => {
  const { copilot, mock } = showChat();
  mock.reply("One", "Two");
  for (const value of ["A-1", "A-2", "A-2"]) void copilot.send("Check", { context: [{ description: "Order", value }] });
  await said("Two");
  expect(mock.requests.map(({ messages }) => /A-\d/.exec(messages.at(-1).text)[0])).toEqual(["A-1", "A-2"]);
  expect(copilot.store.getState().queue).toEqual([]);
});
