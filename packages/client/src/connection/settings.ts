import type { CopilotError, Warning } from "#core/errors";
import type { MessageInput } from "#core/messages";

export interface FileLimits {
  /** An image with a longer side is scaled down before it enters history. */
  imagePixels: number;
  /** So is an image with more bytes. */
  imageBytes: number;
  /** The files of one message or step together, and those of one request: older ones are left out to fit. */
  totalBytes: number;
  /** The files in one request. */
  totalFiles: number;
}

/** Turns one kind of attached file into text for the model. */
export interface AttachmentReader {
  accepts(source: { file: File; bytes: Uint8Array<ArrayBuffer> }): boolean;
  read(source: { file: File; bytes: Uint8Array<ArrayBuffer> }): string | Promise<string>;
}

/** 2.5 MB is 3.3 MB as base64, which leaves room for text under the 4 MB or so that serverless hosts accept. */
export const DEFAULT_LIMITS: FileLimits = {
  imagePixels: 2000,
  imageBytes: 2_000_000,
  totalBytes: 2_500_000,
  totalFiles: 20,
};

/** The options that may change while the engine runs. */
export interface Settings {
  /** The Runtime's `basePath`, or the address of any AG-UI server. */
  runtimeUrl: string;
  /** A function is asked before each request, and once more, with `refresh`, after a 401. */
  headers?: HeadersInit | ((request: { refresh: boolean }) => HeadersInit | Promise<HeadersInit>);
  /** "include" sends cookies to a Runtime on another origin. */
  credentials?: RequestCredentials;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** One of the names that the Runtime lists. */
  model?: string;
  /** What a new chat starts with. */
  initialMessages?: readonly MessageInput[];
  /** Whether the model is told the date, time zone and language, and which page is open. True by default. */
  whenAndWhere?: boolean;
  limits?: Partial<FileLimits>;
  /** Readers for more kinds of attached file. They are asked in order, before the built-in ones. */
  fileReaders?: readonly AttachmentReader[];
  /** Gets every failure of a turn, a client tool or storage. The default logs it. */
  onError?: (error: CopilotError) => void;
  onWarning?: (warning: Warning) => void;
}

export function limitsOf(options: Settings): FileLimits {
  return { ...DEFAULT_LIMITS, ...options.limits };
}
