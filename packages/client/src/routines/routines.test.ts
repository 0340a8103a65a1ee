import "fake-indexeddb/auto";
import { browserStorage } from "sightline/client";
import { expect, test } from "vitest";
import { newId } from "#core/ids";
import { stack } from "#support/engine/stack";
import { draftOfPlan, finishDraft } from "./draft.js";
import { fillInputs } from "./fill-inputs.js";
import { findRoutine, loadRoutines, saveRoutine } from "./library.js";
import { checkRoutine } from "./routine.js";

const step = { action: "fill", name: "Limit", value: "{{limit}}" };
const routine = { version: 1, name: "Set", inputs: [{ name: "limit", label: "Limit" }], steps: [step] };

test.each([
  [[], "not a routine"],
  [{ ...routine, version: 2, steps: "new" }, "newer version"],
  [{ ...routine, name: " " }, 'damaged at "name"'],
  [{ ...routine, steps: [{ action: "eval" }] }, 'damaged at "steps.0.action"'],
  [{ ...routine, steps: Array(51).fill(step) }, "51 steps"],
  [{ ...routine, steps: [{ ...step, exact: {} }] }, 'Step 1 has "exact"'],
  [{ ...routine, steps: [{ ...step, action: "attach" }] }, "attaches a file"],
  [{ ...routine, inputs: [] }, "uses {{limit}}"],
  [{ ...routine, steps: [{ ...step, value: "1" }] }, 'No step uses its input "limit"'],
])("a routine is refused with the cause (%#)", (given, cause) => {
  expect(() => checkRoutine(given)).toThrow(cause);
});

const save = (plan, labels) => {
  const draft = draftOfPlan(plan, "/start");
  return finishDraft(draft, { name: "Saved", labels, isKept: draft.steps.map(() => true) });
};

test("a record's name becomes one input wherever it stands, and no other cell of its row is kept", () => {
  const steps = [
    { action: "go_to", name: "https://app.test/list?q=Ada+Lin&page=1" },
    { action: "click", role: "checkbox", name: "Select Ada Lin", row: "7 | Ada Lin | 1,000" },
    { action: "click", role: "link", name: "Ada Lin", row: "7 | Ada Lin | 1,000" },
    { action: "fill", role: "textbox", name: "Count:", value: "1" },
    { action: "fill", role: "textbox", name: "Weight", value: "1" },
    { action: "attach", role: "button", name: "Document", value: "a.pdf" },
  ];
  const saved = save({ steps }, ["Who", "Count", undefined]);
  expect(saved.inputs.map(({ name, example }) => [name, example])).toEqual([
    ["Who", "Ada Lin"],
    ["Count", "1"],
  ]);
  expect(fillInputs(saved, { Who: "../B&o {{Count}}", Count: "" })).toEqual([
    { action: "go_to", value: "/list?q=..%2FB%26o%20%7B%7BCount%7D%7D&page=1" },
    { action: "click", role: "checkbox", in: "../B&o {{Count}}" },
    { action: "click", role: "link", name: "../B&o {{Count}}" },
    { action: "fill", role: "textbox", name: "Count:", value: "" },
    { action: "fill", role: "textbox", name: "Weight", value: "1" },
    { action: "attach", role: "button", name: "Document", byPerson: true },
  ]);
  expect(() => fillInputs(saved, { Who: " ", Count: "1" })).toThrow("is empty");
  expect(() => fillInputs(saved, { Who: "Bo" })).toThrow("has no text");
});

test.each([
  ["link", "Ada Lin | Ely | Edit"],
  ["button", "Edit | Ada Lin | Ely"],
])("a row's %s keeps its row, although its name is a cell too", (role, row) => {
  const { steps } = save({ steps: [{ action: "click", role, name: "Edit", row }] }, []);
  expect(steps[1]).toEqual({ action: "click", role, name: "Edit", in: "Ada Lin" });
});

test("a job's columns are its inputs, and it begins where it began", () => {
  const steps = [{ action: "fill", name: "Note", in: "{{who}}", value: "Hi {{who}}" }];
  expect(save({ steps, job: {} }, ["Name"]).steps).toEqual([
    { action: "go_to", value: "/start" },
    { action: "fill", name: "Note", in: "{{Name}}", value: "Hi {{Name}}" },
  ]);
});

test("routines are exported and erased with the chats, and one that cannot be read is kept and refused", async () => {
  const storage = browserStorage({ scope: newId() });
  const { copilot } = stack({ client: { storage } });
  await saveRoutine(copilot, { ...routine, description: "old" });
  await saveRoutine(copilot, routine);
  await (await copilot.openRecords("routine")).save("later", { name: "Later", version: 2 });
  const other = stack({ client: { storage: browserStorage({ scope: newId() }) } }).copilot;
  await saveRoutine(other, routine);
  await other.importThreads(await copilot.exportThreads());
  expect((await loadRoutines(other)).map(({ name }) => name)).toEqual(["Later", "Set", "Set (2)"]);
  expect(await findRoutine(other, "set")).toEqual(routine);
  await expect(findRoutine(other, "Later")).rejects.toThrow("newer version");
  await storage.erase();
  expect(await loadRoutines(stack({ client: { storage } }).copilot)).toEqual([]);
});
