import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { fillInputs } from "./fill-inputs.js";
import { checkRoutine, checkRunnable, RoutineError } from "./routine.js";

vi.stubGlobal("location", new URL("https://app.test"));

const step = { action: "fill", name: "Limit", value: "{{limit}}", dialog: "Edit" };
const routine = { version: 1, name: "Set", inputs: [{ name: "limit", label: "Limit" }], steps: [step] };
const withStep = (more) => ({ ...routine, steps: [step, more] });

test.each([
  [[], "foreign", "not a routine"],
  [{ version: 3, threads: [] }, "foreign", "not a routine"],
  [{ ...routine, version: 2, steps: "new" }, "newer", "newer version"],
  [{ ...routine, name: " " }, "damaged", 'damaged at "name"'],
  [withStep({ action: "eval" }), 2, 'damaged at "steps.1.action"'],
  [{ ...routine, steps: Array(51).fill(step) }, "long", "51 steps"],
  [{ ...routine, steps: [] }, "empty", "0 steps"],
  [withStep({ ...step, needsCard: false }), 2, 'Step 2 has "needsCard"'],
  [withStep({ ...step, action: "attach" }), 2, "attaches a file"],
  [withStep({ action: "go_to", value: "//other.test" }), 2, "Step 2: go_to needs a path of this site"],
  [withStep({ action: "go_to", value: ".other.test", byPerson: true }), 2, "leaves an address"],
  [withStep({ action: "press", name: "Limit", value: "{{limit}}" }), 2, "needs one key"],
  [{ ...routine, inputs: [] }, 1, "uses {{limit}}"],
  [{ ...routine, steps: [{ ...step, value: "1" }] }, "damaged", 'No step uses its input "limit"'],
])("a routine is refused with the cause (%#)", async (given, fault, cause) => {
  await expect(checkRunnable(given)).rejects.toMatchObject({ fault, message: expect.stringContaining(cause) });
});

test("a routine with any part damaged is refused with a cause, or is whole and can be filled in", () => {
  const holders = (copy) => [copy, copy.inputs, copy.inputs[0], copy.steps, copy.steps[0]];
  const keys = [
    "version",
    "name",
    "inputs",
    "steps",
    "label",
    "example",
    "action",
    "in",
    "value",
    "dialog",
    "at",
    "0",
    "1",
  ];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, "{{x}}", { toString: 1, valueOf: 1 }),
  );
  const outcomes = new Set();
  const property = (holder, key, put) => {
    const copy = structuredClone(routine);
    holders(copy)[holder][key] = put;
    let read;
    try {
      read = checkRoutine(JSON.parse(JSON.stringify(copy)));
    } catch (thrown) {
      expect(thrown).toBeInstanceOf(RoutineError);
      return void outcomes.add(thrown.fault);
    }
    outcomes.add("whole");
    expect(checkRoutine(read)).toEqual(read);
    expect(JSON.stringify(fillInputs(read, { limit: "5" }))).not.toContain("{{limit}}");
  };
  fc.assert(fc.property(fc.nat(4), fc.constantFrom(...keys), value, property), { seed: 24, numRuns: 1500 });
  expect([...outcomes]).toEqual(expect.arrayContaining(["whole", "damaged", 1, 2]));
});
