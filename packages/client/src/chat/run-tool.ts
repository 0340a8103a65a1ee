import { CopilotError } from "#core/errors";
import type { ToolMessage } from "#core/messages";
import type { Chat } from "./chat.js";
import type { Engine } from "./engine.js";

export interface RunToolOptions {
  /** What the chat shows as the person's message, such as "Run the weekly import". */
  text: string;
}

/** Asks for a direct call, and gives its result, which may take the person's approval and so another turn. */
export async function runTool(
  engine: Engine,
  { conversation, turn }: Chat,
  toolName: string,
  args: unknown,
  { text }: RunToolOptions,
): Promise<ToolMessage | undefined> {
  if (!engine.tools.get(toolName)) throw new CopilotError("invalid_usage", `No client tool is named "${toolName}".`);
  if (!text?.trim()) throw new CopilotError("invalid_usage", "runTool needs `text`, to tell the person what it runs.");
  while (turn.isBusy() && !conversation.gone) await turn.whenFree();
  if (conversation.gone || !engine.connected) return undefined;

  const asking = turn.ask({ text, files: [] }, { call: { toolName, arguments: JSON.stringify(args ?? {}) } });
  const messageId = conversation.leaf?.id ?? null;
  await asking;
  const [step] = conversation.tree.replies(messageId);
  if (!step) return undefined;
  const result = (): ToolMessage | undefined => conversation.tree.results(step.id)[0];

  // A chat that the person leaves is dropped from memory, and the answer is then given in another copy of it.
  return new Promise((resolve) => {
    const stopListening = engine.onEvent((event) => {
      if (event.type === "call" && event.call.stepId === step.id && "result" in event) finish(event.result);
    });
    function finish(message: ToolMessage | undefined): void {
      stopListening();
      resolve(message);
    }
    void conversation.when(() => result() !== undefined).then(() => finish(result()));
  });
}
