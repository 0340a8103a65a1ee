import fc from "fast-check";
import { expect, test } from "vitest";
import { checkPlan } from "./check-plan.js";
import { ACTION_NAMES } from "./plan.js";

test("any input is either a plan of strings, or an error for the model", () => {
  const field = fc.oneof(fc.string(), fc.jsonValue({ maxDepth: 1 }));
  const step = fc.record({ action: fc.constantFrom(...ACTION_NAMES), name: field, value: field, to: field });
  fc.assert(
    fc.property(
      fc.oneof(fc.jsonValue(), fc.record({ steps: fc.array(fc.oneof(step, field), { maxLength: 2 }) })),
      (input) => {
        let steps;
        try {
          steps = checkPlan(input);
        } catch (error) {
          expect(error.code).toBe("invalid_arguments");
          return;
        }
        for (const value of steps.flatMap(Object.values)) expect(value).toBeTypeOf("string");
      },
    ),
    { seed: 13, numRuns: 500 },
  );
});

test("takes nulls for what is left out, numbers as values, and an empty fill", () => {
  const steps = [
    { action: "fill", ref: null, name: "Amount", role: "", value: 0 },
    { action: "fill", ref: "ab1", value: "" },
  ];
  expect(checkPlan({ steps })).toEqual([
    { action: "fill", name: "Amount", value: "0" },
    { action: "fill", ref: "ab1", value: "" },
  ]);
});

test.each([
  [{ action: "press", value: "Enter" }, "needs a target"],
  [{ action: "press", name: "Search", value: "hello" }, "one key"],
  [{ action: "fill", name: "Amount" }, 'needs a "value"'],
  [{ action: "drag", name: "Card" }, '"to"'],
  [{ action: "scroll", value: "far" }, "up, down"],
  [{ action: "click", in: "Ada" }, "needs a target"],
  [{ action: "click", name: "Map", at: [320, 200] }, "each from 0 to 1"],
  [{ action: "fill", name: "Map", value: "", at: [0, 1] }, 'takes no "at"'],
  [{ action: "attach", name: "Scan" }, "id of a file"],
])("refuses %j", (step, says) => {
  expect(() => checkPlan({ steps: [step] })).toThrow(says);
});
