import type { Erased } from "#core/tools/tool";
import type { Model } from "../../loop/model.js";

/** An AI SDK transcription model. Typed loosely, so that our declarations need no AI SDK package. */
export interface TranscriptionModel {
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: Erased): PromiseLike<{ text: string }>;
}

export interface AssistOptions {
  /** Turns dictation into text. With it, the composer has a microphone button. */
  transcription?: TranscriptionModel;
  /** A small model that suggests what to ask next, after each reply. */
  followUps?: Model;
  /** A small model that names a chat, after its first reply. */
  titles?: Model;
}
