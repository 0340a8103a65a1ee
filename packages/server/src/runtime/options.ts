import type { CopilotError, Warning } from "#core/errors";
import type { Message, Timing, Usage } from "#core/messages";
import type { ActionListener } from "#core/wire/action-record";
import type { ToolSet } from "../loop/generate/generation.js";
import type { Model } from "../loop/model.js";
import type { PrepareStep } from "../loop/prepare-step.js";
import type { StorageAdapter } from "../storage/adapter.js";
import type { AssistOptions } from "./assist/options.js";
import type { RuntimeRoute } from "./runtime-route.js";
import type { Telemetry } from "./telemetry.js";

export interface Caller {
  userId: string;
  /** Its body is the Runtime's to read. */
  request: Request;
}

export interface RunIdentity {
  userId: string;
  threadId: string;
  runId: string;
}

export interface RunReport extends RunIdentity {
  /** The model's name in `models`. */
  model: string;
  /** `waiting`: for a client tool or an approval. */
  outcome: "done" | "waiting" | "stopped" | "failed";
  /** Summed over the run's requests, those for summaries included. */
  usage: Usage;
  /** From the start of the run. Without any output, `firstOutputMs` is `totalMs`. Absent for titles and follow-ups. */
  timing?: Timing;
  /** The steps and results that the run made. */
  messages: Message[];
}

export interface RuntimeLimits {
  bodyBytes: number;
  /** How deep a request's JSON may nest. */
  depth: number;
  /** The JSON values in a request, with those within calls' arguments and results. */
  values: number;
  /** In a request, and in a saved thread since its last summary. */
  messages: number;
  /** The client tools in a request. */
  tools: number;
  /** The calls in one response of the model. Further ones do not run. */
  calls: number;
  /** One user's runs at once, on one instance. */
  runs: number;
  /** One user's saved chats with their files, where the storage can tell. */
  storedBytes: number;
}

export interface RuntimeOptions extends AssistOptions {
  model?: Model;
  /** In place of `model`: those that a client may choose, by name. The first is the default. */
  models?: Readonly<Record<string, Model>>;
  system?: string | ((caller: Caller) => string | Promise<string>);
  /** Whether a short guide to the page tools that are on offer goes before `system`. True by default. */
  pageGuide?: boolean;
  /** A function is asked for each run, and for each message that a client saves on the server. */
  tools?: ToolSet | ((caller: Caller) => ToolSet | Promise<ToolSet>);
  /** Asked before each request for a reply. What it returns holds for that request only. */
  prepareStep?: PrepareStep<RunIdentity>;
  /** An OpenTelemetry tracer, which gets a span for each run, model request and server tool call. */
  telemetry?: Telemetry;
  /** Whether this user's devtools may show their own requests to the provider, with the system prompt. By default nobody's may. */
  devtools?: (caller: Caller) => boolean | Promise<boolean>;
  /** Gives the user's id, or null for a 401. */
  authenticate: (request: Request) => string | null | undefined | Promise<string | null | undefined>;
  /** The model's responses to one user message, counted across requests. Default 30. */
  maxSteps?: number;
  /** Default "/api/copilot". */
  basePath?: string;
  /** Keeps the chats of clients that ask for that, and the approvals of all. */
  storage?: StorageAdapter;
  /** Other origins whose pages may call the Runtime, such as "https://www.example.com". */
  allowedOrigins?: readonly string[];
  /** More routes, which a feature brings. */
  routes?: readonly RuntimeRoute[];
  limits?: Partial<RuntimeLimits>;
  /** Asked before every request but Stop. Returning `{ retryAfter }`, in seconds, refuses it with a 429. */
  rateLimit?: (caller: Caller & { kind: "run" | "read" | "write" }) => RateLimitVerdict | Promise<RateLimitVerdict>;
  /** How long an approval can be answered, in milliseconds. Default 24 hours. */
  approvalTimeout?: number;
  /** A reply whose instance has been silent for this many milliseconds counts as interrupted. Default 15,000. */
  instanceTimeout?: number;
  /** How long one call of `storage` may take, in milliseconds. Default 10,000. */
  storageTimeout?: number;
  /** For serverless hosts: keeps the instance alive for a reply that outlives its request. */
  waitUntil?: (work: Promise<void>) => void;
  /** Gets a record of each step that was tried in a page, as the browser reports it. If it throws, the record comes again. */
  onAction?: ActionListener;
  /** Called once for each run, however it ended. */
  onFinish?: (report: RunReport) => unknown;
  /** Gets failures of runs, server tools, storage and hooks, with their causes. The default logs them. */
  onError?: (error: CopilotError, where: Partial<RunIdentity>) => unknown;
  onWarning?: (warning: Warning, where: RunIdentity) => unknown;
}

type RateLimitVerdict = { retryAfter: number } | null | undefined;
