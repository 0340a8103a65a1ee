import { CopilotError, type ErrorCode } from "#core/errors";

const MB = 1_000_000;

const CAUSES = {
  empty: () => "It is empty.",
  unreadable: () => "It is a folder, or it could not be opened.",
  offline: () => "The connection is down. Check it and attach the file again.",
  tooMany: (limit: number) => `A message can hold ${limit} files.`,
  tooLarge: (limit: number) => `It is too large: such files can be ${limit} MB together in one message.`,
  fileTooLarge: (limit: number) => `It is too large: a file can be ${limit} MB.`,
  unpackedTooLarge: (limit: number) => `It is too large once unpacked: its content is over ${limit} MB.`,
  noRoom: () => "There is no room for this image beside the other files. Send it on its own.",
  damaged: () => "It is damaged. Save it again and attach the new copy.",
  protected: () => "It is protected by a password. Save a copy without one.",
  oldOffice: () => "It is in an older Office format. Save it as .xlsx or .docx.",
  noText: () => "It holds no text.",
  unknownType: () =>
    "This browser cannot read it. Use a PNG, JPEG, WebP or GIF image, a PDF, an .xlsx or .docx file, or text.",
  modelTakesNoPdfs: () => "This model cannot take PDFs.",
  modelTakesNoImages: () => "This model cannot take images.",
};

export type AttachmentCause = keyof typeof CAUSES;

const CODES: Partial<Record<AttachmentCause, ErrorCode>> = {
  offline: "network_error",
  noRoom: "image_too_large",
  modelTakesNoPdfs: "unsupported_attachment",
  modelTakesNoImages: "unsupported_attachment",
};

/** Thrown by the code that reads a file, which need not know its name. */
export class Unusable extends Error {
  readonly reason: AttachmentCause;
  /** A count of files, or megabytes. */
  readonly limit: number;

  constructor(reason: AttachmentCause, limit = 0) {
    super(CAUSES[reason](limit));
    this.reason = reason;
    this.limit = limit;
  }
}

export function megabytes(bytes: number): number {
  return Number((bytes / MB).toPrecision(2));
}

export function tooLarge(bytes: number): Unusable {
  return new Unusable("tooLarge", megabytes(bytes));
}

/** Carries the parts of its message, so that labels can say it in another language. */
export interface AttachmentError extends CopilotError, Pick<Unusable, "reason" | "limit"> {
  fileName: string;
}

export function attachmentError(
  fileName: string,
  { reason, limit, message }: Unusable,
  cause: unknown,
): AttachmentError {
  const error = new CopilotError(CODES[reason] ?? "invalid_attachment", `${fileName} was not attached. ${message}`, {
    cause,
  });
  return Object.assign(error, { fileName, reason, limit });
}

/** For a step whose every failure, but for a refusal, has one cause. */
export function refuseAs(reason: AttachmentCause): (thrown: unknown) => never {
  return (thrown) => {
    throw thrown instanceof Unusable ? thrown : new Unusable(reason);
  };
}
