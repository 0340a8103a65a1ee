import type { AssistInfo } from "#core/wire/assist";
import type { Config } from "../config.js";
import { wrongOption } from "../failures.js";
import type { Route } from "../http/routes.js";
import type { AssistOptions } from "./options.js";
import { transcribe } from "./transcribe.js";
import { writeFollowUps, writeTitle } from "./write-about-reply.js";

export function describeAssist({ transcription, followUps, titles }: AssistOptions): AssistInfo {
  return { transcription: Boolean(transcription), followUps: Boolean(followUps), titles: Boolean(titles) };
}

/** Each calls a model, so the rate limit is told of a run. The client asks once a reply has ended, so none delays it. */
export function assistRoutes(config: Config): Route[] {
  const { transcription, followUps, titles } = config;
  if (transcription && typeof transcription.doGenerate !== "function") {
    throw wrongOption('an AI SDK transcription model as `transcription`, such as openai.transcription("whisper-1")');
  }
  if ([followUps, titles].some((model) => model && typeof model.load !== "function")) {
    throw wrongOption("a model made by openai(), anthropic() or the like as `followUps` and `titles`");
  }
  const route = (path: string, handle: Route["handle"]): Route => ({ method: "POST", path, kind: "run", handle });
  return [
    transcription && route("/transcriptions", (call) => transcribe(transcription, call, config)),
    followUps && route("/follow-ups", (call) => writeFollowUps(followUps, call, config)),
    titles && route("/titles", (call) => writeTitle(titles, call, config)),
  ].filter((offered) => typeof offered === "object");
}
