import { MessageSchema } from "@ag-ui/core/schemas";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyHistory } from "#support/data/threads";
import { fromWireResult, fromWireStep, fromWireUser } from "./from-wire.js";
import { toWireMessage } from "./to-wire.js";

const readers = { user: fromWireUser, assistant: fromWireStep, tool: fromWireResult };

test("any message passes AG-UI's own schema and comes back whole", () => {
  fc.assert(
    fc.property(anyHistory, (messages) => {
      for (const message of messages) {
        const wire = MessageSchema.parse(JSON.parse(JSON.stringify(toWireMessage(message))));
        const { parentId, createdAt } = wire.metadata.sightline;
        expect(readers[wire.role](wire, { parentId, createdAt }, "look")).toEqual(message);
      }
    }),
    { seed: 5, numRuns: 200 },
  );
});

test("an image or document by address is refused, never fetched", () => {
  const source = { type: "url", value: "https://example.test/a" };
  const read = (type) => () => fromWireUser({ id: "u", role: "user", content: [{ type, source }] }, {});
  expect(read("image")).toThrow(expect.objectContaining({ code: "invalid_image" }));
  expect(read("document")).toThrow(expect.objectContaining({ code: "invalid_attachment" }));
});
