import { fireEvent, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { button, eventually, input, noButton, said, showChat } from "#support/react/chat";

/** Chrome flags the key that confirms a composition. Safari ends the composition first, and sends code 229. */
function confirmCompositions(field) {
  fireEvent.compositionStart(field);
  fireEvent.keyDown(field, { key: "Enter", isComposing: true });
  fireEvent.compositionEnd(field);
  fireEvent.keyDown(field, { key: "Enter", keyCode: 229 });
}

test("Enter sends, Shift+Enter adds a line, and blank text is not sent", async () => {
  const { mock, user } = showChat();
  mock.reply("Hello");
  await user.type(input(), "  {Enter}");
  expect((await button("Send")).disabled).toBe(true);
  await user.clear(input());
  await user.type(input(), "one{Shift>}{Enter}{/Shift}two{Enter}");
  await said("Hello");
  expect(mock.requests.map((request) => request.messages.at(-1).text)).toEqual(["one\ntwo"]);
  expect(input().value).toBe("");
});

test("an Enter that confirms IME text submits nothing: in the composer, an edit or a rename", async () => {
  const { mock, user, click, idle } = showChat();
  mock.reply("First", "Second");
  await user.type(input(), "にほん");
  confirmCompositions(input());
  expect(input().value).toBe("にほん");
  await user.keyboard("{Enter}");
  await said("First");
  await idle();

  await click("Edit");
  await user.keyboard("ご");
  confirmCompositions(screen.getByRole("textbox", { name: "Edit text" }));
  expect(screen.getByRole("textbox", { name: "Edit text" }).value).toBe("にほんご");
  await user.keyboard("{Enter}");
  await said("Second");
  expect(mock.requests).toHaveLength(2);

  await click("Chat history");
  await click("Rename");
  await user.keyboard("題");
  confirmCompositions(screen.getByRole("textbox", { name: "Chat title" }));
  expect(screen.getByRole("textbox", { name: "Chat title" }).value).toBe("題");
  await user.keyboard("{Enter}");
  await button(/^題/);
});

test("a message typed during a reply waits for it, and can be taken back", async () => {
  const { mock, send, click, user } = showChat();
  const live = mock.stream();
  mock.reply("Second reply");
  await send("First");
  await live.requested;
  await send("Second");
  await screen.findByText("Queued");
  await click("Take back");
  expect(input().value).toBe("Second");
  await user.keyboard("{Enter}");
  expect(mock.requests).toHaveLength(1);
  live.text("First reply");
  live.finish();
  await said("Second reply");
  expect(screen.queryByText("Queued")).toBeNull();
});

test("a dropped or pasted file is attached, and can be removed", async () => {
  showChat();
  const files = (name) => ({ types: ["Files"], files: [new File(["text"], name, { type: "text/plain" })] });
  fireEvent.drop(screen.getByRole("log"), { dataTransfer: files("dropped.txt") });
  fireEvent.paste(input(), { clipboardData: files("pasted.txt") });
  await button("Remove pasted.txt");
  fireEvent.click(await button("Remove dropped.txt"));
  await eventually(() => noButton("Remove dropped.txt"));
});

test("text copied from an office program is pasted as text, not as its picture", () => {
  showChat();
  const clipboardData = { types: ["text/plain", "text/html", "Files"], files: [new File([""], "image.png")] };
  const proceeds = fireEvent.paste(input(), { clipboardData });
  expect(proceeds).toBe(true);
});
