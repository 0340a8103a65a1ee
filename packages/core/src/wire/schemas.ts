import * as z from "zod/mini";
import type { AssistantMessage, JsonValue, ToolMessage, UserMessage } from "../messages.js";
import { FIELDS } from "../thread/message-shape.js";
import { STEP_FIELD_NAMES } from "./step-fields.js";

const text = z.string();
const providerMetadata = z.optional(z.record(text, z.record(text, z.unknown() as z.ZodMiniType<JsonValue>)));

type Stored = Omit<AssistantMessage, "role"> & Pick<ToolMessage, "imageDelivery" | "error"> & Pick<UserMessage, "call">;

/** Fields that travel as they are stored. */
function asStored<Name extends keyof typeof FIELDS>(
  ...names: Name[]
): { [Field in Name]: z.ZodMiniOptional<z.ZodMiniType<NonNullable<Stored[Field]>>> } {
  return Object.fromEntries(
    names.map((name) => [name, z.optional(z.custom((value) => !FIELDS[name](value)))]),
  ) as never;
}

/** Short and printable, so that any database can use it as a key. */
export const idSchema = text.check(z.regex(/^[^\p{Cc}\p{Surrogate}]{1,200}$/u));

/** Some clients write null for a field that they have no value for. */
function optional<Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniOptional<z.ZodMiniType<z.output<Schema>>> {
  return z.optional(
    z.pipe(
      z.nullable(schema),
      z.transform((value) => value ?? undefined),
    ),
  ) as z.ZodMiniOptional<z.ZodMiniType<z.output<Schema>>>;
}

function extras<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniOptional<z.ZodMiniType<{ sightline?: z.output<z.ZodMiniObject<Shape>> }>> {
  return optional(z.object({ sightline: z.optional(z.object(shape)) }));
}

const common = {
  parentId: z.optional(z.nullable(text)),
  createdAt: z.optional(z.number()),
  ...asStored("context"),
};

/** Other media and sources pass here, so that core can say what is wrong with them. */
const parts = z.array(
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text }),
    z.object({
      type: z.literal(["image", "document", "audio", "video"]),
      id: optional(text),
      source: z.object({ type: text, value: text, mimeType: z.prefault(text, "") }),
      metadata: z.catch(optional(z.object({ name: optional(text) })), undefined),
    }),
  ]),
);
const content = z.union([text, parts]);

/** AG-UI holds a step as one string and a list of calls. This restores their order and what else they carried. */
const layout = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), length: z.int().check(z.gte(0)), providerMetadata }),
  z.object({ type: z.literal("tool-call"), providerMetadata }),
  z.object({ type: z.literal("reasoning"), text, providerMetadata }),
]);

const call = z.object({
  id: text,
  type: z.optional(text),
  function: z.object({ name: text, arguments: text }),
  metadata: extras({ partial: z.optional(z.boolean()), arguments: z.optional(text) }),
});

export const wireMessageSchema = z.discriminatedUnion("role", [
  z.object({
    id: idSchema,
    role: z.literal("user"),
    content,
    metadata: extras({
      ...common,
      editOf: z.optional(text),
      ...asStored("summary", "call"),
      /** It goes after whatever has been added beneath its parent meanwhile, and starts no branch. */
      follows: z.optional(z.boolean()),
    }),
  }),
  z.object({
    id: idSchema,
    role: z.literal("assistant"),
    content: optional(text),
    toolCalls: optional(z.array(call)),
    metadata: extras({
      ...common,
      ...asStored(...STEP_FIELD_NAMES),
      files: z.optional(parts),
      layout: z.optional(z.array(layout)),
    }),
  }),
  z.object({
    id: text,
    role: z.literal("tool"),
    toolCallId: text,
    content,
    error: optional(text),
    metadata: extras({
      ...common,
      /** The content is JSON text that stands for `{ type: "json" }` output. */
      json: z.optional(z.boolean()),
      result: z.optional(z.unknown() as z.ZodMiniType<JsonValue>),
      ...asStored("imageDelivery", "error"),
    }),
  }),
  z.object({ role: z.literal(["system", "developer", "reasoning", "activity"]) }),
]);

const resumeEntry = z.discriminatedUnion("status", [
  z.object({
    interruptId: text,
    status: z.literal("resolved"),
    payload: z.looseObject({ approved: z.boolean(), reason: optional(text) }),
  }),
  z.object({ interruptId: text, status: z.literal("cancelled") }),
]);

/** Messages are checked one by one, after they are counted. */
export const runSchema = z.object({
  threadId: idSchema,
  runId: idSchema,
  protocolVersion: optional(text),
  state: z.optional(z.unknown()),
  messages: z.array(z.unknown()),
  tools: optional(
    z.array(z.object({ name: text, description: optional(text), parameters: optional(z.record(text, z.unknown())) })),
  ),
  /** For other servers. Ours reads context from the messages when `forwardedProps.sightline` is present. */
  context: optional(z.array(z.object({ description: z.string(), value: z.string() }))),
  forwardedProps: extras({
    /** One of the names that the Runtime lists. */
    model: z.optional(text),
    /** The client keeps its own history, so a Runtime with storage keeps only its tickets. */
    keepsHistory: z.optional(z.boolean()),
    /** When the server owns history: the user or assistant message that the reply follows. */
    leafId: z.optional(text),
    /** The messages that the client knows to follow that one directly. If there are more, it is behind, and is refused. */
    replies: z.optional(z.int()),
    /** The client holds only the end of a saved chat, so it may not know all that the model was told of the app. */
    hasEarlier: z.optional(z.boolean()),
    /** What changed in the app since the last message. */
    ...asStored("context"),
    omit: z.optional(
      z.object({
        unsupported: z.optional(z.boolean()),
        filesThrough: z.optional(text),
        turnsBefore: z.optional(text),
        reasoningThrough: z.optional(text),
        summarizeBefore: z.optional(text),
      }),
    ),
  }),
  resume: optional(z.array(resumeEntry)),
});

type Wire<Role> = Extract<z.output<typeof wireMessageSchema>, { role: Role }>;
type ExtrasOf<Of extends { metadata?: { sightline?: object } }> = NonNullable<NonNullable<Of["metadata"]>["sightline"]>;

export type WireUser = Wire<"user">;
export type WireStep = Wire<"assistant">;
export type WireResult = Wire<"tool">;
export type WireMessage = WireUser | WireStep | WireResult;
export type WirePart = Exclude<WireUser["content"], string>[number];
export type PartLayout = z.output<typeof layout>;
export type StepExtras = ExtrasOf<WireStep>;
export type ResultExtras = ExtrasOf<WireResult>;
export type ResumeEntry = z.output<typeof resumeEntry>;
export type RunInput = z.output<typeof runSchema>;
export type RunOptions = NonNullable<NonNullable<RunInput["forwardedProps"]>["sightline"]>;
