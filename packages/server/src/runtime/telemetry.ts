// OpenTelemetry spans by the GenAI semantic conventions. The host brings the tracer, so we depend on no package.
import type { CopilotError } from "#core/errors";
import {
  type AssistantMessage,
  callKey,
  type Message,
  type ToolMessage,
  toolCallsOf,
  type Usage,
} from "#core/messages";
import { pairSteps } from "#core/tools/calls";
import type { Call } from "#core/tools/results";
import type { Erased } from "#core/tools/tool";
import type { LoopEvent, LoopOptions, ModelRequest } from "../loop/contract.js";
import { serverTool } from "../loop/tools/server-calls.js";

type Attributes = Record<string, string | number | boolean | string[] | undefined>;

interface Span {
  setAttributes(attributes: Attributes): unknown;
  setStatus(status: { code: number }): unknown;
  end(time?: number): void;
}

/** What `trace.getTracer()` of `@opentelemetry/api` gives. */
export interface Tracer {
  startSpan(name: string, options?: Erased, context?: Erased): Span;
  startActiveSpan(name: string, options: Erased, work: (span: Erased) => Erased): Erased;
}

export type Telemetry = Tracer | { tracer: Tracer; recordContent?: boolean };

export interface RunTrace {
  record(event: LoopEvent): void;
  end(report: { usage: Usage; outcome: string }, failure: CopilotError | undefined): void;
}

const INTERNAL = 0;
const CLIENT = 2;
const ERROR = 2;
/** Where `@opentelemetry/api` keeps a context's span, in every version. */
const SPAN_KEY = Symbol.for("OpenTelemetry Context Key SPAN");

const PROVIDER_NAMES: Record<string, string> = { azure: "azure.ai.openai", google: "gcp.gemini" };
const NEVER_RAN = /^(denied|unknown_tool|invalid_arguments)$/;
const FINISH_REASONS: Record<string, string> = { "tool-calls": "tool_call", refusal: "content_filter" };

/** Does a run's work within its span, so that the spans of the host's own instrumentation fall under it. */
export function traceRun(
  { telemetry, ...server }: { telemetry?: Telemetry } & Pick<LoopOptions, "tools">,
  { threadId, runId, model }: { threadId: string; runId: string; model: ModelRequest["model"] },
  work: (trace?: RunTrace) => Promise<void>,
): Promise<void> {
  if (!telemetry) return work();
  const { tracer, recordContent } = "tracer" in telemetry ? telemetry : { tracer: telemetry, recordContent: false };
  const shared = { "gen_ai.conversation.id": threadId };
  const attributes = {
    ...shared,
    "gen_ai.operation.name": "invoke_agent",
    ...modelAttributes(model),
    "sightline.run.id": runId,
  };
  const content = (value: () => unknown): string | undefined => (recordContent ? JSON.stringify(value()) : undefined);

  return tracer.startActiveSpan("invoke_agent", { kind: INTERNAL, attributes }, (run: Span) => {
    const parent = contextOf(new Map([[SPAN_KEY, run]]));
    const tools = new Map<string, Span>();
    let chat: Span | undefined;
    const began = Date.now();
    let hasAsked = false;

    function startChat({ purpose, model, settings, system, messages }: ModelRequest): Span {
      const attributes = {
        ...shared,
        ...modelAttributes(model),
        "gen_ai.operation.name": "chat",
        "gen_ai.request.max_tokens": settings.maxOutputTokens,
        "gen_ai.request.temperature": settings.temperature,
        "gen_ai.request.top_p": settings.topP,
        "gen_ai.system_instructions": system && content(() => [{ type: "text", content: system }]),
        "gen_ai.input.messages": content(() => messages.map(describeMessage).filter(({ parts }) => parts.length)),
        "sightline.request.purpose": purpose,
      };
      return tracer.startSpan(`chat ${model.id}`, { kind: CLIENT, attributes }, parent);
    }

    function chatResult(step: AssistantMessage): Attributes {
      const { usage } = step;
      const finishReason = step.finishReason && (FINISH_REASONS[step.finishReason] ?? step.finishReason);
      return {
        ...(usage && usageAttributes(usage)),
        "gen_ai.response.finish_reasons": finishReason && [finishReason],
        "gen_ai.output.messages": content(() => [{ ...describeMessage(step), finish_reason: finishReason ?? "error" }]),
      };
    }

    function startTool({ part }: Call, side: "server" | "client", startTime?: number): Span {
      const attributes = {
        ...shared,
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.type": "function",
        "gen_ai.tool.name": part.toolName,
        "gen_ai.tool.call.id": part.toolCallId,
        "gen_ai.tool.call.arguments": recordContent ? part.arguments : undefined,
        "sightline.tool.side": side,
      };
      return tracer.startSpan(`execute_tool ${part.toolName}`, { kind: INTERNAL, attributes, startTime }, parent);
    }

    function endTool(span: Span | undefined, result: ToolMessage, time?: number): void {
      endSpan(span, { "gen_ai.tool.call.result": content(() => describeOutput(result)) }, result.error?.code, time);
    }

    /** The browser ran them one after another, between their step and this run. Its clock is trusted only that far. */
    function recordClientCalls({ messages }: ModelRequest): void {
      const last = pairSteps(messages.slice(0, -1)).at(-1);
      if (last?.role !== "step") return;
      const step = last.message;
      let start = Math.min(step.createdAt + (step.timing?.totalMs ?? 0), began);
      for (const part of toolCallsOf(step)) {
        const result = last.results.get(part);
        if (!result) continue;
        const end = Math.min(Math.max(result.createdAt, start), began);
        const isClients = !serverTool(server, part.toolName) && !NEVER_RAN.test(result.error?.code ?? "");
        if (isClients) endTool(startTool({ step, part }, "client", start), result, end);
        start = end;
      }
    }

    function record(event: LoopEvent): void {
      if (event.type === "request-start" && event.request.purpose === "reply" && !hasAsked) {
        hasAsked = true;
        recordClientCalls(event.request);
      }
      if (event.type === "request-start") chat = startChat(event.request);
      if (event.type === "request-end") {
        endSpan(chat, chatResult(event.step), event.error?.code);
        chat = undefined;
      }
      if (event.type === "tool-start") tools.set(keyOf(event.call), startTool(event.call, "server"));
      if (event.type === "tool-result") endTool(tools.get(keyOf(event.call)), event.outcome.message);
    }

    return work({
      record,
      end({ usage, outcome }, failure) {
        // A hook that threw in the middle of a request has left its span open.
        endSpan(chat, {}, failure?.code);
        endSpan(run, { ...usageAttributes(usage), "sightline.run.outcome": outcome }, failure?.code);
      },
    });
  });
}

