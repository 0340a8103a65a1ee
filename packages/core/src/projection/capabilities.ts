import type { Budget } from "../files/budget.js";
import type { ImageMediaType } from "../messages.js";

/** What a transport can carry. */
export interface Capabilities {
  /** Images inside a tool result. */
  toolImages: boolean;
  /** Images in a user message. */
  userImages: boolean;
  imageTypes: readonly ImageMediaType[];
  pdf: boolean;
}

export interface Limits extends Budget {
  /** One image, before base64. */
  imageBytes: number;
  /** An image's longer side. */
  imagePixels: number;
}

/** The model that a history is projected for. */
export interface Target {
  /** Reasoning and provider metadata are replayed only for steps whose `model.provider` is this. */
  provider: string;
  capabilities: Capabilities;
  limits: Limits;
}
