// Who is given the records: the app's `onAction`, and the Runtime's.
import { CopilotError, toCopilotError } from "#core/errors";
import type { ActionRecord } from "#core/wire/action-record";
import type { Copilot } from "../../../copilot/api.js";
import type { PageActionOptions } from "../plan.js";

/** Rejects if it should be given these again. */
type Receiver = (records: ActionRecord[]) => Promise<void>;
export type ReceiverName = "app" | "runtime";

export interface Receivers extends Record<ReceiverName, Receiver> {
  /** Those who want a new record, or have yet to say. */
  listeners(): ReceiverName[];
}

export type Listening = Pick<PageActionOptions, "onAction">;

const TIMEOUT_MS = 30_000;

export function receiversOf(
  copilot: Pick<Copilot, "request" | "runtimeInfo" | "reportError">,
  options: Listening,
): Receivers {
  let isWanted: boolean | undefined;

  async function toRuntime(records: ActionRecord[]): Promise<void> {
    // Records hold the page's words, so they go only to a server that asks for them.
    isWanted ??= (await copilot.runtimeInfo()).takesActions === true;
    if (!isWanted) return;
    try {
      await copilot.request("/actions", { json: { records }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    } catch (thrown) {
      if (!(thrown instanceof CopilotError) || !/^invalid_request$|_too_large$/.test(thrown.code)) throw thrown;
      // The same body would get the same answer, and must not hold up the others.
      if (records.length > 1) for (const record of records) await toRuntime([record]);
      else copilot.reportError(toCopilotError(thrown, thrown.code, "The Runtime refused the record of a step: "));
    }
  }

  async function toApp(records: ActionRecord[]): Promise<void> {
    const { onAction } = options;
    if (!onAction) throw new Error("This page has no `onAction` yet.");
    try {
      for (const record of records) await onAction(record);
    } catch (thrown) {
      copilot.reportError(toCopilotError(thrown, "invalid_usage", "onAction threw, and will be called again: "));
      throw thrown;
    }
  }

  const mayWant = (name: ReceiverName): boolean => (name === "app" ? Boolean(options.onAction) : isWanted !== false);
  return { app: toApp, runtime: toRuntime, listeners: () => (["app", "runtime"] as const).filter(mayWant) };
}
