import type { LanguageModelV4Message } from "@ai-sdk/provider";
import type { SdkModel } from "../loop/model.js";
import { learnRule } from "./adjust-requests.js";
import { shortHash } from "./create-model.js";

const MISTRAL = /(mis|mix|minis|magis|codes|devs|pix|vox)tral/i;
const ITS_REFUSALS = /^(Unexpected role 'user' after role 'tool'|Tool call id was .* length of 9)/;
const ITS_IDS = /^[A-Za-z0-9]{9}$/;

/**
 * Mistral's models, wherever they are served, take only call ids of nine letters and digits, and no user message right
 * after a tool's result.
 */
export function withMistralRules(sdk: SdkModel, service: string): SdkModel {
  return learnRule(sdk, {
    applies: MISTRAL.test(`${sdk.modelId} ${service}`),
    refusal: ITS_REFUSALS,
    apply: (request) => ({ ...request, prompt: forMistral(request.prompt) }),
  });
}

function forMistral(prompt: LanguageModelV4Message[]): LanguageModelV4Message[] {
  const bridge: LanguageModelV4Message = {
    role: "assistant",
    content: [{ type: "text", text: "[Results received.]" }],
  };
  return prompt.flatMap((message, at) => {
    if (message.role === "system") return message;
    if (message.role === "user") return prompt[at - 1]?.role === "tool" ? [bridge, message] : message;
    const content = message.content.map((part) =>
      "toolCallId" in part ? { ...part, toolCallId: shortId(part.toolCallId) } : part,
    );
    return { ...message, content } as LanguageModelV4Message;
  });
}

/** The same for every request, which keeps the prompt's start cached. */
function shortId(id: string): string {
  return ITS_IDS.test(id) ? id : (shortHash(id) + shortHash(`${id}.`)).padEnd(9, "0").slice(0, 9);
}
