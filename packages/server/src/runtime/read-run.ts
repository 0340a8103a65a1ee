import { CopilotError } from "#core/errors";
import { parseJson } from "#core/json";
import type { ContextEntry } from "#core/messages";
import { TOOL_NAME, type ToolDeclaration } from "#core/tools/tool";
import { type ResumeEntry, type RunOptions, runSchema, type WireMessage, wireMessageSchema } from "#core/wire/schemas";
import type { Model } from "../loop/model.js";
import { serverTool } from "../loop/tools/server-calls.js";
import type { CallerConfig } from "./config.js";
import { createCounter, type ValueCounter } from "./http/count-values.js";
import { parseAs, readJson } from "./http/read-json.js";
import type { Caller, RunIdentity } from "./options.js";

/**
 * Who keeps a thread's messages.
 * - "client": it sends them all, and the Runtime keeps only tickets.
 * - "server": the client sends what is new, names the leaf, and takes tickets for its own calls.
 * - "both": the client sends them all, and the Runtime saves those that it lacks.
 */
type HistoryOwner = "client" | "server" | "both";

/** A request for a run, checked. Nothing in it is trusted yet. */
export interface RunRequest extends RunIdentity, Omit<RunOptions, "model" | "keepsHistory"> {
  historyOwner: HistoryOwner;
  modelName: string;
  model: Model;
  messages: WireMessage[];
  clientTools: ToolDeclaration[];
  resume: ResumeEntry[];
  /** All of the app's context, where `context` has only what the client knows to have changed. */
  wholeContext: ContextEntry[];
  /** Set for a standard AG-UI client only. Ours puts context on its messages. */
  standardClient?: { context: ContextEntry[] };
}

export async function readRun({ request, userId }: Caller, config: CallerConfig): Promise<RunRequest> {
  const { limits, models } = config;
  const counter = createCounter(limits);
  const body = await readJson(request, limits, counter);
  const lists: Record<string, unknown> = Object(body);
  checkCount(lists.messages, limits.messages, "messages");
  checkCount(lists.resume, limits.messages, "resume entries");
  checkCount(lists.tools, limits.tools, "tools");
  const input = parseAs(runSchema, body);
  const { threadId, runId, tools = [], context = [], resume = [] } = input;

  const options = input.forwardedProps?.sightline;
  const modelName = options?.model ?? ([...models.keys()][0] as string);
  const model = models.get(modelName);
  if (!model) throw invalid(`The model must be one of: ${[...models.keys()].join(", ")}.`);

  const names = new Set<string>();
  const clientTools = tools.map(({ name, description = "", parameters }): ToolDeclaration => {
    if (!TOOL_NAME.test(name)) throw invalid("A tool's name must be up to 64 letters, digits, _ and -.");
    if (serverTool(config, name)) throw invalid(`The server has a tool named "${name}". Rename the client's.`);
    if (names.has(name)) throw invalid(`Two tools are named "${name}".`);
    names.add(name);
    return { name, description, parameters: parameters?.type ? parameters : { ...NO_PARAMETERS, ...parameters } };
  });

  const messages = input.messages.flatMap((message, at) => readMessage(message, counter, `messages.${at}`) ?? []);
  const standardClient = options ? undefined : { context };
  const run = { userId, threadId, runId, modelName, model, messages, clientTools, resume, standardClient };
  return { ...options, ...run, wholeContext: context, historyOwner: readHistoryOwner(options, config) };
}

function readHistoryOwner(options: RunOptions | undefined, { storage }: CallerConfig): HistoryOwner {
  if (options?.leafId !== undefined) return "server";
  return options?.keepsHistory || !storage ? "client" : "both";
}

const NO_PARAMETERS = { type: "object", properties: {} };

/** Undefined for what AG-UI clients keep for display only. */
export function readMessage(value: unknown, counter: ValueCounter, at = ""): WireMessage | undefined {
  const message = parseAs(wireMessageSchema, value, at);
  switch (message.role) {
    case "system":
    case "developer":
      throw invalid(`A client cannot send ${message.role} messages. Set \`system\` in createRuntime.`);
    case "reasoning":
    case "activity":
      return undefined;
    case "assistant":
      message.toolCalls = message.toolCalls?.filter((call) => !call.metadata?.sightline?.partial);
      for (const call of message.toolCalls ?? []) {
        call.function.arguments = call.metadata?.sightline?.arguments ?? call.function.arguments;
        if (mayBeJson(call.function.arguments)) counter.count(call.function.arguments, INNER_DEPTH);
      }
      break;
    case "tool":
      if (typeof message.content !== "string" || !mayBeJson(message.content)) break;
      // The model reads a result as text anyway. As text it costs no values, and is cut to fit like any other.
      if (!counter.countIfRoom(message.content, INNER_DEPTH)) {
        message.metadata = { sightline: { ...message.metadata?.sightline, json: false } };
      }
  }
  return message as WireMessage;
}

/** Looser than the body's depth: a result is already history, and refusing it would block its thread. */
const INNER_DEPTH = 1000;

/** Arguments and results are JSON within JSON, which the check of the body took for plain text. */
function mayBeJson(text: string): boolean {
  // A text of this length is cheap to parse, and if it is no JSON it never will be.
  return /^\s*[[{]/.test(text) && (text.length > 100_000 || parseJson(text) !== undefined);
}

function checkCount(list: unknown, limit: number, what: string): void {
  if (Array.isArray(list) && list.length > limit) {
    throw new CopilotError(
      "request_too_large",
      `There are ${list.length} ${what}, over the Runtime's limit of ${limit}.`,
    );
  }
}

function invalid(message: string): CopilotError {
  return new CopilotError("invalid_request", message);
}
