import { expect, test } from "vitest";
import { png } from "#support/data/images";
import { imageTool, stack } from "#support/engine/stack";
import { calls } from "#support/provider/tool-calls";

test("a reply lands in the thread that asked for it, and each thread keeps its draft", async () => {
  const { copilot, mock, state, said } = stack();
  const live = mock.stream();
  const sending = copilot.send("First");
  await live.requested;
  const first = state().threadId;
  copilot.setDraft("Unsent");
  await copilot.newThread();
  expect([said(), state().draft, state().status]).toEqual([[], "", "idle"]);
  mock.reply("Two");
  await copilot.send("Second");
  live.text("One");
  live.finish();
  await sending;
  expect(said()).toEqual(["Second", "Two"]);
  await copilot.switchThread(first);
  expect([said(), state().draft]).toEqual([["First", "One"], "Unsent"]);
});

test("threads are titled, renamed, searched and deleted", async () => {
  const { copilot, mock, state } = stack();
  const titles = () => state().threads.map(({ title }) => title);
  mock.reply("About pears", "About plums");
  await copilot.send("Fruit");
  const first = state().threadId;
  await copilot.newThread();
  await copilot.send("More fruit");
  await copilot.renameThread(first, " Pomes ");
  await copilot.loadThreads();
  expect(titles()).toEqual(["More fruit", "Pomes"]);
  await copilot.loadThreads("PEARS");
  expect(titles()).toEqual(["Pomes"]);
  await copilot.deleteThread(state().threadId);
  await copilot.loadThreads();
  expect([titles(), state().threadId]).toEqual([["Pomes"], null]);
});

test("edit and regenerate make branches, and the model sees only the current one", async () => {
  const { copilot, mock, state, said } = stack();
  mock.reply("A1", "A2", "B1");
  await copilot.send("A");
  await copilot.regenerate(state().messages[1].id);
  expect(said()).toEqual(["A", "A2"]);
  await copilot.edit(state().messages[0].id, "B");
  expect(mock.requests[2].messages.map(({ text }) => text)).toEqual(["B"]);
  copilot.switchBranch(state().branches.get(state().messages[0].id)[0]);
  expect(said()).toEqual(["A", "A2"]);
  copilot.switchBranch(state().branches.get(state().messages[1].id)[0]);
  expect(said()).toEqual(["A", "A1"]);
});

test("a regenerate that is stopped before any output shows the old reply again", async () => {
  const { copilot, mock, state, said } = stack();
  mock.reply("Old");
  await copilot.send("Hi");
  const live = mock.stream();
  const regenerating = copilot.regenerate(state().messages[1].id);
  await live.requested;
  copilot.stop();
  await regenerating;
  expect(said()).toEqual(["Hi", "Old"]);
});

test("a new chat never takes the id of a thread that was asked for and not found", async () => {
  const { copilot, mock, state } = stack();
  mock.reply("One", "Two");
  await copilot.send("Hi");
  await expect(copilot.exportThreads(["gone"])).rejects.toMatchObject({ code: "not_found" });
  await copilot.newThread();
  await copilot.send("Again");
  expect(state().threadId).not.toBe("gone");
});

test("a message sent during a reply follows it, and Stop gives a queued one back", async () => {
  const { copilot, mock, state, said } = stack();
  const [first, second] = [mock.stream(), mock.stream()];
  const sending = copilot.send("One");
  await first.requested;
  void copilot.send("Two");
  void copilot.send("Three");
  first.text("1");
  first.finish();
  await second.requested;
  copilot.setDraft("Four");
  copilot.stop();
  await sending;
  expect([said(), state().queue, state().draft]).toEqual([["One", "1", "Two"], [], "Three\n\nFour"]);
});

test("initial messages start each new chat and reach the model", async () => {
  const { copilot, mock, said } = stack({
    client: { model: "anthropic", initialMessages: [{ role: "assistant", content: "Welcome" }] },
  });
  mock.reply("Hello");
  await copilot.send("Hi");
  expect(said()).toEqual(["Welcome", "Hi", "Hello"]);
  expect(mock.requests[0].texts).toContain("Welcome");
  await copilot.newThread();
  expect(said()).toEqual(["Welcome"]);
});

test("an export imports whole, once, and runs no tool", async () => {
  const source = stack();
  source.addTool("look", imageTool());
  source.mock.reply(calls("look"), "Seen");
  await source.copilot.send("Look");
  const json = await source.copilot.exportThreads();

  const { copilot, state } = stack();
  expect(await copilot.importThreads(new Blob([json]))).toEqual({ threads: 1, messages: 4 });
  expect(await copilot.importThreads(json)).toEqual({ threads: 0, messages: 0 });
  await copilot.switchThread(source.state().threadId);
  expect(state().messages).toEqual(source.state().messages);
});

test("attachments are typed by their bytes, refused with a reason, and reach a tool by id", async () => {
  const { copilot, mock, state, addTool } = stack();
  copilot.setDraft("Read these");
  await copilot.attach([new File([png()], "a.jpg", { type: "image/jpeg" }), new File(["\ufeffname\r\nZoë"], "b.csv")]);
  expect(state().attachments.map(({ mediaType }) => mediaType)).toEqual(["image/png", "text/plain"]);
  expect(Buffer.from(state().attachments[1].data, "base64").toString()).toBe("\ufeffname\r\nZoë");
  const { id } = state().attachments[0];
  addTool("upload", { execute: async (_, { getAttachment }) => png().equals((await getAttachment(id)).bytes) });
  mock.reply(calls("upload"), "Done");
  await copilot.send();
  expect(mock.requests[0].texts.join()).toMatch(new RegExp(`${id}.*\nname\nZoë.*Read these`, "s"));
  expect(state().messages[2].result).toBe(true);
});

test("a file that the model cannot take is refused when it is attached", async () => {
  const { copilot, state } = stack({ client: { model: "textOnly" } });
  await copilot.attach([new File([png()], "a.png"), new File(["%PDF-1.4"], "b.pdf")]);
  expect(state().attachmentErrors.map(({ code }) => code)).toEqual([
    "unsupported_attachment",
    "unsupported_attachment",
  ]);
});
