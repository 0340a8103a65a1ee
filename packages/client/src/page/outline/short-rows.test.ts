import fc from "fast-check";
import { expect, test } from "vitest";
import { withFullRows } from "../../../../server/src/testing/jobs/full-rows.js";
import { sightingsIn } from "../../../../server/src/testing/jobs/targets.js";
import { textOfParts, withShortRows } from "./short-rows.js";

let count = 0;
const cells = (...texts) => ({ words: JSON.stringify(texts.join(" | ")) });
const control = (role, name, state = "") => ({
  reference: `ab${++count}`,
  words: `${role} ${JSON.stringify(name)}${state}`,
  isPressed: role !== "textbox",
});
function row(...parts) {
  const reference = `ab${++count}`;
  return { reference, depth: 1, parts, text: `  [${reference}] row ${textOfParts(parts).join(" ")}` };
}
const textOf = (lines) => lines.map(({ text }) => text).join("\n");
const bare = (text) => text.replace(/\[\w+\] /g, "");
const NAMES = ["Ada", "Bob", "Cyd", "Dee", "Eve", "Flo"];

test("what most rows share is written once, and a row that differs stays whole", () => {
  const rows = NAMES.map((name) =>
    row(control("checkbox", `Select ${name}`, name === "Bob" ? " checked" : ""), cells(name), control("link", "Edit")),
  );
  const [first] = rows.map(({ reference }) => reference);
  const lines = withShortRows(rows);
  expect(lines.slice(0, 3).map(({ text }) => text)).toEqual([
    `  Each row+ below also has: [ROWa] checkbox "Select {1}" … [ROWb] link "Edit". ROW is the row's reference, as in ${first}a. {n} is its nth text.`,
    `  [${first}] row+ "Ada"`,
    rows[1].text,
  ]);
  // The person sees every word of the page that is sent.
  expect(lines.slice(0, 2).map(({ shown }) => shown)).toEqual(["Select … · Edit", "Ada"]);
  expect(sightingsIn(textOf(lines))).toContainEqual(
    expect.objectContaining({ reference: `${first}b`, element: 'link "Edit"', around: ["Select Ada", "Ada"] }),
  );
});

test("a name may be made of several cells, as in Django's admin", () => {
  const rows = NAMES.map((name, at) =>
    row(
      control("link", "Open"),
      control("checkbox", `Select - ${name} Hull, Town ${at}`),
      control("link", `${name} Hull`),
      cells(`Town ${at}`, "Hull"),
    ),
  );
  expect(textOf(withShortRows(rows))).toMatch(/link "Open" \[ROW\w\] checkbox "Select - \{1\}, \{2\}" …\./);
  expect(bare(withFullRows(textOf(withShortRows(rows))))).toBe(bare(textOf(rows)));
});

test("a few rows, fields, and controls between cells stay as they are", () => {
  for (const rows of [
    NAMES.slice(0, 4).map((name) => row(cells(name), control("link", "Edit"))),
    NAMES.map((name) => row(cells(name), control("textbox", "Amount"))),
    NAMES.map((name) => row(cells(name), control("link", "Leeds"), cells("Paid"))),
  ])
    expect(withShortRows(rows)).toEqual(rows);
});

test("nothing is lost, whatever the page's words", () => {
  const word = fc.constantFrom("Edit", "Ada", "{1}", '" … "', "[ROWa]", "$&$&", "a\\b", ". ROW is ", "1", "Ada | Bo");
  const column = fc.tuple(fc.constantFrom("cells", "link", "button"), word, fc.constantFrom("same", "own", "both"));
  const table = fc.tuple(
    fc.array(column, { minLength: 1, maxLength: 5 }),
    fc.array(word, { size: "+1", maxLength: 12 }),
  );
  let shortened = 0;
  fc.assert(
    fc.property(fc.array(table, { maxLength: 2 }), (tables) => {
      const lines = tables.flatMap(([columns, names]) =>
        names.map((own) =>
          row(
            ...columns.map(([role, same, kind]) => {
              const name = { same, own, both: `${same} ${own}` }[kind];
              return role === "cells" ? cells(name) : control(role, name);
            }),
          ),
        ),
      );
      const short = textOf(withShortRows(lines));
      if (short.includes("row+")) shortened++;
      expect(bare(withFullRows(short))).toBe(bare(textOf(lines)));
    }),
    { seed: 28, numRuns: 500 },
  );
  expect(shortened).toBeGreaterThan(50);
});
