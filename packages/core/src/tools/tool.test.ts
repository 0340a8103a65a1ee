import { expect, test } from "vitest";
import { z } from "zod";
import { validateArguments } from "./arguments.js";
import { declareTool } from "./tool.js";

const declared = (parameters, name = "t") => declareTool(name, { description: "", parameters }).parameters;

test.each([
  ["has space", z.object({}), /letters, digits/],
  ["plain", { type: "object" }, /Standard Schema/],
  ["scalar", z.string(), /object schema/],
  ["big", z.object({ count: z.bigint() }), /bigint/],
])("the tool %s is refused with the cause", (name, parameters, cause) => {
  expect(() => declared(parameters, name)).toThrow(cause);
});

test.each(["draft-07", "draft-2020-12"])("a library that knows only %s is enough", (known) => {
  function input({ target }) {
    if (target !== known) throw new Error("Unknown target");
    return { $schema: known, type: "object" };
  }
  const schema = Object.assign(() => {}, { "~standard": { vendor: "own", jsonSchema: { input } } });
  expect(declared(schema)).toEqual({ type: "object" });
});

test("a date is offered as text, and given as a Date wherever it is", async () => {
  const schema = z.object({
    from: z.date().describe("Start"),
    to: z.coerce.date(),
    stops: z.array(z.object({ at: z.date().nullable() })),
    either: z.union([z.number(), z.object({ at: z.date() })]),
    note: z.string(),
  });
  const text = { type: "string", format: "date-time" };
  expect(declared(schema).properties).toMatchObject({ from: { ...text, description: "Start" }, to: text });

  const at = "2026-03-01T10:00:00Z";
  const date = new Date(at);
  const input = { from: at, to: at, stops: [{ at: null }, { at }], either: { at }, note: at };
  expect(await validateArguments(schema, input)).toEqual({
    value: { from: date, to: date, stops: [{ at: null }, { at: date }], either: { at: date }, note: at },
  });
});

test.each(["room 5", "2026-02-31", "2026-03-01T25:61", 5])("%j is no date", async (at) => {
  expect((await validateArguments(z.object({ at: z.date() }), { at })).issues).toMatchObject([{ path: ["at"] }]);
});

test("a schema with a name of its own is still an object at its top", () => {
  const named = z.object({ city: z.string() }).meta({ id: "Place" });
  expect(declared(named)).toMatchObject({ type: "object", required: ["city"] });
});
