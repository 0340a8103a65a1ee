import { isObject } from "#core/json";
import { adjustRequests } from "../../providers/adjust-requests.js";
import type { ModelRequest } from "../contract.js";
import type { SdkModel } from "../model.js";

/** The same model, which tells the request's `onSent` of each body that its provider package has posted. */
export function reportingSent(sdk: SdkModel, { onSent, purpose, model }: ModelRequest, stepId: string): SdkModel {
  if (!onSent) return sdk;
  return adjustRequests(sdk, async (options) => {
    const facts = { purpose, stepId, model: { provider: model.provider, id: model.id }, sentAt: Date.now() };
    try {
      const response = await sdk.doStream(options);
      const { body } = response.request ?? {};
      // OpenAI's package adds `stream` to a Responses request as it posts it, and reports the body without.
      const lacksStream = sdk.provider.endsWith(".responses") && isObject(body);
      if (body) onSent({ ...facts, body: lacksStream ? { ...body, stream: true } : body });
      return response;
    } catch (thrown) {
      const { requestBodyValues: body, statusCode = 0 } = Object(thrown);
      if (body) onSent({ ...facts, body, refusedWith: statusCode });
      throw thrown;
    }
  });
}
