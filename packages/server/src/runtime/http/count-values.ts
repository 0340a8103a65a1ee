import { CopilotError } from "#core/errors";
import type { RuntimeLimits } from "../options.js";

/** Counts the JSON values of one request, in its body and in the JSON texts within it. */
export interface ValueCounter {
  /** Throws once the request is over a limit. */
  count(text: string, depth: number): void;
  /** For a text that need not be parsed. False, and nothing is counted, if the request would be over half its values. */
  countIfRoom(text: string, depth: number): boolean;
}

/** It looks before parsing, which takes fifty times the memory of `[[],[],…]`. */
export function createCounter(limits: RuntimeLimits): ValueCounter {
  let values = 0;

  function addWithin(most: number, text: string, mostLevels: number): boolean {
    let total = values;
    for (let at = 0, depth = 0; at < text.length; at++) {
      const character = text[at];
      if (character === '"') {
        at = endOfString(text, at);
      } else if (character === "]" || character === "}") {
        depth--;
      } else if (character === "," || character === "[" || character === "{") {
        if (character !== "," && ++depth > mostLevels)
          throw tooLarge(`nests deeper than the limit of ${mostLevels} levels`);
        if (++total > most) return false;
      }
    }
    values = total;
    return true;
  }

  const tooLarge = (excess: string): CopilotError =>
    new CopilotError("request_too_large", `The request's JSON ${excess}.`);
  return {
    count(text, mostLevels) {
      if (!addWithin(limits.values, text, mostLevels))
        throw tooLarge(`has more than the limit of ${limits.values} values`);
    },
    countIfRoom: (text, mostLevels) => addWithin(limits.values / 2, text, mostLevels),
  };
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - slashes - 1] === "\\") slashes++;
    if (slashes % 2 === 0) return at;
  }
  return text.length;
}
