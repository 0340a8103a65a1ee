import { toBinary } from "#core/base64";
import { CopilotError, messageOf } from "#core/errors";
import { sizeOf } from "#core/files";
import { newId } from "#core/ids";
import { readImageHeader } from "#core/image";
import type { FilePart, ImagePart } from "#core/messages";
import type { Capabilities } from "#core/projection/capabilities";
import type { RuntimeInfo } from "#core/wire/protocol";
import { request } from "../backend/request.js";
import { type CopilotOptions, type FileLimits, limitsOf } from "../copilot/options.js";
import { fits, roomFor, shrink } from "./fit-image.js";

/** Room for any camera's photo. A larger file is refused before it is read. */
const MAX_SOURCE_BYTES = 50_000_000;
const ACCEPTED = "Use a PNG, JPEG, WebP or GIF image, a PDF, or UTF-8 text.";

/** Gives each file as a part, or why it cannot be one. `held` is what the message holds by then. */
export async function* readAttachments(
  files: File[],
  options: CopilotOptions,
  held: () => readonly FilePart[],
): AsyncGenerator<FilePart | CopilotError> {
  const limits = limitsOf(options);
  const capabilities = await capabilitiesOf(options);
  for (const [index, file] of files.entries()) {
    try {
      if (held().length >= limits.totalFiles) throw new Error(`A message can hold ${limits.totalFiles} files.`);
      const part = await readFile(file, limits, roomFor(limits, held(), files.length - index - 1), capabilities);
      if (sizeOf(part) > roomFor({ ...limits, imageBytes: Infinity }, held(), 0)) throw tooLarge(limits);
      yield { ...part, id: `file_${newId().slice(0, 10)}`, name: file.name };
    } catch (thrown) {
      const code = thrown instanceof CopilotError ? thrown.code : "invalid_attachment";
      yield new CopilotError(code, `${file.name} was not attached. ${messageOf(thrown)}`);
    }
  }
}

/** Undefined for a server that does not say. The Runtime's own check at send time still holds then. */
async function capabilitiesOf(options: CopilotOptions): Promise<Capabilities | undefined> {
  try {
    const info: RuntimeInfo = await (await request(options, "/info", { signal: AbortSignal.timeout(5000) })).json();
    return (info.models.find(({ name }) => name === options.model) ?? info.models[0])?.capabilities;
  } catch {
    return undefined;
  }
}

/** The bytes decide what a file is, whatever its name. */
async function readFile(file: File, limits: FileLimits, room: number, capabilities?: Capabilities): Promise<FilePart> {
  if (!file.size) throw new Error("It is empty.");
  if (file.size > MAX_SOURCE_BYTES) throw tooLarge(limits);
  const bytes = await file.arrayBuffer();
  const binary = toBinary(bytes);

  if (binary.startsWith("%PDF-")) {
    if (capabilities?.pdf === false) throw unsupported("PDFs");
    return { type: "document", mediaType: "application/pdf", data: btoa(binary) };
  }
  // Every image format has a zero byte in its header, and no UTF-8 text has one.
  if (!binary.includes("\0")) {
    checkText(bytes);
    return { type: "document", mediaType: "text/plain", data: btoa(binary) };
  }

  const { mediaType } = readImageHeader(binary) ?? {};
  if (mediaType && capabilities?.userImages === false) throw unsupported("images");
  if (mediaType && file.size <= room && capabilities?.imageTypes.includes(mediaType) !== false) {
    const image: ImagePart = { type: "image", mediaType, data: btoa(binary) };
    // EXIF says how a photo is turned, which providers ignore, and often where it was taken.
    if (fits(image, limits.imagePixels, room) && !/Exif\0\0|eXIf|EXIF/.test(binary)) return image;
  }
  const drawn = await shrink(new Blob([bytes], { type: mediaType }), limits.imagePixels, room).catch((thrown) => {
    throw thrown instanceof CopilotError ? thrown : new Error(`This browser cannot read it. ${ACCEPTED}`);
  });
  if (capabilities?.userImages === false) throw unsupported("images");
  return drawn;
}

function checkText(bytes: ArrayBuffer): void {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`It is not UTF-8 text. ${ACCEPTED}`);
  }
}

function tooLarge({ totalBytes }: FileLimits): Error {
  return new Error(`It is too large: the files of one message can hold ${totalBytes / 1e6} MB together.`);
}

function unsupported(kind: string): CopilotError {
  return new CopilotError("unsupported_attachment", `This model cannot take ${kind}.`);
}
