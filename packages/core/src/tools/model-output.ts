import { CopilotError } from "../errors.js";
import { fieldsOf } from "../fields.js";
import { checkImage } from "../files/image.js";
import { toJsonText } from "../json.js";
import type { ImagePart, ModelOutput, TextPart, ToolMessage } from "../messages.js";
import type { AnyTool } from "./tool.js";

/** More than this would overflow most models' context on this turn and on every later one. */
const MAX_OUTPUT_CHARACTERS = 500_000;

export interface MappedResult extends Pick<ToolMessage, "modelOutput" | "imageDelivery"> {
  /** False when the model is given the raw value itself. */
  mapped: boolean;
}

/** The one way from a tool's raw result to what the model is given. Throws rather than send the raw value instead. */
export function mapToolResult(raw: unknown, mapper?: AnyTool["toModelOutput"]): MappedResult {
  const fields = fieldsOf(raw);
  const succeeded = fields.success === true;
  const attachment = fieldsOf(fieldsOf(fields.data).attachment);
  const attaches = succeeded && fields.addAsUserMessage === true && attachment.type === "image";

  if (mapper || (succeeded && Array.isArray(fields._aiContent))) {
    const modelOutput = checkOutput(mapper ? mapper(raw) : { type: "content", content: fields._aiContent });
    const hasImage = modelOutput.type === "content" && modelOutput.content.some((part) => part.type === "image");
    return { modelOutput, ...(attaches && hasImage && { imageDelivery: "either" }), mapped: true };
  }
  if (attaches) {
    const caption = typeof fields.message === "string" ? [{ type: "text", text: fields.message }] : [];
    const modelOutput = checkOutput({ type: "content", content: [...caption, attachment] });
    return { modelOutput, imageDelivery: "user-turn", mapped: true };
  }
  const output = typeof raw === "string" ? { type: "text", text: raw } : { type: "json", value: raw };
  return { modelOutput: checkOutput(output), mapped: false };
}

function checkOutput(output: unknown): ModelOutput {
  const { type, text, value, content } = fieldsOf(output);
  if (type === "text" && typeof text === "string") return { type, text: withinLimit(text) };
  if (type === "json") return { type, value: JSON.parse(withinLimit(toJsonText(value))) };
  if (type === "content" && Array.isArray(content)) {
    const parts = content.map(checkPart);
    withinLimit(parts.map((part) => (part.type === "text" ? part.text : "")).join(""));
    return { type, content: parts };
  }
  // An async mapper is refused here; its own failure must not also end the process.
  if (output instanceof Promise) output.catch(() => {});
  throw new CopilotError(
    "invalid_tool_output",
    'toModelOutput must be synchronous and return { type: "content", content }, { type: "text", text } or { type: "json", value }.',
  );
}

function checkPart(part: unknown, index: number): TextPart | ImagePart {
  const { type, text, data, id, name } = fieldsOf(part);
  if (type === "text" && typeof text === "string") return { type, text };
  if (type === "image") {
    // By its id, other tools can take the image as they take an attachment.
    const known = { ...(typeof id === "string" && { id }), ...(typeof name === "string" && { name }) };
    return { type, ...checkImage(data), ...known };
  }
  throw new CopilotError(
    "invalid_tool_output",
    `Part ${index} of the tool's content must be { type: "text", text } or { type: "image", data }.`,
  );
}

function withinLimit(text: string): string {
  if (text.length <= MAX_OUTPUT_CHARACTERS) return text;
  throw new CopilotError(
    "invalid_tool_output",
    `The result has ${text.length} characters, over the limit of ${MAX_OUTPUT_CHARACTERS}. Ask for less, or return images through toModelOutput.`,
  );
}
