import fc from "fast-check";
import { expect, test } from "vitest";
import { chain, step, user } from "#support/data/threads";
import { applyOmissions } from "../projection/in-request.js";
import { applyBudget } from "./budget.js";
import { filesOf, sizeOf } from "./file-parts.js";

const file = (size) => ({ type: "image", mediaType: "image/png", ref: "r", size });
const budget = { requestFiles: 8, requestBytes: 1000 };
const kept = (messages) => applyBudget(messages, budget, () => {}).flatMap(filesOf);

test("what is kept is the newest files, within the budget, with a warning exactly when any is left out", () => {
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: 3 }), { minLength: 1 }),
      (sizes) => {
        const messages = chain(...sizes.map((group) => user(...group.map(file))));
        const warnings = [];
        const files = applyBudget(messages, budget, (warning) => warnings.push(warning)).flatMap(filesOf);
        expect(files.map(sizeOf)).toEqual(sizes.flat().slice(-files.length));
        expect(files.length).toBeLessThanOrEqual(8);
        expect(files.reduce((sum, one) => sum + one.size, 0)).toBeLessThanOrEqual(1000);
        expect(warnings).toHaveLength(files.length < sizes.flat().length ? 1 : 0);
      },
    ),
    { seed: 3 },
  );
});

test("files leave in batches, so the start of the request rarely changes", () => {
  const messages = chain(...Array.from({ length: 15 }, () => user(file(1))));
  const counts = messages.map((_, index) => kept(messages.slice(0, index + 1)).length);
  expect(counts).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 4, 5, 6, 7, 8, 4, 5]);
});

test("the newest message keeps all its files if they fit, and a file over the whole budget displaces none", () => {
  expect(kept(chain(user(file(400)), user(file(450), file(450)))).map(sizeOf)).toEqual([450, 450]);
  expect(kept(chain(user(file(400)), user(file(1001)))).map(sizeOf)).toEqual([400]);
});

test("leaving out the oldest turns keeps the app's context", () => {
  const context = [{ description: "row", value: "2" }];
  const messages = chain({ ...user("A"), context }, step("a"), user("B", file(1)), step("b"), user(file(2)));
  const sent = applyOmissions(messages, { turnsBefore: "m2", filesThrough: "m3" });
  expect(sent.map(({ id }) => id)).toEqual(["m2", "m3", "m4"]);
  expect(sent[0].context).toEqual(context);
  expect(sent.flatMap(filesOf).map(sizeOf)).toEqual([2]);
});
