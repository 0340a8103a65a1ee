import { expect, test } from "vitest";
import { randomFor } from "../../../../../../tests/weather/support/random.js";
import { addressProblem } from "../steps/go-to.js";
import { earlierRuns, outcomesAfter } from "./earlier-runs.js";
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
    expect(cell).not.toMatch(/[/\\]/);
    const { origin, pathname, searchParams, hash } = new URL(pass.steps[0].value, "https://app.test");
    expect([origin, pathname.split("/").map(decodeURIComponent), [...searchParams], hash]).toEqual([
      "https://app.test",
      ["", cell, "edit"],
      [["q", cell]],
      "",
    ]);
  }
  expect(taken).toBeGreaterThan(800);
  expect(stepFor({ action: "go_to", value: "/{{b}}?q={{a}}" }, "2030/7").problem).toBeUndefined();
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

const tableOf = (cells, columns = ["a"]) => ({ columns, rows: [...cells].map((cell) => columns.map(() => cell)) });

test.each([
  ["goes on where it was left", { ABCD: "duf." }, "ABCD", "eu.."],
  ["goes on after one row was put right in between", { ABCD: "df..", B: "d" }, "ABCD", "ee.."],
  ["goes on after a part of it was left unfinished too", { ABCD: "d...", BC: "df" }, "ABCD", "ee.."],
  ["takes a corrected row", { AB: "df" }, "AX", "e."],
  ["pairs off rows that read alike", { AAA: "fd." }, "AAA", "e.."],
  ["begins anew once all was done", { AB: "df", B: "d" }, "AB", ".."],
  ["sets a record back after other work", { AB: "df", X: "d" }, "A", "."],
])("a job that is sent again %s", (_, runs, cells, expected) => {
  const earlier = Object.entries(runs).map(([before, outcomes]) => ({ table: tableOf(before), outcomes }));
  expect(outcomesAfter(earlier, tableOf(cells))).toBe(expected);
});

test("earlier rows count on a device that has not kept them, but not for a job that sets other columns", async () => {
  const steps = [{ action: "fill", name: "{{a}}", value: "{{b}}" }];
  const args = JSON.stringify({ steps, rows: [..."AB"].map((cell) => ({ a: cell, b: cell })) });
  const messages = [
    { id: "1", role: "assistant", content: [{ type: "tool-call", toolCallId: "c", arguments: args }] },
    { parentId: "1", role: "tool", toolCallId: "c", result: { title: "Update", steps, job: { outcomes: "d." } } },
  ];
  const earlier = await earlierRuns("Update", [], { messages, notes: new Map() });
  expect(outcomesAfter(earlier, tableOf("AB", ["a", "b", "c"]))).toBe("e.");
  expect(outcomesAfter(earlier, tableOf("AB", ["a", "c"]))).toBe("..");
});

test.each([
  ["another value", ["Silver"], 0],
  ["other words around a cell", ["Gold {{a}}"], 0],
  ["the same value", ["Gold"], 1],
  ["one field more", ["{{a}}", "Gold", "Today"], 1],
])("a job with the same title that enters %s", async (_, values, count) => {
  const stepsFor = (name, some) => some.map((value) => ({ action: "fill", name, in: "{{a}}", value }));
  const result = { id: "p", title: "Update", steps: stepsFor("Tier", ["Gold"]), job: { outcomes: "d." } };
  const call = { messages: [{ role: "tool", result }], notes: new Map([["jobTables", [["p", tableOf("AB")]]]]) };
  expect(await earlierRuns("Update", stepsFor("Level", values), call)).toHaveLength(count);
});

test("the model's report stays short however many rows are not done", () => {
  const rows = Array.from({ length: 1000 }, () => ["x".repeat(400)]);
  const problems = { ...rows.map(() => ({ step: 0 })) };
  const job = jobOf([{ action: "click", name: "{{a}}" }], { outcomes: "dfu.".repeat(250), problems });
  const report = jobReport(job, { statuses: ["pending"] }, { columns: ["a"], rows });
  expect(report).toMatch(/^250 of 1000 rows are done.\nFailed \(250\): row 2, 6, /);
  expect(report.length).toBeLessThan(4000);
});
