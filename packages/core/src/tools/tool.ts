import { CopilotError, messageOf } from "../errors.js";
import type { ImageData } from "../files/image.js";

/** A Standard Schema that also gives JSON Schema, as those of zod 4.2 and ArkType do. */
export interface ToolSchema<Args = unknown> {
  readonly "~standard": {
    readonly vendor?: string;
    readonly validate: (value: unknown) => Validation<Args> | Promise<Validation<Args>>;
    readonly types?: { readonly output: Args } | undefined;
    readonly jsonSchema: { readonly input: (options: JsonSchemaOptions) => Record<string, unknown> };
  };
}

interface JsonSchemaOptions {
  target: "draft-2020-12" | "draft-07";
  libraryOptions?: Record<string, unknown>;
}

export type Validation<Args> =
  | { readonly value: Args; readonly issues?: undefined }
  | { readonly issues: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[] };

export type ArgsOf<Schema extends ToolSchema> = NonNullable<Schema["~standard"]["types"]>["output"];

/** What `toModelOutput` returns. */
export type ToolOutput =
  | { type: "text"; text: string }
  | { type: "json"; value: unknown }
  | { type: "content"; content: readonly ToolOutputPart[] };

/** The bytes decide an image's media type, whatever is stated. */
export type ToolOutputPart =
  | { type: "text"; text: string }
  /** With an `id`, other tools can take the image through `getAttachment`. */
  | { type: "image"; data: ImageData; mediaType?: string; id?: string; name?: string };

export interface Attachment {
  name: string;
  mediaType: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface ToolContext {
  /** Fires on Stop. */
  signal: AbortSignal;
  toolCallId: string;
  /** Who `authenticate` said is asking. Set in the Runtime only. */
  userId?: string;
  /** A file in this chat, by the id that the model was told. */
  getAttachment: (id: string) => Promise<Attachment>;
}

export interface Tool<Schema extends ToolSchema = ToolSchema, Result = unknown> {
  description: string;
  parameters: Schema;
  execute: (args: ArgsOf<Schema>, context: ToolContext) => Result | Promise<Result>;
  /** Turns the result into what the model is given. It is synchronous, and runs once for each call. */
  toModelOutput?: (result: NoInfer<Result>) => ToolOutput;
  needsApproval?: boolean | ((args: ArgsOf<Schema>) => boolean | Promise<boolean>);
  /** Lets a server tool's raw result reach the browser, for `render`, although the model is given other output. */
  exposeResult?: boolean;
  /** What history keeps for `render`, uncut, in place of a capped copy of the result. The model never gets it. */
  toDisplay?: (result: NoInfer<Result>) => unknown;
}

// biome-ignore lint/suspicious/noExplicitAny: the one place where a tool's types are erased
export type Erased = any;
export type AnyTool = Tool<Erased, Erased>;

/** A tool as the model is told of it. */
export interface ToolDeclaration {
  /** Set for a tool that the provider defines, such as its web search. */
  provider?: { id: `${string}.${string}`; args: Record<string, unknown> };
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

/** The names that every provider accepts. */
export const TOOL_NAME = /^[A-Za-z_][A-Za-z0-9_-]{0,63}$/;

/** Infers the arguments from the schema and the result from `execute`. */
export function tool<Schema extends ToolSchema, Result>(definition: Tool<Schema, Result>): Tool<Schema, Result> {
  return definition;
}

/** For parameters that we describe and check by hand, with no schema library. */
export function standardSchema<Args>(
  jsonSchema: () => Record<string, unknown>,
  validate: ToolSchema<Args>["~standard"]["validate"],
): ToolSchema<Args> {
  return { "~standard": { validate, jsonSchema: { input: jsonSchema } } };
}

export function declareTool(name: string, definition: Pick<Tool, "description" | "parameters">): ToolDeclaration {
  try {
    if (!TOOL_NAME.test(name)) throw new Error("use up to 64 letters, digits, _ and -, starting with a letter or _.");
    const { $schema: _, $ref, ...rest } = jsonSchemaOf(definition.parameters);
    // A schema with a name of its own is given as a reference to its definition.
    const parameters = { ...Object(rest.$defs ?? rest.definitions)[String($ref).replace(/.*\//, "")], ...rest };
    if (parameters.type !== "object") throw new Error("`parameters` must be an object schema, such as z.object({}).");
    return { name, description: definition.description, parameters };
  } catch (thrown) {
    throw new CopilotError("invalid_usage", `The tool "${name}" cannot be offered to a model: ${messageOf(thrown)}`);
  }
}

function jsonSchemaOf(schema: ToolSchema | undefined): Record<string, unknown> {
  const { vendor, jsonSchema } = schema?.["~standard"] ?? {};
  if (!jsonSchema) {
    throw new Error(
      '`parameters` must be a Standard Schema that gives JSON Schema, as "zod" 4.2 does (not "zod/mini").',
    );
  }
  const libraryOptions = vendor === "zod" ? { unrepresentable: "any", override: describeDate } : undefined;
  try {
    return jsonSchema.input({ target: "draft-2020-12", libraryOptions });
  } catch {
    // A library need not know both drafts. Any other fault is thrown again.
    return jsonSchema.input({ target: "draft-07", libraryOptions });
  }
}

/** zod refuses every type that JSON lacks, or none. A date can travel as text; the others cannot be given at all. */
function describeDate({ zodSchema, jsonSchema }: Erased): void {
  const { type } = zodSchema._zod.def;
  if (type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
  if (/^(bigint|symbol|map|set|custom|function|nan)$/.test(type)) throw new Error(`JSON has no ${type} type.`);
}
