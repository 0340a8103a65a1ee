// Tools made by the AI SDK's `tool()`, which follow its contract instead of ours.

import { CopilotError, messageOf } from "#core/errors";
import { defined } from "#core/fields";
import { mapFiles, noteFor } from "#core/files/file-parts";
import type { Message } from "#core/messages";
import { inRequest } from "#core/projection/in-request";
import { project } from "#core/projection/project";
import {
  type AnyTool,
  declareTool,
  type Erased,
  standardSchema,
  type ToolDeclaration,
  type ToolOutput,
  type ToolOutputPart,
  type ToolSchema,
} from "#core/tools/tool";
import { transports } from "../../providers/transports.js";
import { toMessage } from "../request/to-request.js";

/** Typed loosely, so that our declarations need no AI SDK package. */
export interface SdkTool {
  description?: string | ((options: Erased) => string);
  inputSchema: unknown;
  contextSchema?: unknown;
  execute?: (input: Erased, options: Erased) => unknown;
  toModelOutput?: (options: Erased) => unknown;
  needsApproval?: boolean | ((input: Erased, options: Erased) => unknown);
  onInputStart?: (options: Erased) => unknown;
  onInputDelta?: (options: Erased) => unknown;
  onInputAvailable?: (options: Erased) => unknown;
  type?: string;
  /** Of a tool that the provider defines. */
  id?: `${string}.${string}`;
  args?: Record<string, unknown>;
  strict?: boolean;
  providerOptions?: object;
  inputExamples?: object[];
}

export type ServerTool = AnyTool | SdkTool;

/** The call that a tool is asked about. `messages` are those before its step. */
interface SdkCall {
  toolCallId: string;
  messages: readonly Message[];
  userId?: string;
}

export function isSdkTool(definition: ServerTool | undefined): definition is SdkTool {
  return typeof definition === "object" && definition !== null && "inputSchema" in definition;
}

/** Throws on a tool that can be told to be unfit without waiting for its schema. */
export function checkTool(name: string, definition: ServerTool): void {
  if (isSdkTool(definition)) declareSdkTool(name, definition, "", { type: "object" });
  else declareTool(name, definition);
}

export function declareServerTools(tools: Record<string, ServerTool>, userId?: string): Promise<ToolDeclaration[]> {
  return Promise.all(Object.entries(tools).map(([name, definition]) => declareServerTool(name, definition, userId)));
}

async function declareServerTool(name: string, definition: ServerTool, userId?: string): Promise<ToolDeclaration> {
  if (!isSdkTool(definition)) return declareTool(name, definition);
  const context = await contextOf(definition, userId).catch((thrown) => {
    throw unfit(
      name,
      `its \`contextSchema\` asks for more than \`userId\` (${messageOf(thrown)}). Make the tool in a function that has those values.`,
    );
  });
  const { description = "" } = definition;
  const text = typeof description === "function" ? description({ context }) : description;
  return declareSdkTool(name, definition, text, await schemaOf(definition.inputSchema)?.jsonSchema);
}

function unfit(name: string, cause: string): CopilotError {
  return new CopilotError("invalid_usage", `The tool "${name}" cannot be offered to a model: ${cause}`);
}

/** The user's id, with whatever the tool's `contextSchema` makes of it. Rejects if that is not enough for the schema. */
async function contextOf({ contextSchema }: SdkTool, userId: string | undefined): Promise<object> {
  if (!contextSchema) return { userId };
  const checked = await toToolSchema(schemaOf(contextSchema))["~standard"].validate({ userId });
  if (!checked.issues) return { userId, ...(checked.value as object) };
  const named = checked.issues.map(({ path = [], message }) =>
    [...path.map((step) => String(typeof step === "object" ? step.key : step)), message].join(": "),
  );
  throw new Error(named.join("; "));
}

function declareSdkTool(name: string, definition: SdkTool, description: string, json: Erased): ToolDeclaration {
  const { type, strict, providerOptions, inputExamples } = definition;
  if (type === "provider" && definition.id) {
    return { name, description, parameters: {}, provider: { id: definition.id, args: definition.args ?? {} } };
  }
  const schema = schemaOf(definition.inputSchema);
  const standard = schema?.["~standard"];
  if (standard && !standard.jsonSchema) {
    throw unfit(name, 'its `inputSchema` gives no JSON Schema. Wrap it in zodSchema() from "ai".');
  }
  const parameters = standard ? schema : { "~standard": { jsonSchema: { input: () => json } } };
  return { ...declareTool(name, { description, parameters }), ...defined({ strict, providerOptions, inputExamples }) };
}

