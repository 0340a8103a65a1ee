import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { declareTool } from "#core/tools/tool";
import { stack } from "#support/engine/stack";
import { call, lastResult } from "#support/provider/tool-calls";
import { makeView } from "./make-view";
import { likelyMarks, numbersIn, toNumber } from "./numbers";
import { showTool } from "./show-tool";
import { sortRows } from "./sort-rows";

const sales = {
  data: {
    orders: [
      { region: "Asia", total: 0.1 },
      { region: "Europe", total: null },
      { region: "Asia", total: 0.2 },
    ],
  },
  warnings: [],
};

/** Has the model fetch `sales` and then call `show`. Gives the view and what the model was told. */
async function show(args, { own = {}, files, transport } = {}) {
  const chat = stack({ runtime: { models: undefined, transport } });
  chat.copilot.registerTool("show", showTool(own));
  chat.copilot.registerTool("sales", { description: "Sales", parameters: z.object({}), execute: () => sales });
  chat.mock.reply(
    call("sales"),
    () => {
      const [question, , result] = chat.copilot.store.getState().messages;
      const ids = { file: question.content.find((part) => part.id)?.id, call: result?.toolCallId };
      return call("show", { title: "T", ...args, from: ids[args.from] ?? args.from });
    },
    "Done.",
  );
  await chat.copilot.send("Go", { files });
  return { view: [...chat.copilot.store.getState().results.values()][1].result, told: lastResult(chat) };
}

test.each([
  [
    "sum",
    [
      ["Asia", 0.3],
      ["Europe", null],
    ],
  ],
  [
    "average",
    [
      ["Asia", 0.15],
      ["Europe", null],
    ],
  ],
  [
    "count",
    [
      ["Asia", 2],
      ["Europe", 1],
    ],
  ],
])("the %s of a result's rows is worked out here, and told to the model", async (combine, rows) => {
  const { view, told } = await show({ view: "bar", from: "call", path: "data.orders", combine, rows: null });
  expect(view.rows).toEqual(rows);
  expect(told).toContain(JSON.stringify(rows));
});

test("a CSV as German Excel saves it gives the right numbers, and a doubtful one is not guessed at", async () => {
  const files = (text) => [new File([text], "umsatz.csv")];
  const args = { view: "line", from: "file" };
  const clear = await show(args, { files: files("Monat;Umsatz\r\nMai;1.234,50 €\r\nJuni;2.000\r\n") });
  expect(clear.view.rows).toEqual([
    ["Mai", 1234.5],
    ["Juni", 2000],
  ]);
  const doubtful = { files: files("Monat;Umsatz\r\nMai;1.234\r\nJuni;980\r\n") };
  expect((await show(args, doubtful)).told).toContain("Set `decimalMark`");
  expect((await show({ ...args, decimalMark: "," }, doubtful)).view.rows[0]).toEqual(["Mai", 1234]);
});

test("without its original, a workbook is read from the text that the chat keeps", async () => {
  const text = "# Sheet: Sales\nMonth,Total\nMay,5\n\n# Sheet: Notes\nNone";
  const context = {
    messages: [{ role: "user", content: [{ type: "document", id: "a1" }] }],
    getOriginal: async () => undefined,
    getAttachment: async () => ({ name: "a.xlsx", mediaType: "text/plain", bytes: new TextEncoder().encode(text) }),
  };
  const { view } = await makeView({ view: "table", title: "T", from: "a1" }, context);
  expect(view).toMatchObject({ columns: ["Month", "Total"], rows: [["May", "5"]] });
});

const many = (count) => Array.from({ length: count }, (_, at) => [`${at}`, at]);
const columns = ["Item", "Cost"];

test.each([
  [{ view: "pie" }, 'view: Expected one of "table", "bar"'],
  [{ view: "table" }, "Give `from`, or `columns`"],
  [{ view: "table", from: "orders" }, 'Use one of "sales"'],
  [{ view: "table", from: "sales" }, 'lists: "data.orders", "warnings"'],
  [{ view: "table", from: "sales", path: "warnings" }, "There are no rows"],
  [{ view: "table", from: "sales", path: "data.orders", columns: ["sum"] }, 'Choose from "region", "total"'],
  [{ view: "table", columns, rows: [["a", 1], ["b"]] }, "Row 2 must have 2 values"],
  [{ view: "table", columns, rows: [{ Item: "a" }] }, "rows.0: Expected a list with one value for each column"],
  [{ view: "bar", columns, rows: [["a", "12 or so"]] }, 'Row 1 has "12 or so" in "Cost"'],
  [{ view: "bar", columns, rows: many(101) }, "takes 100 rows, and these are 101"],
  [{ view: "figures", figures: [] }, "Give 1 to 8"],
])("bad data %# says what to change", async (args, advice) => {
  expect(await show(args)).toEqual({ view: undefined, told: expect.stringContaining(advice) });
});

const part = z.object({
  name: z.string(),
  get parts() {
    return z.array(part).optional();
  },
});
const own = { order: { description: "One order", schema: z.object({ due: z.date(), part }) } };

test.each(["responses", "anthropic", "gemini"])("a host's view is checked by its schema, on %s", async (transport) => {
  const order = { due: "2030-12-31", part: { name: "Box", parts: [{ name: "Lid" }] } };
  const { view } = await show({ view: "order", order }, { own, transport });
  expect(view).toEqual({ type: "own", title: "T", name: "order", props: order });
  expect((await show({ view: "order", order: { ...order, part: {} } }, { own, transport })).told).toContain(
    "order.part.name",
  );
});

test("the references in a host's schema still lead somewhere, and its name cannot be one of ours", () => {
  const { parameters } = declareTool("show", showTool(own));
  expect(parameters.$defs[parameters.properties.order.properties.part.$ref.replace("#/$defs/", "")]).toBeDefined();
  expect(() => declareTool("show", showTool({ rows: own.order }))).toThrow("another name");
});

test("an amount reads the same however a country writes it", () => {
  const locale = fc.constantFrom("en-US", "en-IN", "de-DE", "de-CH", "fr-FR", "pt-BR", "sv-FI", "nl-NL");
  const style = fc.constantFrom({}, { style: "currency", currency: "EUR" });
  const amount = fc.integer({ min: -1e9, max: 1e9 }).map((cents) => cents / 100);
  fc.assert(
    fc.property(locale, style, amount, (locale, style, amount) => {
      const text = amount.toLocaleString(locale, { minimumFractionDigits: 2, ...style });
      expect([text, toNumber(text, likelyMarks([text])[0])]).toEqual([text, amount]);
    }),
    { seed: 27, numRuns: 400 },
  );
  for (const text of ["2030-12-31", "31.12.2030", "1 2", "12 kg", "INV-001", "-", ".", "(5", "1e999"]) {
    expect([text, toNumber(text, "."), toNumber(text, ",")]).toEqual([text, Number.NaN, Number.NaN]);
  }
});

test("amounts sort by their value, with empty cells last in both directions", () => {
  const cells = ["$1,200.00", "", "($30.00)", "$9.50"];
  const sorted = (descending) =>
    sortRows(
      cells.map((cell) => [cell]),
      numbersIn(cells),
      descending,
    ).flat();
  expect(sorted(false)).toEqual(["($30.00)", "$9.50", "$1,200.00", ""]);
  expect(sorted(true)).toEqual(["$1,200.00", "$9.50", "($30.00)", ""]);
});
