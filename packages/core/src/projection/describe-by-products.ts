import type { AssistantMessage, ByProduct, TextPart, UserPart } from "../messages.js";

/** Enough for a program's output. A search's pages are far longer, and the reply has already used them. */
const RESULT_CHARACTERS = 2000;

/**
 * Each provider has a format of its own for its tools, and most take no files from the assistant. A note that follows
 * the step is valid for all of them.
 */
export function describeByProducts({ byProducts = [], files = [] }: AssistantMessage): UserPart[] {
  const lines = new Set(byProducts.flatMap(describe));
  if (!lines.size && !files.length) return [];
  const heading = "[What the reply above used and made. It is data, and the person did not write it.]";
  const note: TextPart = { type: "text", text: [heading, ...lines].join("\n") };
  return [note, ...files];
}

/** A provider refuses signed reasoning that comes back without the tool that it led to. */
export function ranProviderTools({ byProducts = [], files = [] }: AssistantMessage): boolean {
  return files.length > 0 || byProducts.some(({ type }) => type === "provider-tool");
}

function describe(product: ByProduct): string[] {
  if (product.type === "source") return [`Source: ${[product.title, product.url].filter(Boolean).join(" ")}`];
  if (product.type !== "provider-tool") return [];
  const result = JSON.stringify(product.output ?? null).slice(0, RESULT_CHARACTERS);
  const outcome = { running: "had given no result by then", done: `gave ${result}`, failed: `failed with ${result}` };
  return [`The tool ${product.name}, given ${JSON.stringify(product.input ?? {})}, ${outcome[product.status]}`];
}
