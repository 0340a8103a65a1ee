import fc from "fast-check";
import { expect, test } from "vitest";
import { draftOf, draftOfPlan, finishDraft } from "./draft.js";
import { fillInputs } from "./fill-inputs.js";
import { wayTo } from "./teach/way-back.js";

const save = (plan, labels, note) => {
  const draft = draftOfPlan(plan, { start: "/start", ...note });
  return finishDraft(draft, { name: "Saved", labels, isKept: draft.steps.map(({ isChance }) => !isChance) });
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
  expect(fillInputs(saved, { Who: "../B&o {{Count}}", Count: "" }).map(({ dialog, ...step }) => step)).toEqual([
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
  expect(steps[1]).toEqual({ action: "click", role, name: "Edit", in: "Ada Lin", dialog: false });
});

test("a job's columns are its inputs, and it begins where it began", () => {
  const steps = [{ action: "fill", name: "Note", in: "{{who}}", value: "Hi {{who}}" }];
  expect(save({ steps, job: {} }, ["Name"]).steps).toEqual([
    { action: "go_to", value: "/start" },
    { action: "fill", name: "Note", in: "{{Name}}", value: "Hi {{Name}}" },
  ]);
});

const click = (name, more) => ({ action: "click", role: "button", name, ...more });

test.each([
  ["Delete Ada Lin?", "Delete"],
  ["Ada’s orders (#7)", "orders"],
  ["Edit customer 7 from Ely", "Edit customer"],
  ["Are you sure?", "Are you sure"],
  ["Ada Lin", ""],
  ["", ""],
])("of the dialog %j, a step keeps the words that fit any record", (dialog, kept) => {
  const steps = [
    click("Edit", { row: "7 | Ada Lin | Ely | Edit | Delete" }),
    click("Delete", { dialog }),
    click("Save"),
  ];
  const dialogs = ({ steps }) => steps.map((step) => step.dialog);
  expect(dialogs(save({ steps }, []))).toEqual([undefined, false, kept, false]);
  const found = [{ role: "button" }, { role: "button", dialog, cells: ["Ada Lin", "Ely"] }];
  const written = [click("Edit", { in: "{{who}}" }), click("Delete"), click("Save")];
  expect(dialogs(save({ steps: written, job: {} }, ["Who"], { found }))).toEqual([undefined, false, kept, undefined]);
});

test("a popup that a plan found open is left out, but not a dialog that it opened or worked in", () => {
  const names = (...steps) => save({ steps }, []).steps.flatMap(({ name }) => name ?? []);
  const inDialog = click("OK", { dialog: "Notice" });
  expect(names(inDialog, click("Save"))).toEqual(["Save"]);
  expect(names(click("Open"), inDialog, click("Save"))).toEqual(["Open", "OK", "Save"]);
  expect(names(inDialog)).toEqual(["OK"]);
});

test("a record's number in an address is an input, apart from an amount that is the same", () => {
  const steps = [
    { action: "go_to", name: "https://app.test/v2/customers/7/edit?page=7" },
    { action: "fill", role: "textbox", name: "Count", value: "7" },
    { action: "go_to", name: "https://app.test/orders?customer_id=7" },
  ];
  expect(fillInputs(save({ steps }, ["Id", "Count"]), { Id: "9", Count: "1" }).map(({ value }) => value)).toEqual([
    "/v2/customers/9/edit?page=7",
    "1",
    "/orders?customer_id=9",
  ]);
});

test("Back to a record's page goes by its link again, or is left to the person if a button led there", () => {
  const link = (name, from) => ({ action: "click", role: "link", name, from, isPlainLink: true });
  const way = (...steps) => wayTo("/customers/7", steps).map(({ name, value, byPerson }) => name ?? value ?? byPerson);
  const orders = link("Orders", "/customers/7");
  expect(way(click("Search", { from: "/" }), link("Ada", "/?q=Ada"), orders)).toEqual(["/?q=Ada", "Ada"]);
  expect(way(click("Create", { from: "/new" }), orders)).toEqual([true]);
  expect(way({ action: "go_to", value: "/customers/7", from: "/" }, orders)).toEqual(["/customers/7"]);
});

const SEEDED = { seed: 24, numRuns: 300 };
const pieces = [
  "{{",
  "}}",
  "{{0}}",
  "{{In 0}}",
  "{",
  " ",
  "Ada",
  "7",
  "*",
  ":",
  "$&",
  "/",
  "?",
  "&",
  "#",
  "é",
  "😀",
  "__proto__",
];
const text = fc
  .string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 5 })
  .filter((one) => /[A7é]/.test(one));
const step = fc.oneof(
  fc.record({ action: fc.constantFrom("fill", "choose"), name: fc.constantFrom("Note", "Note:", "*"), value: text }),
  fc.record({
    action: fc.constant("click"),
    role: fc.constantFrom("link", "button"),
    name: text,
    isChance: fc.boolean(),
  }),
  fc.record({ action: fc.constant("click"), name: fc.constant("Edit"), in: text, cells: fc.constant([]) }),
);
const plain = (one) => one?.toLowerCase().replace(/[\s*:]/g, "");

test("whichever values become inputs, a routine does what was shown when it is given the same again", () => {
  const property = (shown, ticks) => {
    const draft = draftOf("", shown);
    const labels = draft.inputs.map(({ example }, at) => (ticks[at % 4] || !example ? `In ${at}` : undefined));
    const routine = finishDraft(draft, { name: "Saved", labels, isKept: shown.map(() => true) });
    // What stood where a step now has an input.
    const row = {};
    for (const [at, step] of routine.steps.entries())
      for (const field of ["name", "in", "value"])
        for (const { name } of routine.inputs) if (step[field] === `{{${name}}}`) row[name] ??= shown[at][field];
    const words = (steps) => steps.map((step) => [step.action, plain(step.name), plain(step.in), step.value]);
    expect(words(fillInputs(routine, row))).toEqual(words(shown));
    expect(fillInputs(routine, row).flatMap(({ value }) => value ?? [])).toEqual(
      shown.flatMap(({ value }) => value ?? []),
    );
  };
  const ticks = fc.array(fc.boolean(), { minLength: 4, maxLength: 4 });
  fc.assert(fc.property(fc.array(step, { minLength: 1, maxLength: 8 }), ticks, property), SEEDED);
});

test("an input is only ever text, in a field and in an address", () => {
  const steps = [
    { action: "go_to", value: "/find?q={{a}}&page=1" },
    { action: "fill", name: "Note", value: "{{a}}{{ b }}" },
  ];
  const property = (a, b) => {
    const [address, note] = fillInputs({ steps }, { a, b });
    const url = new URL(address.value, "https://app.test");
    expect([url.pathname, url.hash, ...url.searchParams]).toEqual(["/find", "", ["q", a], ["page", "1"]]);
    expect(note.value).toBe(a + b);
  };
  fc.assert(fc.property(text, text, property), SEEDED);
});
