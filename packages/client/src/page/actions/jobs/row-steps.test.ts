import { expect, test } from "vitest";
import { randomFor } from "../../../../../../tests/weather/support/random.js";
import { addressProblem } from "../steps/go-to.js";
import { jobReport } from "./job-report.js";
import { passFor } from "./row-steps.js";

const jobOf = (steps, more) => ({ steps, intents: [], problems: {}, reasons: {}, wrote: {}, ...more });
const stepFor = (step, a, b = "b") => passFor(jobOf([step]), { columns: ["a", "b"], rows: [[a, b]] }, 0);

test.each([
  "//other.test",
  "/\\other.test",
  "/\t/other.test",
  "https://other.test/",
  "javascript:go()",
  "orders",
  "/a/../b",
  "/a/%2E%2e",
  "/a/.?x",
  "/#/a/../b",
  "",
])("go_to refuses %j", (path) => expect(addressProblem(path)).toContain("a path of this site"));

test.each(["/", "/a/b.c/", "/a?next=//b/../c", "/#/orders/7", "/.well-known"])("go_to takes %j", (path) => {
  expect(addressProblem(path)).toBe(false);
});

test("a row's text stays one segment or one value of an address, or no step runs", () => {
  const { pick, between } = randomFor(1, "cells");
  const parts = ["/", "\\", ".", "..", "%2e", "?", "#", "&", "=", "\t", " ", "@", ":", "{{b}}", "$&", "ü", "x"];
  let taken = 0;
  for (let round = 0; round < 2000; round++) {
    const cell = Array.from({ length: Math.floor(between(0, 4)) }, () => pick(parts)).join("");
    const { pass, problem } = stepFor({ action: "go_to", value: "/{{a}}/edit?q={{a}}" }, cell);
    if (problem) continue;
    taken++;
    const { origin, pathname, searchParams, hash } = new URL(pass.steps[0].value, "https://app.test");
    expect([origin, pathname.split("/").map(decodeURIComponent), [...searchParams], hash]).toEqual([
      "https://app.test",
      ["", cell, "edit"],
      [["q", cell]],
      "",
    ]);
  }
  expect(taken).toBeGreaterThan(1000);
});

test("a row's text is put in once, parts no cells, and may be empty only in a fill", () => {
  const step = { action: "fill", name: "Note", in: "{{a}} | {{ b }}", value: "{{a}}" };
  expect(stepFor(step, "{{b}} | $&").pass.steps[0]).toMatchObject({
    value: "{{b}} | $&",
    exact: { cells: ["{{b}} | $&", "b"] },
  });
  expect(stepFor(step, " ").problem).toEqual([0, 'Its "a" is empty.']);
  expect(stepFor({ ...step, in: "{{b}}" }, "").problem).toBeUndefined();
});

test("the model's report stays short however many rows are not done", () => {
  const rows = Array.from({ length: 1000 }, () => ["x".repeat(400)]);
  const problems = { ...rows.map(() => ({ step: 0 })) };
  const job = jobOf([{ action: "click", name: "{{a}}" }], { outcomes: "dfu.".repeat(250), problems });
  const report = jobReport(job, { statuses: ["pending"] }, { columns: ["a"], rows });
  expect(report).toMatch(/^250 of 1000 rows are done.\nFailed \(250\): row 2, 6, /);
  expect(report.length).toBeLessThan(4000);
});
