import { defined } from "#core/fields";
import type { ToolSet } from "../loop/generate/generation.js";
import type { Model } from "../loop/model.js";
import { checkTool } from "../loop/tools/sdk-tools.js";
import { wrongOption } from "./failures.js";
import type { Caller, RuntimeLimits, RuntimeOptions } from "./options.js";

/** The body limit leaves room for one image of 20 MiB, as base64. */
const DEFAULT_LIMITS: RuntimeLimits = {
  bodyBytes: 32 * 1024 * 1024,
  depth: 128,
  values: 500_000,
  messages: 10_000,
  tools: 128,
  calls: 128,
  runs: 20,
  storedBytes: 5_000_000_000,
};

const DEFAULTS = {
  tools: {},
  // Room for work in the page, where each look and each plan is a step.
  maxSteps: 30,
  basePath: "/api/copilot",
  allowedOrigins: [],
  approvalTimeout: 24 * 3600_000,
  instanceTimeout: 15_000,
  storageTimeout: 10_000,
};

type Defaulted = Required<Pick<RuntimeOptions, keyof typeof DEFAULTS>>;

export interface Config extends Omit<RuntimeOptions, keyof Defaulted | "model" | "models" | "limits">, Defaulted {
  models: Map<string, Model>;
  limits: RuntimeLimits;
}

/** The configuration for one caller. */
export interface CallerConfig extends Config {
  tools: ToolSet;
}

export async function configFor(config: Config, caller: Caller): Promise<CallerConfig> {
  const tools = typeof config.tools === "function" ? await config.tools(caller) : config.tools;
  if (typeof tools !== "object" || !tools) throw wrongOption("a `tools` function that returns an object of tools");
  return { ...config, tools };
}

/** Fills in the defaults, and throws on a mistake now instead of on the first request. */
export function configure(options: RuntimeOptions): Config {
  const given: RuntimeOptions & Defaulted = { ...DEFAULTS, ...defined(options) };
  const { model, tools, maxSteps, basePath, approvalTimeout, instanceTimeout, storageTimeout, telemetry } = given;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const models = new Map(model ? [[model.id, model]] : Object.entries(options.models ?? {}));

  if (typeof options.authenticate !== "function") {
    throw wrongOption(
      "`authenticate`: a function from the request to the user's id, or to null if nobody is signed in",
    );
  }
  if (!models.size || (model && options.models)) throw wrongOption("either `model` or `models`");
  if ([...models.values()].some((each) => typeof each?.load !== "function")) {
    throw wrongOption("models made by openai(), anthropic() and the like. Pass an AI SDK model through wrapModel()");
  }
  if (options.storage && typeof options.storage.swapState !== "function") {
    throw wrongOption("a StorageAdapter as `storage`, such as postgresStorage(pool)");
  }
  if (!basePath.startsWith("/")) throw wrongOption('a `basePath` that starts with "/"');
  const numbers = { maxSteps, approvalTimeout, instanceTimeout, storageTimeout, ...limits };
  for (const [name, value] of Object.entries(numbers)) {
    if (!(value >= 1 && value <= 1e12)) throw wrongOption(`\`${name}\` to be a number from 1 to 1e12`);
  }
  for (const origin of given.allowedOrigins) {
    if (!/^[a-z][a-z\d+.-]*:\/\/[^/*A-Z\s]+$/.test(origin)) {
      throw wrongOption(`whole origins in \`allowedOrigins\`, such as "https://www.example.com", not "${origin}"`);
    }
  }
  for (const { path } of given.routes ?? []) {
    if (!/^(\/[\w-]+)+$/.test(path)) throw wrongOption(`paths such as "/a/b" in \`routes\`, not "${path}"`);
  }
  if (typeof tools !== "function") for (const [name, definition] of Object.entries(tools)) checkTool(name, definition);
  if (options.prepareStep && typeof options.prepareStep !== "function")
    throw wrongOption("a function as `prepareStep`");
  if (telemetry && typeof (Object(telemetry).tracer ?? telemetry).startActiveSpan !== "function") {
    throw wrongOption('an OpenTelemetry tracer as `telemetry`, such as trace.getTracer("copilot")');
  }

  return { ...given, models, limits, basePath: basePath.replace(/\/$/, "") };
}
