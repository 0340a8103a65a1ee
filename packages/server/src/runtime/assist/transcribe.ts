import * as z from "zod/mini";
import { untilAborted } from "#core/abort";
import { fromBase64 } from "#core/files/base64";
import { MAX_RECORDING_BYTES } from "#core/wire/assist";
import { ProviderError } from "../../loop/failures/provider-error.js";
import { readProviderFailure } from "../../loop/failures/read-failure.js";
import type { Config } from "../config.js";
import { parseAs, readJson } from "../http/read-json.js";
import type { Caller } from "../options.js";
import type { TranscriptionModel } from "./options.js";

const TIMEOUT_MS = 60_000;

const recordingSchema = z.object({
  audio: z.base64().check(z.minLength(4)),
  /** Without codecs: provider packages make the file's extension from it. */
  mediaType: z.enum(["audio/webm", "audio/ogg", "audio/mp4", "audio/mpeg", "audio/wav"]),
});

/** The audio goes to the model and nowhere else. */
export async function transcribe(
  model: TranscriptionModel,
  { request }: Caller,
  { limits }: Config,
): Promise<Response> {
  const bodyBytes = Math.min(limits.bodyBytes, Math.ceil(MAX_RECORDING_BYTES / 0.75) + 1000);
  const { audio, mediaType } = parseAs(recordingSchema, await readJson(request, { ...limits, bodyBytes }));
  const abortSignal = AbortSignal.any([request.signal, AbortSignal.timeout(TIMEOUT_MS)]);
  try {
    const ask = async (): Promise<{ text: string }> =>
      model.doGenerate({ audio: fromBase64(audio), mediaType, providerOptions: {}, abortSignal });
    const { text } = await untilAborted(ask, abortSignal);
    return Response.json({ text: text.trim() });
  } catch (thrown) {
    // The person cancelled, which is no failure to report.
    if (request.signal.aborted) return new Response(null, { status: 204 });
    // What was thrown holds the request, and so the audio.
    const verdict = { code: "provider_error", message: "The recording could not be turned into text." } as const;
    throw new ProviderError(verdict, readProviderFailure(thrown), { provider: model.provider, id: model.modelId });
  }
}
