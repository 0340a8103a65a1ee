import { shortHash } from "../../providers/create-model.js";
import { inputTokensOf } from "./limits.js";
import { type MockRequest, withContents } from "./request.js";

/** The services cache nothing shorter. */
const FEWEST_TOKENS = 1024;
const MOST_ENTRIES = 10_000;

/**
 * Gives the tokens of the longest start of a request, in whole messages, that an earlier request left in the cache.
 * With `marks`, only a start that ends at a mark is left there, and only one that a mark covers is read.
 */
export function createPromptCache(): (request: MockRequest, marks?: number[]) => number {
  const starts = new Set<string>();
  return (request, marks) => {
    if (inputTokensOf(request) < FEWEST_TOKENS) return 0;
    if (starts.size > MOST_ENTRIES) starts.clear();
    const { model, system, body, messages } = request;
    const reach = marks ? Math.max(-1, ...marks) : messages.length;
    let hash = "";
    let cached: number | undefined;
    for (const [covered, piece] of [[model, body.tools, system], ...messages].slice(0, reach + 1).entries()) {
      hash = shortHash(hash + JSON.stringify(piece));
      if (starts.has(hash)) cached = covered;
      if (!marks || marks.includes(covered)) starts.add(hash);
    }
    if (cached === undefined) return 0;
    const tokens = inputTokensOf(withContents({ ...request, messages: messages.slice(0, cached) }));
    return tokens < FEWEST_TOKENS ? 0 : tokens;
  };
}
