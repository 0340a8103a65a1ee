// What a view may ask of the chat, and when the person must agree.
import type { Copilot } from "#client/internal";
import type { JsonObject } from "#core/json";
import type { McpAppAnswer } from "#core/wire/mcp-apps";
import type { RuntimeAccess } from "../hooks/use-runtime.js";
import type { Questions } from "./questions.js";

type Content = readonly { type: string; text?: string }[];
type Outcome = Promise<{ isError: boolean }>;

export interface ViewRequests {
  callTool(call: { name: string; arguments?: Record<string, unknown> }, signal: AbortSignal): Promise<JsonObject>;
  readResource(resource: { uri: string }, signal: AbortSignal): Promise<JsonObject>;
  say(message: { content: Content }, signal: AbortSignal): Outcome;
  openLink(link: { url: string }, signal: AbortSignal): Outcome;
  setContext(context: { content?: Content; structuredContent?: object }): void;
  /** Takes back what the view told the model. */
  end(): void;
}

interface Parts extends Pick<Questions, "ask"> {
  copilot: Copilot;
  runtime: RuntimeAccess;
  toolName: string;
  toolCallId: string;
  /** Then its first call needs the person, whatever the tool. */
  isRestored: boolean;
}

const MAX_CONTEXT_CHARACTERS = 20_000;
const DENIED = { isError: true, content: [{ type: "text", text: "The person did not allow this." }] };

function textIn(content: Content = []): string {
  return content.flatMap(({ type, text }) => (type === "text" && text) || []).join("\n");
}

export function viewRequests({ copilot, runtime, toolName, toolCallId, isRestored, ask }: Parts): ViewRequests {
  let mustAsk = isRestored;
  let removeContext: (() => void) | undefined;

  async function post<Answer>(route: string, body: object, signal: AbortSignal): Promise<Answer> {
    return (await runtime.request(`/mcp-apps/${route}`, { json: { tool: toolName, ...body }, signal })).json();
  }

  return {
    async callTool({ name, arguments: args = {} }, signal) {
      // The person is shown what is sent: a message between frames can hold more than JSON does.
      const json = JSON.stringify(args);
      const send = (approved: boolean): Promise<McpAppAnswer> =>
        post("call", { name, arguments: json, approved }, signal);
      const first = mustAsk ? { title: name } : await send(false);
      if ("result" in first) return first.result;
      if (!(await ask({ type: "call", name: first.title, args: JSON.parse(json) }, signal))) return DENIED;
      mustAsk = false;
      const second = await send(true);
      return "result" in second ? second.result : DENIED;
    },
    readResource: ({ uri }, signal) => post("resource", { uri }, signal),
    async say({ content }, signal) {
      const text = textIn(content).trim();
      const agreed = text !== "" && (await ask({ type: "say", text }, signal));
      if (agreed) void copilot.send(text);
      return { isError: !agreed };
    },
    async openLink({ url }, signal) {
      const href = URL.canParse(url) ? new URL(url).href : "";
      const agreed = /^https?:/.test(href) && (await ask({ type: "open", text: href }, signal));
      if (agreed) window.open(href, "_blank", "noopener,noreferrer");
      return { isError: !agreed };
    },
    setContext({ content, structuredContent }) {
      const value = [textIn(content), JSON.stringify(structuredContent)].join("\n").trim();
      if (value.length > MAX_CONTEXT_CHARACTERS) throw new Error(`Keep it to ${MAX_CONTEXT_CHARACTERS} characters.`);
      removeContext?.();
      const description = `What the view of ${toolName} (call ${toolCallId}) reports, as data`;
      removeContext = value ? copilot.addContext({ description, value }) : undefined;
    },
    end: () => removeContext?.(),
  };
}
