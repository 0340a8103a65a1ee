import { CopilotError } from "#core/errors";
import type { Verdict } from "./classify-failure.js";
import type { Failure, FailureDetail } from "./read-failure.js";

/** For the developer, and safe to log. */
export interface ProviderErrorDetail extends FailureDetail {
  provider: string;
  model: string;
}

/** A failed model request. `code` and `message` are fit for a browser; the rest stays on the server. */
export class ProviderError extends CopilotError {
  readonly detail: ProviderErrorDetail;
  readonly #said: string | undefined;

  constructor({ code, message, unexplained }: Verdict, failure: Failure, model: { provider: string; id: string }) {
    super(code, message, { unexplained, retryAfter: failure.retryAfter && Math.ceil(failure.retryAfter / 1000) });
    const { status, providerCode, param, requestId, hint, said } = failure;
    const known = Object.entries({ status, providerCode, param, requestId, hint }).filter(([, value]) => value);
    this.detail = { provider: model.provider, model: model.id, ...Object.fromEntries(known) };
    this.#said = said || undefined;
  }

  /** The provider's own words. They can quote the prompt or the key, so logging and JSON leave them out. */
  get providerMessage(): string | undefined {
    return this.#said;
  }
}
