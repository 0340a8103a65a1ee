import { codeFailure } from "../connection/code-failure.js";

type Code = typeof import("./turn-code.js");

let loading: Promise<Code> | undefined;

/** The code that runs a turn is not needed to show a page or a saved chat, so it comes a moment later. */
export function loadTurnCode(): Promise<Code> {
  loading ??= import("./turn-code.js").catch((thrown) => {
    loading = undefined;
    return codeFailure(thrown);
  });
  return loading;
}
