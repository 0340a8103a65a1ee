import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { callChunk, finishes, plainAgent, plainServer, says } from "#support/engine/plain-server";
import { imageTool, start } from "#support/engine/stack";

/** Each call of the result is a second later, as a person's moves are. */
function useClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  return () => vi.setSystemTime(Date.now() + 1000);
}

test("a chat without branches is one thread, which has the chat's id", async () => {
  const { copilot, inputs, state } = plainServer((run) => says(`a${run}`, "Yes"));
  await copilot.send("One");
  await copilot.send("Two");
  expect(inputs.map(({ threadId }) => threadId)).toEqual([state().threadId, state().threadId]);
});

test("an agent that only adds to its threads has just the shown branch, and is given a new one only for a change", async () => {
  const tick = useClock();
  const move = fc.tuple(fc.constantFrom("send", "send", "edit", "regenerate", "switch", "retry"), fc.nat(), fc.nat());
  const property = fc.asyncProperty(fc.array(move, { maxLength: 12 }), fc.nat(), async (moves, breaksAt) => {
    const threads = new Map();
    const remembered = [];
    const { copilot, inputs, state } = plainServer((run, { threadId, messages }) => {
      const memory = new Set([...(threads.get(threadId) ?? []), ...messages.map(({ id }) => id)]);
      remembered.push([...memory]);
      threads.set(threadId, memory.add(`a${run}`));
      const reply = says(`a${run}`, "Yes");
      return run === breaksAt % 8 ? [...reply, { type: "RUN_ERROR", message: "Broke" }] : reply;
    });
    await copilot.send("First");
    for (const [kind, at, version] of moves) {
      tick();
      const pick = (list, index = at) => list[index % list.length];
      const asked = pick(state().messages.filter(({ role }) => role === "user")).id;
      const versions = pick([...state().branches.values()]);
      if (kind === "send") await copilot.send("More");
      if (kind === "edit") await copilot.edit(asked, "Other");
      if (kind === "regenerate") await copilot.regenerate(asked);
      if (kind === "retry") await copilot.retry();
      if (kind === "switch" && versions) copilot.switchBranch(pick(versions, version));
    }
    expect(remembered).toEqual(inputs.map(({ messages }) => messages.map(({ id }) => id)));
    const goesOn = inputs.map(({ messages }, run) => run === 0 || messages.at(-2)?.id === `a${run}`);
    expect(threads.size).toBe(1 + goesOn.filter((same) => !same).length);
  });
  await fc.assert(property, { seed: 15, numRuns: 150 });
});

test("an interrupt on a branch that was left is answered in the thread that asked", async () => {
  const tick = useClock();
  const asks = finishes({ type: "interrupt", interrupts: [{ id: "i", reason: "confirmation", message: "Sure?" }] });
  const { copilot, inputs, state } = plainServer((run) => [...says(`a${run}`, "Well"), ...(run === 2 ? [asks] : [])]);
  await copilot.send("Go");
  const [question] = state().messages;
  for (const _ of [2, 3]) {
    tick();
    await copilot.regenerate(question.id);
  }
  tick();
  copilot.switchBranch([...state().branches.values()][0][1]);
  await copilot.approve(state().tickets[0]);
  expect(inputs[3]).toMatchObject({ threadId: inputs[1].threadId, resume: [{ interruptId: "i", payload: true }] });
  expect(new Set(inputs.map(({ threadId }) => threadId)).size).toBe(3);
});

test("the first message gets a new thread when it is edited in a page that has not met the agent", async () => {
  const before = plainServer((run) => says(`a${run}`, "Yes"));
  await before.copilot.send("One");
  const { threadId, messages } = before.state();
  const { copilot, inputs } = plainServer(() => says("b", "Yes"));
  await copilot.importThreads(await before.copilot.exportThreads());
  await copilot.switchThread(threadId);
  await copilot.edit(messages[0].id, "Other");
  expect(inputs[0].threadId).toBe(`${threadId}-${messages[1].id}`);
});

test("a thread ends when one of its files no longer fits", async () => {
  const { inputs, options } = plainAgent((run) => (run < 4 ? [callChunk(`c${run}`, "draw")] : says(`a${run}`, "Yes")));
  const { copilot, addTool, state } = start({ ...options, limits: { totalFiles: 2 } });
  addTool("draw", imageTool());
  await copilot.send("Go");
  await copilot.send("Thanks");
  const suffixes = inputs.map(({ threadId }) => threadId.replace(state().threadId, ""));
  expect(suffixes).toEqual(["", "", "", "-2", "-2"]);
});
