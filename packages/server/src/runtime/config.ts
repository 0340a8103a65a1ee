import { CopilotError } from "#core/errors";
import { declareTool } from "#core/tool";
import type { Model } from "../loop/model.js";
import type { RuntimeLimits, RuntimeOptions } from "./options.js";

/** The body limit leaves room for one image of 20 MiB, as base64. */
const DEFAULT_LIMITS: RuntimeLimits = {
  bodyBytes: 32 * 1024 * 1024,
  depth: 128,
  values: 1_000_000,
  messages: 10_000,
  tools: 128,
};

/** Room for work in the page, where each look and each plan is a step. */
const DEFAULT_MAX_STEPS = 30;

type Defaulted =
  "tools" | "maxSteps" | "basePath" | "allowedOrigins" | "approvalTimeout" | "instanceTimeout" | "storageTimeout";

export interface Config
  extends Omit<RuntimeOptions, Defaulted | "model" | "models" | "limits">,
    Required<Pick<RuntimeOptions, Defaulted>> {
  models: Map<string, Model>;
  limits: RuntimeLimits;
}

/** Fills in the defaults, and throws on a mistake now instead of on the first request. */
export function configure(options: RuntimeOptions): Config {
  const { model, tools = {}, maxSteps = DEFAULT_MAX_STEPS, basePath = "/api/copilot", allowedOrigins = [] } = options;
  const { approvalTimeout = 24 * 3600_000, instanceTimeout = 15_000, storageTimeout = 10_000 } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const models = new Map(model ? [[model.id, model]] : Object.entries(options.models ?? {}));

  if (typeof options.authenticate !== "function") {
    throw mistake("`authenticate`: a function from the request to the user's id, or to null if nobody is signed in");
  }
  if (!models.size || (model && options.models)) throw mistake("either `model` or `models`");
  if ([...models.values()].some((each) => typeof each?.load !== "function")) {
    throw mistake("models made by openai(), anthropic() and the like. Pass an AI SDK model through wrapModel()");
  }
  if (options.storage && typeof options.storage.swapState !== "function") {
    throw mistake("a StorageAdapter as `storage`, such as postgresStorage(pool)");
  }
  if (!basePath.startsWith("/")) throw mistake('a `basePath` that starts with "/"');
  for (const [name, value] of Object.entries({
    maxSteps,
    approvalTimeout,
    instanceTimeout,
    storageTimeout,
    ...limits,
  })) {
    if (!(value >= 1 && value <= 1e12)) throw mistake(`\`${name}\` to be a number from 1 to 1e12`);
  }
  for (const origin of allowedOrigins) {
    if (!/^[a-z][a-z\d+.-]*:\/\/[^/*A-Z\s]+$/.test(origin)) {
      throw mistake(`whole origins in \`allowedOrigins\`, such as "https://www.example.com", not "${origin}"`);
    }
  }
  for (const [name, definition] of Object.entries(tools)) declareTool(name, definition);

  return {
    ...options,
    models,
    tools,
    maxSteps,
    basePath: basePath.replace(/\/$/, ""),
    allowedOrigins,
    approvalTimeout,
    instanceTimeout,
    storageTimeout,
    limits,
  };
}

function mistake(need: string): CopilotError {
  return new CopilotError("invalid_usage", `createRuntime needs ${need}.`);
}
