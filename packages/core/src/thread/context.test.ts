import fc from "fast-check";
import { expect, test } from "vitest";
import { user } from "#support/data/threads";
import { contextChanges, heardContext } from "./context.js";

const entries = (values) => Object.entries(values).map(([description, value]) => ({ description, value }));

test("the changes add up to the app's context, and hold nothing that was already heard", () => {
  const snapshot = fc.dictionary(fc.constantFrom("page", "row", "table"), fc.constantFrom("", "1", "2"));
  fc.assert(
    fc.property(fc.array(snapshot), (snapshots) => {
      const messages = [];
      for (const values of snapshots) {
        const before = heardContext(messages);
        const { context = [] } = contextChanges(messages, entries(values));
        expect(context.filter(({ description, value }) => (before.get(description) ?? null) === value)).toEqual([]);
        messages.push({ ...user("Hi"), context });
        expect(Object.fromEntries(heardContext(messages))).toEqual({ ...values });
      }
    }),
    { seed: 7 },
  );
});

test("entries that share a description are all told", () => {
  const rows = [...entries({ row: "1" }), ...entries({ row: "2" })];
  expect(contextChanges([], rows)).toEqual({ context: entries({ row: "1\n2" }) });
});
