// The Runtime's routes beside the chat itself: dictation, follow-ups and titles.

/** Which of them a Runtime offers. Part of what `/info` answers. */
export interface AssistInfo {
  transcription?: boolean;
  followUps?: boolean;
  titles?: boolean;
}

export const MAX_RECORDING_SECONDS = 120;

/** A browser that ignores the bit rate asked of it records two minutes in about 2 MB. */
export const MAX_RECORDING_BYTES = 3_000_000;

/** How much of a question and of its reply a follow-up or title is written from. */
export const EXCERPT_CHARS = 2000;

export interface Exchange {
  threadId: string;
  question: string;
  reply: string;
}
