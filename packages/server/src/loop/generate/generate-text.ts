import { CopilotError, type Warning } from "#core/errors";
import { parseJson } from "#core/json";
import { type AssistantMessage, type ToolCallPart, textOf, toolCallsOf, type Usage } from "#core/messages";
import type { Erased } from "#core/tools/tool";
import type { DeltaEvent, ToolEvent } from "../contract.js";
import { runLoop } from "../run-loop.js";
import { totalUsage } from "../tokens.js";
import type {
  GenerateOptions,
  GenerateResult,
  ResultOf,
  StepResult,
  StreamEvent,
  ToolCall,
  ToolResult,
  ToolSet,
} from "./generation.js";
import { readApprovals } from "./read-approvals.js";
import { readInput } from "./read-input.js";

type ToolResultEvent = Extract<ToolEvent, { type: "tool-result" }>;

/** Asks the model and runs its tool calls until it answers, calls wait for approval, or `maxSteps` is reached. */
export function generateText<Tools extends ToolSet = ToolSet>(
  options: GenerateOptions<Tools>,
): Promise<GenerateResult<ResultOf<Tools>>> {
  return generate(options, () => {});
}

export async function generate<Tools extends ToolSet>(
  options: GenerateOptions<Tools>,
  emit: (event: StreamEvent<Erased>) => void,
): Promise<GenerateResult<Erased>> {
  const messages = readInput(options);
  const steps: StepResult<Erased>[] = [];
  const warnings: Warning[] = [];
  let pendingApprovals: ToolCall[] = [];

  const answered = options.approvals?.length ? await readApprovals(options.approvals, messages, options) : undefined;
  /** The outcomes of approvals form a step without a message. */
  let current: { step?: AssistantMessage; usage: Usage; results: ToolResultEvent[] } | undefined = answered && {
    usage: totalUsage([]),
    results: [],
  };

  const onDelta = ({ type, delta }: DeltaEvent): void => emit({ type, delta });
  for await (const event of runLoop({ ...options, ...answered, messages, stepsTaken: 0, onDelta })) {
    switch (event.type) {
      case "call-end":
        emit({ type: "tool-call", ...toToolCall(event.part) });
        break;
      case "warning":
        warnings.push(event.warning);
        emit(event);
        break;
      case "step-end":
        current = { ...event, results: [] };
        break;
      case "tool-result":
        current?.results.push(event);
        emit({ type: "tool-result", ...toToolResult(event) });
        break;
      case "end":
        pendingApprovals = event.waiting.flatMap(({ ticket, part, args }) =>
          ticket.kind === "approval" ? toToolCall(part, args) : [],
        );
    }
    // A step is reported before the next request can fail.
    if (current && (event.type === "end" || event.type === "before-step")) {
      const step = toStepResult(current.step, current.usage, current.results);
      current = undefined;
      steps.push(step);
      emit({ type: "step-finish", step });
      await options.onStepFinish?.(step);
    }
    if (event.type === "end" && event.reason === "stopped") {
      throw new CopilotError("cancelled", "The call was stopped by its signal.", { cause: options.signal?.reason });
    }
  }

  const { text, finishReason } = steps.at(-1) as StepResult<Erased>;
  return {
    text,
    finishReason,
    usage: totalUsage(steps.map(({ usage }) => usage)),
    steps,
    toolResults: steps.flatMap((step) => step.toolResults),
    pendingApprovals,
    warnings,
    response: { messages: steps.flatMap((step) => step.messages) },
  };
}

/** Without a message, it is the step that holds the answers to approvals. */
function toStepResult(
  step: AssistantMessage | undefined,
  usage: Usage,
  results: ToolResultEvent[],
): StepResult<Erased> {
  const calls = step ? toolCallsOf(step) : [];
  const place = ({ call }: ToolResultEvent): number => call.step.content.indexOf(call.part);
  const ordered = results.toSorted((a, b) => place(a) - place(b));
  return {
    text: step ? textOf(step) : "",
    finishReason: step?.finishReason ?? "tool-calls",
    usage,
    toolCalls: calls.map((part) => toToolCall(part, results.find(({ call }) => call.part === part)?.args)),
    toolResults: ordered.map(toToolResult),
    messages: [...(step ? [step] : []), ...ordered.map(({ outcome }) => outcome.message)],
  };
}

function toToolCall({ toolCallId, toolName, arguments: json }: ToolCallPart, validated?: unknown): ToolCall {
  return { toolCallId, toolName, args: validated ?? parseJson(json) ?? json };
}

function toToolResult({ call, args, outcome }: ToolResultEvent): ToolResult<Erased> {
  const { error } = outcome.message;
  return { ...toToolCall(call.part, args), ...("raw" in outcome && { result: outcome.raw }), ...(error && { error }) };
}
