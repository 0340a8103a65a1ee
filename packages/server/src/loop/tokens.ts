import { filesOf } from "#core/files/file-parts";
import type { AssistantMessage, Message, Usage } from "#core/messages";
import { cuttableTexts } from "#core/projection/in-request";
import type { ModelRequest } from "./contract.js";

const TOKENS_FOR_A_MESSAGE = 4;
/** About one screenshot, or one page of a PDF. The usage that a provider reports corrects this. */
const TOKENS_FOR_A_FILE = 1200;

/** Without a tokenizer: four characters of ASCII are about a token, and so is one of most other scripts. */
export function textTokens(text: string): number {
  let wide = 0;
  if (/[^\0-\x7f]/.test(text)) for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > 0x7ff) wide++;
  return Math.ceil((text.length - wide) / 4) + wide;
}

/** Text files must have been turned into text. */
export function messageTokens(messages: readonly Message[]): number {
  let tokens = 0;
  for (const message of messages) {
    tokens += TOKENS_FOR_A_MESSAGE + filesOf(message).length * TOKENS_FOR_A_FILE;
    for (const text of cuttableTexts(message)) tokens += textTokens(text);
    if (message.role === "assistant") tokens += outputTokens(message);
  }
  return tokens;
}

export function outputTokens({ content }: AssistantMessage): number {
  return content.reduce((sum, part) => sum + textTokens("arguments" in part ? part.arguments : part.text), 0);
}

/** What every request holds besides its messages. */
export function fixedTokens({ system = "", declarations }: ModelRequest): number {
  return textTokens(system) + (declarations.length ? textTokens(JSON.stringify(declarations)) : 0);
}

export function totalUsage(usages: readonly Usage[]): Usage {
  const sum = (field: Exclude<keyof Usage, "estimated">): number =>
    usages.reduce((total, usage) => total + (usage[field] ?? 0), 0);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cachedInputTokens: sum("cachedInputTokens"),
    ...(sum("cacheWriteTokens") > 0 && { cacheWriteTokens: sum("cacheWriteTokens") }),
    reasoningTokens: sum("reasoningTokens"),
    ...(usages.some(({ estimated }) => estimated) && { estimated: true }),
  };
}
