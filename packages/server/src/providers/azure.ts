import type { Model } from "../loop/model.js";
import { connectionOf, environmentVariable, missingPackage } from "./create-model.js";
import { openaiModel } from "./openai-apis.js";
import type { OpenAIOptions } from "./openai-options.js";

export interface AzureOptions extends OpenAIOptions {
  /** Default `AZURE_RESOURCE_NAME`. Not needed with `baseURL`. */
  resourceName?: string;
  apiVersion?: string;
  /** Use the older addresses, which hold the deployment's name. */
  useDeploymentBasedUrls?: boolean;
  /** Gives a Microsoft Entra token for each request, in place of a key. */
  tokenProvider?: () => Promise<string>;
}

/** An Azure OpenAI deployment, through `@ai-sdk/azure`. The key defaults to `AZURE_API_KEY`. */
export function azure(deployment: string, options: AzureOptions = {}): Model {
  const { resourceName, apiVersion, useDeploymentBasedUrls, tokenProvider } = options;
  const settings = { ...connectionOf(options), resourceName, apiVersion, useDeploymentBasedUrls, tokenProvider };
  const endpoint = options.baseURL ?? resourceName ?? environmentVariable("AZURE_RESOURCE_NAME");
  const connect = async () => (await importPackage()).createAzure(settings);
  // Azure takes PDFs on Responses only.
  const capabilities = { pdf: options.api !== "chat", ...options.capabilities };
  return openaiModel(deployment, { name: "azure", endpoint, connect }, { ...options, capabilities });
}

async function importPackage(): Promise<typeof import("@ai-sdk/azure")> {
  try {
    return await import("@ai-sdk/azure");
  } catch (cause) {
    throw missingPackage("@ai-sdk/azure", cause);
  }
}
