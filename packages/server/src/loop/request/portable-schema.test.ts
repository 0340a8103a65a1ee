import { generateText } from "sightline/server";
import { expect, test } from "vitest";
import { z } from "zod";
import { connect, formats } from "#support/provider/models";
import { simpleTool } from "#support/runtime/loop";
import { portableSchema } from "./portable-schema.js";

const number = { type: "number" };
const string = { type: "string" };

test.each(formats)("%s takes a tool with tuples", async (transport) => {
  const { mock, model } = connect(transport);
  const parameters = z.object({ path: z.array(z.tuple([z.number(), z.number()])) });
  mock.reply({ toolCalls: [{ name: "draw", args: { path: [[1, 2]] } }] }, "Drawn.");
  const tools = { draw: simpleTool(({ path }) => path, { parameters }) };
  expect((await generateText({ model, prompt: "Draw", tools })).toolResults).toMatchObject([{ result: [[1, 2]] }]);
  expect(JSON.stringify(mock.requests[0].body)).toContain('"items":{"type":"number"}');
});

test.each([
  [
    { items: [number, string], additionalItems: false },
    { prefixItems: [number, string], items: { anyOf: [number, string] }, maxItems: 2 },
  ],
  [
    { prefixItems: [number, number], items: false },
    { prefixItems: [number, number], items: number, maxItems: 2 },
  ],
  [
    { prefixItems: [string], items: number },
    { prefixItems: [string], items: { anyOf: [string, number] } },
  ],
  [{}, { items: {} }],
])("the array %j becomes %j, at any depth", (given, expected) => {
  // A property named like a keyword, and a value that looks like a schema, stay as they are.
  const around = (array) => ({
    type: "object",
    properties: { items: { anyOf: [{ type: "array", ...array }] } },
    default: { type: "array", items: [1] },
  });
  expect(portableSchema(around(given))).toEqual(around(expected));
});
