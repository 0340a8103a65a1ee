import { CopilotError } from "#core/errors";
import type { Message, MessageInput } from "#core/messages";
import type { ToolDeclaration } from "#core/tools/tool";
import { readInput } from "./generate/read-input.js";
import type { Model } from "./model.js";

/** The next request, as it would be made. */
export interface NextStep {
  /** The model's responses so far to the latest user message. */
  stepNumber: number;
  /** A copy. Those that a summary covers are one user message. */
  messages: Message[];
  model: Model;
  system: string | undefined;
  /** The names of the server and client tools on offer. */
  tools: string[];
}

export interface StepChanges {
  messages?: readonly MessageInput[];
  model?: Model;
  system?: string;
  /** Some of the names given. A call to any other tool does not run. */
  tools?: readonly string[];
}

export type PrepareStep<More = unknown> = (
  step: NextStep & More,
) => StepChanges | undefined | Promise<StepChanges | undefined>;

interface StepSetup {
  messages: Message[];
  model: Model;
  system?: string;
  declarations: ToolDeclaration[];
}

export async function setUpStep(
  run: StepSetup & { prepareStep?: PrepareStep },
  messages: Message[],
): Promise<StepSetup> {
  const names = run.declarations.map(({ name }) => name);
  const changes = await run.prepareStep?.({
    stepNumber: stepsInTurn(messages),
    messages: structuredClone(messages),
    model: run.model,
    system: run.system,
    tools: [...names],
  });
  const { model = run.model, system = run.system, tools = names } = changes ?? {};
  if (typeof model?.load !== "function") throw mistake("a model made by openai(), anthropic() or the like as `model`");
  if (!Array.isArray(tools) || !tools.every((name) => names.includes(name))) {
    throw mistake("a list of names that it was given as `tools`");
  }
  return {
    messages: changes?.messages ? readInput({ messages: changes.messages }) : messages,
    model,
    system,
    declarations: run.declarations.filter(({ name }) => tools.includes(name)),
  };
}

export function stepsInTurn(messages: readonly Message[]): number {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  return turn.filter(({ role }) => role === "assistant").length;
}

function mistake(need: string): CopilotError {
  return new CopilotError("invalid_usage", `prepareStep must return ${need}.`);
}
