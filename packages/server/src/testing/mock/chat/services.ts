import { Refusal } from "../refusal.js";
import type { ChatBody, ChatEntry } from "./schema.js";

/** Services that speak Chat Completions with rules of their own. `llama.cpp` stands for LM Studio, `groq` for Cerebras. */
export type MockService = "gemini" | "groq" | "llama.cpp" | "mistral" | "ollama" | "openrouter";

type AssistantEntry = Extract<ChatEntry, { role: "assistant" }>;

export function checkService(body: ChatBody, service: MockService | undefined, signature: string): void {
  const { messages, model } = body;
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  const calling = stepsIn(turn).filter(({ tool_calls }) => tool_calls);
  switch (service) {
    case undefined:
      if (body.tools.length && /^gpt-(5\.[4-9]|6)/.test(model) && body.reasoning_effort !== "none") {
        throw new Refusal(`Function tools with reasoning_effort cannot be used with ${model} here. Set it to 'none'.`);
      }
      break;
    case "llama.cpp":
    case "ollama":
      if (messages.some(({ content }) => content?.some((part) => "image_url" in part && isWebp(part.image_url.url)))) {
        throw new Refusal("The image could not be decoded.");
      }
      break;
    case "groq":
      if (stepsIn(messages).some((step) => "reasoning_content" in step)) {
        throw new Refusal("An assistant message has the unsupported property 'reasoning_content'.");
      }
      break;
    case "mistral":
      checkMistral(messages);
      break;
    case "gemini": {
      const valid = [signature, "skip_thought_signature_validator"];
      const signatures = calling.map((step) => step.tool_calls?.[0]?.extra_content?.google.thought_signature ?? "");
      if (!signatures.every((each) => valid.includes(each))) throw unsigned();
      break;
    }
    case "openrouter": {
      const signed = calling.every((step) => step.reasoning_details?.some(({ data }) => data === signature));
      if (/gemini-[3-9]/.test(model) && !signed) throw unsigned();
    }
  }
}

function checkMistral(messages: ChatEntry[]): void {
  if (messages.some(({ role }, at) => role === "user" && messages[at - 1]?.role === "tool")) {
    throw new Refusal("Unexpected role 'user' after role 'tool'");
  }
  for (const { id } of stepsIn(messages).flatMap((step) => step.tool_calls ?? [])) {
    if (!/^[A-Za-z0-9]{9}$/.test(id)) {
      throw new Refusal(`Tool call id was ${id} but must be letters and digits, with a length of 9.`);
    }
  }
}

function stepsIn(messages: ChatEntry[]): AssistantEntry[] {
  return messages.filter((entry) => entry.role === "assistant");
}

function isWebp(url: string): boolean {
  return url.startsWith("data:image/webp");
}

function unsigned(): Refusal {
  return new Refusal("A function call of the current turn is missing its thought_signature.");
}
