import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { imagePart } from "#support/data/images";
import { anyHistory, call, chain, result, step, target, text, user } from "#support/data/threads";
import { fitFiles } from "./fit-files.js";
import { OUTCOME_UNKNOWN, project } from "./project.js";

const native = target();
const chat = target({ toolImages: false });
const image = imagePart();

async function send(messages, to, options = {}) {
  return project(await fitFiles(messages, to, { warn: () => {}, ...options }), to);
}

describe("how a tool's image travels", () => {
  const history = (imageDelivery) =>
    chain(
      user("Look"),
      step(call("a"), call("b")),
      result("a", [text("Page"), image], { imageDelivery }),
      result("b", [text("B")]),
    );

  test.each([[undefined], ["either"]])(
    "%s on a native transport: in the result, with no extra turn",
    async (delivery) => {
      const projected = await send(history(delivery), native);
      expect(projected.map(({ role }) => role)).toEqual(["user", "assistant", "tool"]);
      expect(projected[2].results.map(({ output }) => output)).toEqual([
        { type: "content", content: [text("Page"), image] },
        text("B"),
      ]);
    },
  );

  test.each([
    ["either", chat],
    ["user-turn", chat],
    ["user-turn", native],
  ])("%s: once, in a labelled turn after all results", async (delivery, to) => {
    const [, , results, turn, ...rest] = await send(history(delivery), to);
    expect(results.results.map(({ output }) => output.type)).toEqual(["text", "text"]);
    expect(turn).toEqual({ role: "user", content: [text(expect.stringContaining("Output of the tool look")), image] });
    expect(rest).toEqual([]);
  });

  test("native only on another transport is refused, until the person goes on without it", async () => {
    await expect(send(history(), chat)).rejects.toMatchObject({ code: "unsupported_tool_image" });
    const [, , { results }] = await send(history(), chat, { omitUnsupported: true });
    expect(results[0].output).toEqual(text("Page\n[The image was left out: this model cannot take it.]"));
  });
});

test.each([[{ imageBytes: 10 }], [{ imagePixels: 1 }]])(
  "an image over %j becomes a note, with a warning",
  async (limits) => {
    const warnings = [];
    const [{ content }] = await send(chain(user(image)), target({}, limits), {
      warn: (warning) => warnings.push(warning.code),
    });
    expect(content).toEqual([text(expect.stringContaining("over the limit"))]);
    expect(warnings).toEqual(["image_too_large"]);
  },
);

test("only the stored files that are sent are loaded, and a missing one becomes a note", async () => {
  const stored = (ref) => ({ type: "image", mediaType: "image/png", ref, size: 1 });
  const asked = [];
  const loadFile = async (ref) => (asked.push(ref) && ref === "c" ? image.data : undefined);
  const projected = await send(
    chain(user(stored("a")), user(stored("b"), stored("c"))),
    target({}, { requestFiles: 2 }),
    { loadFile },
  );
  expect(asked).toEqual(["b", "c"]);
  expect(projected[1].content).toEqual([text(expect.stringContaining("no longer available")), image]);
});

test("an unanswered call is closed, and a partial one is dropped", () => {
  const projected = project(chain(user("Go"), step(call("a"), { ...call("b"), partial: true }), user("And?")), native);
  expect(projected[2].results).toEqual([
    { toolCallId: "a", toolName: "look", output: { type: "error", text: OUTCOME_UNKNOWN } },
  ]);
});

test("a change of context is told with its turn, and so is an entry that has gone", () => {
  const context = [
    { description: "page", value: "orders" },
    { description: "row", value: null },
  ];
  const [{ content }] = project(chain({ ...user("Hi"), context }), native);
  expect(content[0].text.split("\n").slice(1)).toEqual(["page: orders", "row: (no longer on the page)"]);
});

describe("any history", () => {
  const check = (property) =>
    fc.assert(fc.asyncProperty(anyHistory, fc.constantFrom(native, chat), property), { seed: 4, numRuns: 400 });
  const lenient = { omitUnsupported: true };

  test("pairs every call with one result, under unique portable ids, and gives the model the turn", () =>
    check(async (history, to) => {
      const projected = await send(history, to, lenient);
      const ids = [];
      for (const [index, message] of projected.entries()) {
        if (message.role === "tool") continue;
        expect(message.content.length).toBeGreaterThan(0);
        expect(
          message.content.filter((part) => part.type === "text" && !(part.text.trim() && part.text.isWellFormed())),
        ).toEqual([]);
        const calls = message.content.filter((part) => part.type === "tool-call").map((part) => part.toolCallId);
        expect(projected[index + 1]?.results?.map((one) => one.toolCallId) ?? []).toEqual(calls);
        ids.push(...calls);
      }
      expect(new Set(ids).size).toBe(ids.length);
      expect(ids.filter((id) => !/^[\w-]{1,40}$/.test(id))).toEqual([]);
      expect(projected.map(({ role }) => role[0]).join("")).toMatch(/^u(u|at|au)*$/);
    }));

  test("puts no image in text, and gives another provider no reasoning or metadata", () =>
    check(async (history, to) => {
      const json = JSON.stringify(await send(history, { ...to, provider: "c" }, lenient));
      expect(json.replaceAll('"data":"iVBOR', "")).not.toContain("iVBOR");
      expect(json).not.toMatch(/providerMetadata|"reasoning"/);
    }));

  test("keeps its projection as the start of the next request", () =>
    check(async (history, to) => {
      const roomy = { ...to, limits: { ...to.limits, requestFiles: 99 } };
      const before = await send(history, roomy, lenient);
      const after = await send(
        [...history, ...chain(step("More", call("c1")), result("c1", [text("Done")]))],
        roomy,
        lenient,
      );
      expect(after.slice(0, before.length)).toEqual(before);
    }));
});
