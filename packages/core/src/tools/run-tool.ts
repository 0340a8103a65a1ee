import { untilAborted } from "../abort.js";
import { CopilotError, type ErrorCode, toCopilotError } from "../errors.js";
import { parseJson } from "../json.js";
import type { ToolCallPart, ToolMessage } from "../messages.js";
import { validateArguments } from "./arguments.js";
import { displayCopy, wholeCopy } from "./display-copy.js";
import { mapToolResult } from "./model-output.js";
import { type Call, errorResult, NOT_STARTED, resultBase, STOPPED } from "./results.js";
import type { AnyTool, ToolContext, ToolSchema } from "./tool.js";

export interface ToolOutcome {
  message: ToolMessage;
  /** What `execute` returned. It stays where the tool ran. */
  raw?: unknown;
  /** For the developer: the error behind `message.error`, with its cause. */
  error?: CopilotError;
  /** What was thrown is no `CopilotError`, so nobody wrote its message to be shown. */
  unexpected?: boolean;
}

/** Validates a call's arguments and asks the tool whether they need approval. Throws what the model should be told. */
export async function checkCall(
  definition: Pick<AnyTool, "parameters" | "needsApproval"> | undefined,
  { toolName, arguments: text }: ToolCallPart,
): Promise<{ args: unknown; needsApproval: boolean }> {
  if (!definition) throw new CopilotError("unknown_tool", `There is no tool named "${toolName}" at the moment.`);
  const input = parseJson(text.trim() || "{}");
  if (input === undefined) throw new CopilotError("invalid_arguments", "The arguments are not valid JSON.");
  const schema: ToolSchema = definition.parameters;
  const checked = await validateArguments(schema, input);
  if (checked.issues) {
    const problems = checked.issues.slice(0, 10).map(({ path = [], message }) => {
      const field = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
      return field ? `${field}: ${message}` : message;
    });
    throw new CopilotError("invalid_arguments", `Fix the arguments and call again. ${problems.join("; ")}`);
  }
  const rule = definition.needsApproval;
  return { args: checked.value, needsApproval: Boolean(typeof rule === "function" ? await rule(checked.value) : rule) };
}

/**
 * Runs a checked call and maps its result. It never rejects, and settles on `giveUp` even if the tool ignores its signal.
 * `keepRaw` says whether the display copy is kept although the model is given other output.
 */
export async function executeCall(
  definition: Pick<AnyTool, "execute" | "toModelOutput" | "toDisplay">,
  call: Call,
  args: unknown,
  context: ToolContext,
  keepRaw: boolean,
  giveUp: AbortSignal = context.signal,
): Promise<ToolOutcome> {
  const { signal } = context;
  if (signal.aborted) return { message: errorResult(call, NOT_STARTED) };
  let raw: unknown;
  try {
    raw = await untilAborted(async () => definition.execute(args, context), giveUp);
  } catch (thrown) {
    return signal.aborted ? { message: errorResult(call, STOPPED) } : failedOutcome(call, thrown);
  }
  try {
    const { mapped, ...output } = mapToolResult(raw, definition.toModelOutput);
    const { toDisplay } = definition;
    const result = toDisplay ? wholeCopy(toDisplay(raw)) : keepRaw || !mapped ? displayCopy(raw) : undefined;
    return { message: { ...resultBase(call), ...output, ...(result !== undefined && { result }) }, raw };
  } catch (thrown) {
    return {
      ...failedOutcome(call, thrown, "invalid_tool_output", "The tool ran, but its result could not be used: "),
      raw,
    };
  }
}

export function failedOutcome(call: Call, thrown: unknown, code: ErrorCode = "tool_failed", prefix = ""): ToolOutcome {
  const error = toCopilotError(thrown, code, prefix);
  return { message: errorResult(call, error), error, unexpected: error !== thrown };
}
