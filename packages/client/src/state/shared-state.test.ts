import { expect, test, vi } from "vitest";
import { z } from "zod";
import { finishes, plainServer, says } from "#support/engine/plain-server";
import { stack } from "#support/engine/stack";
import { undoEdit } from "./edit-state.js";
import { shareState } from "./share-state.js";
import { sharedStateOf } from "./shared-state.js";

const schema = z.object({ to: z.email(), subject: z.string().max(20), tags: z.array(z.string()) });

/** `to` is empty, so the value starts out invalid, as a form does. */
function share(copilot, options) {
  const app = { value: { to: "", subject: "Hi", tags: [] } };
  const set = (value) => {
    app.value = value;
  };
  shareState(copilot, "mail", { description: "A mail", schema, get: () => app.value, set, ...options });
  app.type = (change) => set({ ...app.value, ...change });
  app.undo = (id) => undoEdit(sharedStateOf(copilot.tools.get("edit_mail")), id);
  return app;
}

const replace = (path, value) => ({ op: "replace", path, value });
const add = (value) => ({ op: "add", path: "/tags/-", value });
const edits = (...patches) => ({ toolCalls: patches.map((patch) => ({ name: "edit_mail", args: { patch } })) });
const told = (mock) => mock.requests.at(-1).messages.flatMap(({ role, text }) => (role === "tool" ? text : []));

test.each(["responses", "chat", "anthropic"])(
  "%s: patches build on each other, and Undo spares later typing",
  async (model) => {
    const { copilot, mock, state } = stack({ client: { model } });
    const app = share(copilot);
    mock.reply(edits([replace("/subject", "Offer"), add("a")], [replace("/tags/0", "b")]), "Done");
    await copilot.send("Write it");
    expect(app.value).toEqual({ to: "", subject: "Offer", tags: ["b"] });
    expect(mock.requests[0].texts.join()).toContain('"subject":"Hi"');

    app.type({ subject: "Offer!" });
    const [first, second] = state().messages.flatMap(({ result }) => result?.id ?? []);
    await app.undo(second);
    expect(await app.undo(first)).toMatchObject([{ path: ["subject"] }]);
    expect(app.value).toEqual({ to: "", subject: "Offer!", tags: [] });
  },
);

test("what the person types while the model writes stays, and the model is told", async () => {
  const { copilot, mock } = stack();
  const app = share(copilot);
  mock.reply(() => {
    app.type({ subject: "Mine" });
    return edits([add("a")], [replace("", { to: "a@b.no", subject: "Theirs", tags: ["a"] })]);
  }, "Done");
  await copilot.send("Write it");
  expect(app.value).toEqual({ to: "a@b.no", subject: "Mine", tags: ["a"] });
  expect(told(mock)[1]).toBe("Changed: /to. Refused, because the person edited it meanwhile: /subject.");
});

test.each([
  [[add("a"), replace("/subject", "x".repeat(21))], "/subject: Too big"],
  [[{ op: "add", path: "/subjct", value: "x" }], "/subjct: there is no such field"],
  [[add("a"), replace("/tags/4", "x")], "operation 2 (replace /tags/4)"],
  ["nonsense", "not a list"],
])("the patch %j changes nothing, and the model hears why", async (patch, cause) => {
  const { copilot, mock } = stack();
  const app = share(copilot);
  app.type({ to: "a@b.no" });
  const before = app.value;
  mock.reply(edits(patch), "Sorry");
  await copilot.send("Write it");
  expect(app.value).toBe(before);
  expect(told(mock)[0]).toContain(cause);
});

test("with needsApproval a patch waits, and spares what was typed while it did", async () => {
  const { copilot, mock, state } = stack();
  const app = share(copilot, { needsApproval: true });
  mock.reply(edits([replace("/subject", "Offer"), add("a")]), "Done");
  await copilot.send("Write it");
  expect(app.value.tags).toEqual([]);
  app.type({ subject: "Mine" });
  await copilot.approve(state().tickets[0]);
  expect(app.value).toMatchObject({ subject: "Mine", tags: ["a"] });
});

test("another agent's state is followed as it streams, spares typing, and goes back whole", async () => {
  const { copilot, inputs, state } = plainServer(async function* (run, input) {
    if (run > 1) return;
    yield { type: "STATE_DELTA", delta: [{ op: "add", path: "/mail/tags/-", value: "a" }] };
    await vi.waitUntil(() => app.value.tags.length, 20_000);
    app.type({ subject: "Mine" });
    yield {
      type: "STATE_SNAPSHOT",
      snapshot: { own: 1, mail: { ...input.state.mail, subject: "Theirs", tags: ["a", "b"] } },
    };
    yield* says("m", "Done");
  });
  const app = share(copilot);
  await copilot.send("Write it");
  expect(app.value).toEqual({ to: "", subject: "Mine", tags: ["a", "b"] });
  await copilot.send("Thanks");
  expect(inputs[1].state).toEqual({ own: 1, mail: app.value });
  expect(inputs[1].context.at(-1).value).toContain("Refused, because the person edited it meanwhile: /subject");
  await app.undo(state().messages[1].byProducts[0].id);
  expect(app.value).toEqual({ to: "", subject: "Mine", tags: [] });
});

test("an agent that resumes from a checkpoint does not bring back an old value", async () => {
  const { copilot, inputs, state } = plainServer((run) => [
    { type: "STATE_SNAPSHOT", snapshot: inputs[0].state },
    finishes(run === 1 ? { type: "interrupt", interrupts: [{ id: "i", reason: "confirmation" }] } : undefined),
  ]);
  const app = share(copilot);
  await copilot.send("Go");
  app.type({ subject: "Mine" });
  await copilot.approve(state().tickets[0]);
  expect([inputs.length, app.value.subject]).toEqual([2, "Mine"]);
});

test.each([
  [{}, 7, "failed"],
  [{ needsApproval: true }, "Offer", "done"],
])("with %j an agent's subject %j does not reach the app", async (options, subject, status) => {
  const { copilot, state } = plainServer(() => [{ type: "STATE_DELTA", delta: [replace("/mail/subject", subject)] }]);
  const app = share(copilot, options);
  await copilot.send("Go");
  expect([app.value.subject, state().messages[1].byProducts[0].status]).toEqual(["Hi", status]);
});

test("a patch that would make the value too large to share is refused, and later ones work", async () => {
  const { copilot, mock } = stack();
  const app = share(copilot);
  const long = "x".repeat(60_000);
  mock.reply(edits([add(long)], [{ op: "copy", from: "/tags/0", path: "/tags/-" }]), edits([add("a")]), "Done");
  await copilot.send("Write it");
  expect(told(mock)[1]).toMatch(/Nothing changed.*over the limit of 100000/);
  expect(app.value.tags).toEqual([long, "a"]);
});
