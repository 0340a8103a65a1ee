import type { Capabilities, Limits } from "#core/projection/capabilities";

export interface Transport {
  capabilities: Capabilities;
  limits: Limits;
  /** Its provider package would send an image in a tool result as base64 text. */
  textOnlyResults?: true;
}

const MB = 1_000_000;
const stills = ["image/png", "image/jpeg", "image/webp"] as const;
const withGif = [...stills, "image/gif"] as const;

// Above 20 images in a request, Anthropic refuses any that is over 2000 px.
const requestFiles = 20;
// 5500 px square is just under OpenAI's 30,000 patches of 32 px.
const openaiLimits = { imageBytes: 15 * MB, imagePixels: 5500, requestFiles, requestBytes: 30 * MB };
// For a service that is not known: Bedrock's 5 MB of base64 an image, and Gemini's 20 MB a request.
const modestLimits = { imageBytes: 3.75 * MB, imagePixels: 8000, requestFiles, requestBytes: 12 * MB };

/** Sizes are before base64, which adds a third, and `requestBytes` leaves room for the text. */
export const transports = {
  responses: {
    capabilities: { toolImages: true, userImages: true, imageTypes: withGif, pdf: true },
    limits: openaiLimits,
  },
  chat: {
    capabilities: { toolImages: false, userImages: true, imageTypes: withGif, pdf: true },
    limits: openaiLimits,
    textOnlyResults: true,
  },
  anthropic: {
    capabilities: { toolImages: true, userImages: true, imageTypes: withGif, pdf: true },
    limits: { imageBytes: 7.5 * MB, imagePixels: 8000, requestFiles, requestBytes: 20 * MB },
  },
  gemini: {
    capabilities: { toolImages: false, userImages: true, imageTypes: stills, pdf: true },
    limits: { imageBytes: 7 * MB, imagePixels: Infinity, requestFiles, requestBytes: 12 * MB },
  },
  compatible: {
    // llama.cpp, LM Studio and some versions of Ollama refuse WebP.
    capabilities: { toolImages: false, userImages: true, imageTypes: ["image/png", "image/jpeg"], pdf: false },
    limits: modestLimits,
    textOnlyResults: true,
  },
  wrapped: {
    capabilities: { toolImages: false, userImages: true, imageTypes: stills, pdf: false },
    limits: modestLimits,
  },
} satisfies Record<string, Transport>;
