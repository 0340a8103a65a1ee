import { isObject, parseJson } from "#core/json";
import { errorBody } from "../error-body.js";
import type { Frame, Writer } from "../format.js";
import { randomId } from "../signatures.js";

const finishReasons = { stop: "STOP", "tool-calls": "STOP", length: "MAX_TOKENS", refusal: "SAFETY" };

/** The signature goes on the first call of a reply, or on its last part when it has no call. */
export function geminiWriter(modelVersion: string, signature: string | undefined): Writer {
  const responseId = randomId();
  let thoughtSignature = signature;
  let malformedCall = false;

  function chunk(part: object, finishReason?: string, usageMetadata?: object): Frame {
    const candidate = { content: { role: "model", parts: [part] }, finishReason, index: 0 };
    return { candidates: [candidate], usageMetadata, modelVersion, responseId };
  }

  return {
    callIdPrefix: "call_",
    start: () => [],
    open: () => [],
    delta({ type }, text) {
      if (type === "tool-call") return [];
      return [chunk(type === "text" ? { text } : { text, thought: true })];
    },
    close(block) {
      if (block.type !== "tool-call") return [];
      // A call is sent whole, as an object, so broken arguments can show only in the finish reason.
      const args = parseJson(block.content || "{}");
      if (!isObject(args)) {
        malformedCall = true;
        return [];
      }
      const part = { functionCall: { id: block.id, name: block.name, args }, thoughtSignature };
      thoughtSignature = undefined;
      return [chunk(part)];
    },
    finish(reason, { inputTokens, outputTokens, cachedInputTokens: cachedContentTokenCount }) {
      const finishReason = malformedCall && reason === "tool-calls" ? "MALFORMED_FUNCTION_CALL" : finishReasons[reason];
      const totalTokenCount = inputTokens + outputTokens;
      const usage = {
        promptTokenCount: inputTokens,
        candidatesTokenCount: outputTokens,
        totalTokenCount,
        cachedContentTokenCount,
      };
      return [chunk({ text: "", thoughtSignature }, finishReason, usage)];
    },
    fail: (error) => [errorBody("gemini", error)],
  };
}