/** Only an error's code is recorded: its message can quote a tool's data. */
function endSpan(span: Span | undefined, attributes: Attributes, errorCode: string | undefined, time?: number): void {
  span?.setAttributes({ ...attributes, "error.type": errorCode });
  if (errorCode) span?.setStatus({ code: ERROR });
  span?.end(time);
}

function contextOf(values: Map<symbol, unknown>): object {
  return {
    getValue: (key: symbol) => values.get(key),
    setValue: (key: symbol, value: unknown) => contextOf(new Map(values).set(key, value)),
    deleteValue: (key: symbol) => contextOf(new Map(values).set(key, undefined)),
  };
}

function keyOf({ step, part }: Call): string {
  return callKey(step.id, part.toolCallId);
}

function modelAttributes({ provider, id }: ModelRequest["model"]): Attributes {
  const [name = ""] = provider.split(/[.@]/);
  return { "gen_ai.provider.name": PROVIDER_NAMES[name] ?? name, "gen_ai.request.model": id };
}

function usageAttributes(usage: Usage): Attributes {
  return {
    "gen_ai.usage.input_tokens": usage.inputTokens,
    "gen_ai.usage.output_tokens": usage.outputTokens,
    "gen_ai.usage.cache_read.input_tokens": usage.cachedInputTokens,
    "gen_ai.usage.cache_write.input_tokens": usage.cacheWriteTokens,
    "gen_ai.usage.reasoning.output_tokens": usage.reasoningTokens,
    "sightline.usage.estimated": usage.estimated,
  };
}

function describeMessage(message: Message): { role: string; parts: object[] } {
  const { role } = message;
  if (role === "tool") {
    return { role, parts: [{ type: "tool_call_response", id: message.toolCallId, response: describeOutput(message) }] };
  }
  const calls = role === "assistant" ? toolCallsOf(message) : [];
  const parts = [
    ...message.content.flatMap((part) => (part.type === "tool-call" ? [] : describePart(part))),
    ...calls.map((call) => ({
      type: "tool_call",
      id: call.toolCallId,
      name: call.toolName,
      arguments: call.arguments,
    })),
  ];
  return { role, parts };
}

function describeOutput({ modelOutput: output }: ToolMessage): unknown {
  if (output.type === "content") return output.content.map(describePart);
  return output.type === "text" ? output.text : output.value;
}

/** A file's bytes are never recorded. */
function describePart(part: { type: string; text?: string; mediaType?: string }): object {
  return { type: part.type, content: part.text, mime_type: part.mediaType };
}
