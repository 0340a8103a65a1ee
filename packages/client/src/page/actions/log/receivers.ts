// Who is given the records: the app's `onAction`, and the Runtime's.
import { CopilotError, toCopilotError } from "#core/errors";
import type { ActionRecord } from "#core/wire/action-record";
import type { RuntimeInfo } from "#core/wire/protocol";
import type { ForeignRefusal } from "../../../connection/request.js";
import type { Copilot } from "../../../copilot/api.js";
import type { PageActionOptions } from "../plan.js";

/** Rejects if it should be given these again. */
export type Receiver = (records: ActionRecord[]) => Promise<void>;
export type Receivers = Record<"app" | "runtime", Receiver>;

export type Listening = Pick<PageActionOptions, "onAction">;

const TIMEOUT_MS = 30_000;

export function receiversOf(copilot: Pick<Copilot, "request" | "reportError">, options: Listening): Receivers {
  let isWanted: boolean | undefined;
  const ask = (path: string, json?: unknown): Promise<Response> =>
    copilot.request(path, { json, signal: AbortSignal.timeout(TIMEOUT_MS) });

  /** Records hold the page's words, so they go only to a server that asks for them. */
  async function takesActions(): Promise<boolean> {
    try {
      const info: Partial<RuntimeInfo> | null = await (await ask("/info")).json();
      return info?.takesActions === true;
    } catch (thrown) {
      const isOtherServer = thrown instanceof SyntaxError || [404, 405].includes((thrown as ForeignRefusal).status);
      if (isOtherServer) return false;
      throw thrown;
    }
  }

  async function toRuntime(records: ActionRecord[]): Promise<void> {
    isWanted ??= await takesActions();
    if (!isWanted) return;
    try {
      await ask("/actions", { records });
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

  return { app: toApp, runtime: toRuntime };
}
