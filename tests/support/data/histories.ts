import fc from "fast-check";
import { transports } from "../provider/models.js";
import { png } from "../runtime/loop.js";

const GIF = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

const words = fc.constantFrom("", " \n", "Hello", "Trailing space ", "half \ud83d", "nul \0", "日本語");
const callId = fc.constantFrom("call_1", "call_2", "call_1_1", "", "functions.look:0", "é".repeat(70));
const toolName = fc.constantFrom("look", "snap", "fail", "gone", "no such.tool", "9lives", "constructor", "");
const json = fc.constantFrom("{}", "", '{"a":1}', '{"a":', "[1]", "null", '"text"');
const text = fc.record({ type: fc.constant("text"), text: words });
const image = fc.constantFrom(
  ...[png(), png(2100, 1), png(8100, 1), png(4, 4, 30_000)].map((bytes) => ({
    type: "image",
    mediaType: "image/png",
    data: bytes.toString("base64"),
  })),
  { type: "image", mediaType: "image/gif", data: GIF },
  { type: "image", mediaType: "image/png", ref: "lost", size: 10 },
);
const document = fc.constantFrom(
  { type: "document", mediaType: "application/pdf", name: "a.pdf", id: "a", data: btoa("%PDF-1.7") },
  { type: "document", mediaType: "text/plain", data: "" },
);
const few = (item, maxLength = 3) => fc.array(item, { maxLength });
const context = fc.constantFrom([], [{ description: "Row", value: "1" }], [{ description: "Row", value: "2" }]);
const forged = fc.constant({
  anthropic: { signature: "x" },
  openai: { itemId: "rs_1" },
  google: { thoughtSignature: "x" },
});

/** A message that no run of ours made, such as one from an import or another client. */
const foreignMessage = fc.oneof(
  fc.record(
    { role: fc.constant("user"), content: few(fc.oneof(text, image, document)), context },
    { requiredKeys: ["role", "content"] },
  ),
  fc.record({
    role: fc.constant("assistant"),
    model: fc.constant({ provider: "elsewhere", id: "other" }),
    finishReason: fc.constantFrom(undefined, "stop", "tool-calls", "stopped"),
    content: few(
      fc.oneof(
        text,
        fc.record({ type: fc.constant("reasoning"), text: fc.constant("FOREIGN-THOUGHT"), providerMetadata: forged }),
        fc.record({
          type: fc.constant("tool-call"),
          toolCallId: callId,
          toolName,
          arguments: json,
          providerMetadata: forged,
        }),
      ),
      4,
    ),
  }),
  fc.record(
    {
      role: fc.constant("tool"),
      toolCallId: callId,
      toolName,
      modelOutput: fc.oneof(
        text,
        fc.record({ type: fc.constant("json"), value: fc.constantFrom(null, "", 0, [], { a: 1 }) }),
        fc.record({ type: fc.constant("content"), content: few(fc.oneof(text, image)) }),
      ),
      imageDelivery: fc.constantFrom("either", "user-turn"),
      error: fc.constant({ code: "tool_failed", message: "No" }),
      context,
    },
    { requiredKeys: ["role", "toolCallId", "toolName", "modelOutput"] },
  ),
);

const reply = fc.record(
  {
    reasoning: fc.constant("Thinking"),
    text: words,
    toolCalls: few(
      fc.record({ name: toolName.filter(Boolean), id: callId.filter(Boolean), args: json }, { requiredKeys: ["name"] }),
    ),
    finish: fc.constantFrom("stop", "stop", "stop", "length", "refusal", "cut"),
  },
  { requiredKeys: [] },
);

/** What happens to a chat before and during one run. Places are taken modulo the length of the history. */
const turn = fc.record(
  {
    transport: fc.constantFrom(...transports),
    /** Stay with the provider of the turn before, so that its reasoning is replayed. */
    stay: fc.boolean(),
    added: few(foreignMessage, 5),
    replies: few(reply),
    system: fc.constantFrom(undefined, "Be brief.", "Be kind."),
    cutAt: fc.nat(),
    removeAt: fc.nat(),
    omitFilesAt: fc.nat(),
    omitTurnsAt: fc.nat(),
    stopAfterEvents: fc.nat(12),
  },
  { requiredKeys: ["transport", "stay", "added", "replies"] },
);

export const chats = fc.array(turn, { minLength: 2, maxLength: 6 });
