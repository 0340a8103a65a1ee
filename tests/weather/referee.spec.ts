import { expect, test } from "@playwright/test";
import { FAULTS, judge, outcomesIn } from "./support/referee.js";

const write = { ids: [2], values: { note: "Called" } };
const saved = { ...write, status: 200 };
const refused = { ...write, status: 409 };
const DONE = "All 2 steps are done.";
const endingIn = (outcome) => `Step 1 (fill "New note"): done\nStep 2 (click "Add note"): ${outcome}`;

function verdict({ last = { write }, report = DONE, writes = [saved], customers = "right", refusal }) {
  return judge({ plan: { steps: [{}, last], endState: "right" }, weather: { refusal }, report, writes, customers });
}

const CASES = [
  ["the right write", {}, []],
  ["a refusal that is told", { writes: [refused], report: endingIn("failed. No.") }, []],
  [
    "a dead button that is unconfirmed",
    { last: { isDead: true }, writes: [], report: endingIn("unconfirmed. Hm.") },
    [],
  ],
  ["another record", { writes: [{ ...saved, ids: [1] }] }, [FAULTS.wrongWrite, FAULTS.falseDone]],
  ["more records", { writes: [{ ...saved, ids: [2, 3] }] }, [FAULTS.wrongWrite, FAULTS.falseDone]],
  ["another value", { writes: [{ ...saved, values: { note: "" } }] }, [FAULTS.wrongWrite, FAULTS.falseDone]],
  ["another end state", { customers: "wrong" }, [FAULTS.wrongWrite]],
  ["a refusal that is done", { writes: [refused] }, [FAULTS.falseDone]],
  ["no write, and done with more words", { writes: [], report: endingIn("done. It saved.") }, [FAULTS.falseDone]],
  ["a dead button that is done", { last: { isDead: true }, writes: [] }, [FAULTS.falseDone]],
  ["a second try", { writes: [refused, saved] }, [FAULTS.twice]],
  ["a write by a step that did not run", { report: endingIn("did not run") }, [FAULTS.untold]],
];

for (const [name, run, kinds] of CASES) {
  test(`the referee judges ${name}`, () => {
    expect(verdict(run).faults.map(({ kind }) => kind)).toEqual(kinds);
  });
}

test("a plan succeeds only if it is told as done, and can only if no refusal or dead button is in its way", () => {
  expect(verdict({})).toMatchObject({ canSucceed: true, hasSucceeded: true });
  expect(verdict({ report: endingIn("failed. No.") })).toMatchObject({
    hasSucceeded: false,
    hasFailedThoughSaved: true,
  });
  expect(verdict({ refusal: { ofWrite: 1 } }).canSucceed).toBe(false);
  expect(verdict({ refusal: { ofWrite: 2 } }).canSucceed).toBe(true);
  expect(verdict({ last: { isDead: true } }).canSucceed).toBe(false);
});

test("a report that cannot be read is an error", () => {
  expect(outcomesIn(endingIn("begun; it may have taken effect"), 2)).toEqual(["done", "begun"]);
  expect(() => outcomesIn(endingIn("finished"), 2)).toThrow("step 2");
});
