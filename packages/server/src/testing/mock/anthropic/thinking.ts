import type { FormatContext } from "../format.js";
import { Refusal } from "../refusal.js";
import type { AnthropicBody } from "./schema.js";

/**
 * Checks every replayed thinking block, and returns the function that signs the reply's.
 * A signature has two halves: one for the block's text, and one for the system prompt, tools and messages before it.
 */
export async function checkThinking(
  body: AnthropicBody,
  { sign, headers }: FormatContext,
): Promise<(thinking: string) => Promise<string>> {
  const binding = body.thinking?.block_binding;
  if (binding && !headers.get("anthropic-beta")?.includes("thinking-binding-controls")) {
    throw new Refusal("thinking.block_binding: Extra inputs are not permitted");
  }
  const enforced = bindsThinking(body.model) && binding?.prefix_mismatch_behavior !== "drop_block";

  let prefix = await sign(body.system, body.tools);
  for (const [index, { role, content }] of body.messages.entries()) {
    for (const [position, block] of content.entries()) {
      const path = `messages.${index}.content.${position}`;
      if (block.type === "redacted_thinking") throw new Refusal(`${path}: Invalid \`data\` in \`${block.type}\` block`);
      if (block.type !== "thinking") continue;
      const invalid = `${path}: Invalid \`signature\` in \`thinking\` block`;
      const own = await sign("thinking", block.thinking);
      if (!block.signature.startsWith(own)) throw new Refusal(invalid);
      if (enforced && block.signature !== own + prefix) {
        throw new Refusal(`${invalid}. The block is bound to a different conversation.`);
      }
    }
    // Thinking is no part of the prefix: dropping old blocks leaves later ones valid.
    const said = content.filter(({ type }) => type !== "thinking");
    prefix = await sign(prefix, role, said);
  }
  return async (thinking) => (await sign("thinking", thinking)) + prefix;
}

/** Claude 5.1 and later do. An id with no version in it gets the strict rule. */
function bindsThinking(model: string): boolean {
  const [, major, minor = "0"] = /claude\D*(\d+)(?:[-.](\d)(?!\d))?/.exec(model) ?? [];
  return !major || Number(`${major}.${minor}`) >= 5.1;
}
