// WebMCP is a draft, and may change or go. So all of it is in this file.

import { useEffect } from "react";
import type { AnyClientTool, Copilot } from "#client/internal";
import { CopilotError, toCopilotError } from "#core/errors";
import type { ModelOutput } from "#core/messages";
import { directCallOf } from "#core/tools/direct-call";
import { declareTool } from "#core/tools/tool";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useLatest } from "../hooks/use-latest.js";

export interface UseWebMcpOptions {
  /** The client tools to offer, by name. */
  tools: readonly string[];
  /** Those to offer although they wait for the person. An agent that works the page can press Approve itself. */
  toolsWithApproval?: readonly string[];
  /** What the chat shows above each of the agent's calls. */
  text?: string;
}

interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): Promise<void>;
}

type Options = Required<UseWebMcpOptions>;

/** Why a tool is not offered, if it is not. */
function objection(name: string, tool: AnyClientTool, { toolsWithApproval }: Options): string | undefined {
  if (tool.chatOnly) return "It is for the chat's own model alone, as are all that read or work the page.";
  const waits = tool.needsApproval || !tool.execute;
  return waits && !toolsWithApproval.includes(name) ? "It waits for the person: see `toolsWithApproval`." : undefined;
}

function plainValue(output: ModelOutput): unknown {
  if (output.type !== "content") return output.type === "json" ? output.value : output.text;
  return output.content.map((part) => ("text" in part ? part.text : "[An image was left out.]")).join("\n");
}

function restored({ store }: Copilot): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => void (store.getState().status === "loading" || resolve(unsubscribe()));
    const unsubscribe = store.subscribe(check);
    check();
  });
}

/** One call, through the chat. It gives what a model would be given, and never the raw result. */
async function run(
  copilot: Copilot,
  name: string,
  args: unknown,
  options: Options,
  signal?: AbortSignal,
): Promise<unknown> {
  await restored(copilot);
  const { status, tickets, threadId } = copilot.store.getState();
  const tool = copilot.tools.get(name);
  if (signal?.aborted || !tool || objection(name, tool, options)) return { error: "The tool did not run." };
  // A new call would cancel one that waits for the person.
  if (status !== "idle" || tickets.length) return { error: "The app's assistant is busy. Try again later." };
  function withdraw(): void {
    const now = copilot.store.getState();
    if (threadId && now.threadId !== threadId) return;
    if (now.tickets[0]) void copilot.deny(now.tickets[0]);
    else copilot.stop();
  }
  signal?.addEventListener("abort", withdraw);
  // Nothing shows beforehand that a tool will ask for consent, which the agent could give itself.
  const stopRefusing = copilot.store.subscribe(({ consents, messages }) => {
    const isThisCall = consents[0] && directCallOf(messages)?.toolName === name;
    if (isThisCall && !options.toolsWithApproval.includes(name)) consents[0]?.answer({ share: false });
  });
  const message = await copilot.runTool(name, args, options).finally(() => {
    stopRefusing();
    signal?.removeEventListener("abort", withdraw);
  });
  if (!message) return { error: "The call has no result. It may have run." };
  return message.error ? { error: message.error.message } : plainValue(message.modelOutput);
}

/** Offers client tools to the browser's own agent, with their validation and approvals. Without WebMCP it does nothing. */
export function useWebMcp({
  tools,
  toolsWithApproval = [],
  text = "The browser's agent asks:",
}: UseWebMcpOptions): void {
  const copilot = useCopilotEngine();
  const latest = useLatest({ tools, toolsWithApproval, text });
  const names = JSON.stringify([tools, toolsWithApproval]);

  useEffect(() => {
    const { modelContext } = document as { modelContext?: ModelContext };
    if (!modelContext) return;
    const offers = new Map<string, { version: string; end: AbortController }>();
    let queue: Promise<unknown> = Promise.resolve();

    async function offer(name: string): Promise<void> {
      const tool = copilot.tools.get(name);
      const refusal = tool && objection(name, tool, latest.current);
      const declared = tool && !refusal ? declareTool(name, tool) : undefined;
      // A tool is registered anew at each render of its component, and the browser need not hear of that.
      const version = JSON.stringify([declared, refusal]);
      if (offers.get(name)?.version === version) return;
      offers.get(name)?.end.abort();
      const end = new AbortController();
      offers.set(name, { version, end });
      if (refusal) throw new CopilotError("invalid_usage", `useWebMcp does not offer "${name}". ${refusal}`);
      if (!declared) return;
      function execute(args: unknown, call?: { signal?: AbortSignal }): Promise<unknown> {
        const next = (): Promise<unknown> => run(copilot, name, args, latest.current, call?.signal);
        queue = queue.then(next, next);
        return queue;
      }
      const { description, parameters: inputSchema } = declared;
      await modelContext?.registerTool({ name, description, inputSchema, execute }, end).catch((thrown) => {
        if (!end.signal.aborted) throw thrown;
      });
    }

    function offerAll(): void {
      for (const name of new Set<string>(JSON.parse(names).flat())) {
        offer(name).catch((thrown) => copilot.reportError(toCopilotError(thrown, "invalid_usage", "useWebMcp: ")));
      }
    }
    offerAll();
    const unsubscribe = copilot.tools.subscribe(offerAll);
    return () => {
      unsubscribe();
      for (const { end } of offers.values()) end.abort();
    };
  }, [copilot, names, latest]);
}
