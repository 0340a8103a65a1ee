import type { Capabilities } from "#core/projection/capabilities";
import { askInfo } from "../connection/request.js";
import type { Settings } from "../connection/settings.js";

/** What the Runtime and the chosen model take. Other servers do not say. */
export interface Intake {
  capabilities?: Capabilities;
  /** The files of one request together, before base64. */
  requestBytes?: number;
}

/** Kept free in a request's body for its text. */
const TEXT_BYTES = 1_000_000;

/** Empty if the server does not answer. The Runtime's own check at send time still holds then. */
export async function readIntake(options: Settings): Promise<Intake> {
  try {
    const { models, bodyBytes } = (await askInfo(options)) ?? {};
    if (!models) return {};
    const { capabilities, limits } = models.find(({ name }) => name === options.model) ?? models[0] ?? {};
    const inBody = bodyBytes && (bodyBytes - Math.min(TEXT_BYTES, bodyBytes / 5)) * 0.75;
    return { capabilities, requestBytes: inBody && Math.min(inBody, limits?.requestBytes ?? Infinity) };
  } catch {
    return {};
  }
}
