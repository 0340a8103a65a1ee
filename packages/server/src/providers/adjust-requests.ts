import type { LanguageModelV4CallOptions } from "@ai-sdk/provider";
import { messageOf } from "#core/errors";
import type { SdkModel } from "../loop/model.js";

/** The same model, with a provider's own rules applied to each request. */
export function adjustRequests(
  sdk: SdkModel,
  doStream: (request: LanguageModelV4CallOptions) => ReturnType<SdkModel["doStream"]>,
): SdkModel {
  const { specificationVersion, provider, modelId } = sdk;
  return { specificationVersion, provider, modelId, doStream };
}

/** An alias or a deployment's name can hide which model it is. Then a refusal shows that a rule applies, from then on. */
export function learnRule(
  sdk: SdkModel,
  rule: { applies: boolean; refusal: RegExp; apply(request: LanguageModelV4CallOptions): LanguageModelV4CallOptions },
): SdkModel {
  let { applies } = rule;
  return adjustRequests(sdk, async (request) => {
    if (applies) return sdk.doStream(rule.apply(request));
    try {
      return await sdk.doStream(request);
    } catch (thrown) {
      if (!rule.refusal.test(messageOf(thrown))) throw thrown;
      applies = true;
      return sdk.doStream(rule.apply(request));
    }
  });
}
