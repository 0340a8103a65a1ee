import { CopilotError } from "#core/errors";
import type { Model, SdkModel } from "../loop/model.js";
import { createModel, type ModelOptions } from "./create-model.js";
import { withMistralRules } from "./mistral.js";
import { transports } from "./transports.js";

export interface WrapOptions extends ModelOptions {
  /** Models with the same value get each other's reasoning data. By default only the same model gets it. */
  provider?: string;
}

/** Any AI SDK language model. It gets no images in tool results until `capabilities.toolImages` says that it can. */
export function wrapModel(sdk: SdkModel, options: WrapOptions = {}): Model {
  if (!["v3", "v4"].includes(sdk?.specificationVersion) || typeof sdk.doStream !== "function") {
    throw new CopilotError(
      "invalid_usage",
      'wrapModel() takes an AI SDK language model whose specificationVersion is "v3" or "v4". Upgrade its package.',
    );
  }
  const { modelId: id } = sdk;
  const origin = options.provider ? { name: options.provider } : { name: sdk.provider, endpoint: id };
  const load = async (): Promise<SdkModel> => withMistralRules(sdk, sdk.provider);
  return createModel({ id, transport: transports.wrapped, ...origin, load }, options);
}
