import type { ImageModelV4Result } from "@ai-sdk/provider";
import { untilAborted } from "#core/abort";
import { CopilotError, type Warning } from "#core/errors";
import { fromBase64 } from "#core/files/base64";
import { checkImage, type ImageData } from "#core/files/image";
import type { ImageMediaType, ProviderMetadata } from "#core/messages";
import type { Erased } from "#core/tools/tool";
import { classifyFailure } from "../failures/classify-failure.js";
import { ProviderError } from "../failures/provider-error.js";
import { readProviderFailure } from "../failures/read-failure.js";
import { waitToRetry } from "../failures/retry.js";
import { toWarning } from "../request/stream-step.js";

/** An AI SDK image model of generation 3 or 4. */
interface SdkImageModel {
  readonly specificationVersion: "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: Erased): PromiseLike<unknown>;
}

export interface GenerateImageOptions {
  model: SdkImageModel;
  prompt: string;
  /** Pictures to edit: bytes, base64, a data URL, or an image of an earlier result. */
  images?: readonly (ImageData | { data: ImageData })[];
  size?: `${number}x${number}`;
  aspectRatio?: `${number}:${number}`;
  providerOptions?: ProviderMetadata;
  /** Further attempts at a request that the provider was too busy for. Default 2. */
  maxRetries?: number;
  signal?: AbortSignal;
}

export interface GenerateImageResult {
  /** In base64. Each can be a part of a tool's output or of a prompt as it is. */
  images: { type: "image"; data: string; mediaType: ImageMediaType }[];
  warnings: Warning[];
}

/** Creates a picture, or edits the given ones. */
export async function generateImage(options: GenerateImageOptions): Promise<GenerateImageResult> {
  const { model, prompt, images = [], size, aspectRatio, providerOptions = {} } = options;
  if (!["v3", "v4"].includes(model?.specificationVersion) || !model.doGenerate || "doStream" in model) {
    throw new CopilotError("invalid_usage", '`model` must be an AI SDK image model, such as openai.image("…").');
  }
  if (typeof prompt !== "string" || !prompt.trim()) throw new CopilotError("invalid_usage", "`prompt` is empty.");
  if (!Array.isArray(images)) throw new CopilotError("invalid_usage", "`images` must be an array.");
  const files = images.map((image) => {
    const { data, mediaType } = checkImage(image?.data ?? image);
    return { type: "file", mediaType, data: fromBase64(data) };
  });

  const request = { prompt, n: 1, size, aspectRatio, providerOptions, files: files.length ? files : undefined };
  const result = await askForImages(request, options);
  if (!result.images.length) {
    throw new CopilotError("provider_error", "The model made no image. Its filter may have refused the prompt.");
  }
  return {
    images: result.images.map((data) => ({ type: "image", ...checkImage(data) })),
    warnings: result.warnings.map(toWarning),
  };
}

async function askForImages(request: { files?: unknown }, options: GenerateImageOptions): Promise<ImageModelV4Result> {
  const { model, maxRetries = 2, signal = new AbortController().signal } = options;
  for (let retries = 0; ; retries++) {
    try {
      const ask = async (): Promise<unknown> => model.doGenerate({ ...request, abortSignal: signal });
      return (await untilAborted(ask, signal)) as ImageModelV4Result;
    } catch (thrown) {
      if (signal.aborted) {
        throw new CopilotError("cancelled", "The call was stopped by its signal.", { cause: signal.reason });
      }
      const failure = readProviderFailure(thrown);
      const verdict = classifyFailure(failure, { started: false, hasFiles: Boolean(request.files) });
      if (verdict.retry === "again" && retries < maxRetries && (await waitToRetry(failure, retries, signal))) continue;
      throw new ProviderError(verdict, failure, { provider: model.provider, id: model.modelId });
    }
  }
}