/** A Standard Schema, or what `jsonSchema()` and `zodSchema()` give. Either can be behind a function. */
function schemaOf(given: unknown): Erased {
  return typeof given === "function" && !("~standard" in given) ? given() : given;
}

/** Our tool for one call. The AI SDK's mapper may be asynchronous and needs the input, so it runs with `execute`. */
export function adaptSdkTool(definition: SdkTool, call: SdkCall): AnyTool {
  const { needsApproval, toModelOutput } = definition;
  let mapped: () => ToolOutput;
  return {
    description: "",
    parameters: toToolSchema(schemaOf(definition.inputSchema)),
    needsApproval:
      typeof needsApproval === "function"
        ? async (input) =>
            Boolean(await needsApproval(input, sdkOptions(call, undefined, await contextOf(definition, call.userId))))
        : needsApproval,
    async execute(input, context) {
      const options = sdkOptions(call, context.signal, { ...context, ...(await contextOf(definition, call.userId)) });
      await definition.onInputAvailable?.({ ...options, input });
      const output = await lastOf(definition.execute?.(input, options));
      try {
        const given = toModelOutput ? await toModelOutput({ toolCallId: call.toolCallId, input, output }) : undefined;
        mapped = () => fromSdkOutput(given);
      } catch (thrown) {
        mapped = () => {
          throw thrown;
        };
      }
      return output;
    },
    toModelOutput: toModelOutput && (() => mapped()),
  };
}

/** The second argument of the AI SDK's callbacks. */
export function sdkOptions(
  { toolCallId, messages, userId }: SdkCall,
  abortSignal?: AbortSignal,
  context: object = { userId },
): object {
  const inline = inRequest(messages).map((message) =>
    mapFiles(message, (file) => (file.data ? file : noteFor(file, "it is in storage"))),
  );
  const conversation = project(inline, { provider: "", ...transports.responses });
  return {
    toolCallId,
    abortSignal,
    messages: conversation.map((each) => toMessage(each, "v3")),
    experimental_context: context,
    context,
  };
}

function toToolSchema(schema: Erased): ToolSchema {
  if (schema["~standard"]) return schema;
  async function validate(value: unknown): Promise<Erased> {
    const checked = (await schema.validate?.(value)) ?? { success: true, value };
    if (checked.success) return { value: checked.value };
    return { issues: checked.error?.issues ?? [{ message: messageOf(checked.error) }] };
  }
  return standardSchema(() => ({}), validate);
}

/** A generator yields its progress, and its result last. */
async function lastOf(returned: Erased): Promise<unknown> {
  if (!returned?.[Symbol.asyncIterator]) return returned;
  let last: unknown;
  for await (const value of returned) last = value;
  return last;
}

function fromSdkOutput(output: Erased): ToolOutput {
  const { type, value, reason = "The call was denied." } = output ?? {};
  if (type === "text") return { type, text: value };
  if (type === "json") return { type, value };
  if (type === "content" && Array.isArray(value)) return { type, content: value.map(fromSdkPart) };
  if (type === "error-text") throw new CopilotError("tool_failed", value);
  if (type === "error-json") throw new CopilotError("tool_failed", JSON.stringify(value));
  if (type === "execution-denied") throw new CopilotError("denied", reason);
  throw new CopilotError("invalid_tool_output", "toModelOutput must return one of the AI SDK's kinds of tool output.");
}

function fromSdkPart({ type, text, data, mediaType }: Erased): ToolOutputPart {
  if (type === "text") return { type, text };
  // Generation 4 tags a file's data.
  const bytes = data?.type ? (data.type === "data" ? data.data : undefined) : data;
  if (bytes && /^image\b/.test(mediaType)) return { type: "image", data: bytes };
  return { type: "text", text: `[Content of the kind "${mediaType ?? type}" was left out.]` };
}
