import { readImageHeader } from "./image-header.js";
import { Refusal } from "./refusal.js";
import type { MockApi, MockImage, MockRequest } from "./request.js";

/** Each defaults to the limit of the service that a request is addressed to. */
export interface MockLimits {
  /** `false` makes a text-only model. */
  images?: boolean;
  /** Decoded bytes of one image. */
  maxImageBytes?: number;
  /** Pixels along an image's longer side. */
  maxImageSide?: number;
  maxImages?: number;
  maxBodyBytes?: number;
  /** The context window. The mock counts four characters as a token, and an image as 1,000 tokens. */
  contextTokens?: number;
}

const MiB = 1024 * 1024;

const serviceLimits = {
  responses: { maxImageBytes: 15 * MiB, maxImages: 1500, maxBodyBytes: 512 * MiB },
  chat: { maxImageBytes: 20 * MiB, maxImages: 1500, maxBodyBytes: 512 * MiB },
  anthropic: { maxImageBytes: 7.5 * MiB, maxImages: 100, maxBodyBytes: 32 * MiB },
  images: { maxImageBytes: 50 * MiB, maxImages: 16, maxBodyBytes: 512 * MiB },
  gemini: { maxImageBytes: 7 * MiB, maxImages: 3600, maxBodyBytes: 20 * MiB },
} satisfies Record<MockApi, MockLimits>;

export function estimateTokens(characters: number): number {
  return Math.ceil(characters / 4);
}

export function inputTokensOf({ texts, images }: Pick<MockRequest, "texts" | "images">): number {
  return estimateTokens(texts.reduce((sum, text) => sum + text.length, 0)) + images.length * 1000;
}

export function checkLimits(request: MockRequest, bodyBytes: number, limits: MockLimits): void {
  const { api, images } = request;
  const service = serviceLimits[api];
  const {
    maxBodyBytes = service.maxBodyBytes,
    maxImages = service.maxImages,
    maxImageBytes = service.maxImageBytes,
    maxImageSide = api === "anthropic" ? (images.length > 20 ? 2000 : 8000) : Infinity,
    contextTokens = Infinity,
  } = limits;

  if (bodyBytes > maxBodyBytes) {
    throw api === "gemini"
      ? new Refusal(`Request payload size exceeds the limit: ${maxBodyBytes} bytes.`)
      : new Refusal(`Request exceeds the maximum size of ${maxBodyBytes} bytes.`, { status: 413 });
  }
  if (limits.images === false && images.length > 0) {
    throw new Refusal(`The model '${request.model}' does not support image input.`);
  }
  if (images.length > maxImages) {
    throw new Refusal(`Too many images in the request: ${images.length} > ${maxImages} maximum.`);
  }
  for (const image of images) checkImage(api, image, maxImageBytes, maxImageSide);
  const tokens = inputTokensOf(request);
  if (tokens > contextTokens) throw overflow(api, tokens, contextTokens);
}

function checkImage(api: MockApi, image: MockImage, maxBytes: number, maxSide: number): void {
  const openai = api === "responses" || api === "chat";
  const refusal = (message: string, code: string): Refusal => new Refusal(message, openai ? { code } : {});
  const header = readImageHeader(image.data);
  if (!header) {
    throw refusal("Could not process image: the data does not represent a valid image.", "invalid_image_format");
  }
  const { mediaType, width, height, bytes } = header;
  if (mediaType !== image.mediaType) {
    throw refusal(
      `Image does not match the provided media type ${image.mediaType}: it appears to be ${mediaType}.`,
      "invalid_image_format",
    );
  }
  if (api === "gemini" && mediaType === "image/gif") throw new Refusal("Unsupported MIME type: image/gif");
  if (bytes > maxBytes) {
    throw refusal(`image exceeds the maximum size: ${bytes} bytes > ${maxBytes} bytes`, "image_too_large");
  }
  if (Math.max(width, height) > maxSide) {
    throw refusal(`At least one of the image dimensions exceed max allowed size: ${maxSide} pixels`, "image_too_large");
  }
  const patches = Math.ceil(width / 32) * Math.ceil(height / 32);
  if (openai && patches > 30_000) {
    throw refusal(`The image requires ${patches} patches, exceeding the limit of 30000.`, "image_too_large");
  }
}

/** Callers recognise an overflow by these words, so each service has its own. */
function overflow(api: MockApi, tokens: number, limit: number): Refusal {
  const code = "context_length_exceeded";
  switch (api) {
    case "responses":
    case "images":
      return new Refusal("Your input exceeds the context window of this model.", { code });
    case "chat":
      return new Refusal(
        `This model's maximum context length is ${limit} tokens. However, your messages resulted in ${tokens} tokens.`,
        { code },
      );
    case "anthropic":
      return new Refusal(`prompt is too long: ${tokens} tokens > ${limit} maximum`);
    case "gemini":
      return new Refusal(`The input token count (${tokens}) exceeds the maximum number of tokens allowed (${limit}).`);
  }
}
