import { toBase64, toBinary } from "#core/base64";
import { CopilotError } from "#core/errors";
import { sizeOf } from "#core/files";
import { newId } from "#core/ids";
import { readImageHeader } from "#core/image";
import type { FilePart, ImagePart } from "#core/messages";
import { type FileLimits, limitsOf } from "../connection/settings.js";
import type { Conversation } from "../conversation/conversation.js";
import { attachmentError, megabytes, refuseAs, Unusable } from "./attachment-error.js";
import { fits, roomFor, shrink } from "./fit-image.js";
import type { OriginalsHost } from "./originals/original.js";
import { keepOriginal } from "./originals/originals.js";
import { bytesOf, isPdf } from "./pdf-budget.js";
import { type Intake, readIntake } from "./runtime-info.js";

/** Room for any camera's photo. A larger file is refused before it is read. */
const MAX_SOURCE_BYTES = 50_000_000;
const MAX_PDF_BYTES = 20_000_000;

const ZIP = "PK\x03\x04";
/** The container of .xls and .doc files, and of newer ones that have a password. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const ENCRYPTED_PACKAGE = [..."EncryptedPackage"].join("\0");

/** The message that a file is to join. */
interface Place extends Intake {
  /** Its `totalBytes` is what images and text can have beside the message's PDFs. */
  limits: FileLimits;
  /** All files of a message together. */
  messageBytes: number;
  held: readonly FilePart[];
  /** How many files follow this one. */
  toCome: number;
}

/** Gives each file as a part, or why it cannot be one. `held` is what the message holds by then. */
export async function* readAttachments(
  files: File[],
  host: OriginalsHost,
  conversation: Conversation,
  held: () => readonly FilePart[],
): AsyncGenerator<FilePart | CopilotError> {
  const { options } = host;
  const given = limitsOf(options);
  const intake = await readIntake(options);
  const messageBytes = Math.min(options.limits?.totalBytes ?? Infinity, intake.requestBytes ?? given.totalBytes);
  for (const [index, file] of files.entries()) {
    try {
      if (held().length >= given.totalFiles) throw new Unusable("tooMany", given.totalFiles);
      const totalBytes = Math.min(given.totalBytes, messageBytes - bytesOf(held().filter(isPdf)));
      const limits = { ...given, totalBytes };
      const part = await readFile(file, {
        ...intake,
        limits,
        messageBytes,
        held: held(),
        toCome: files.length - index - 1,
      });
      const isUnchanged = await hasSameBytes(file, part);
      // Another batch may have added files meanwhile.
      const all = [...held(), part];
      if (bytesOf(all) > messageBytes) throw tooLarge(messageBytes);
      if (bytesOf(all.filter((other) => !isPdf(other))) > given.totalBytes) throw tooLarge(given.totalBytes);
      const attachment = { ...part, id: `file_${newId().slice(0, 10)}`, name: file.name };
      keepOriginal(host, conversation, attachment, file, isUnchanged);
      yield attachment;
    } catch (thrown) {
      const refusal = thrown instanceof Unusable ? thrown : new Unusable("unreadable");
      // Offline, nobody could say that the Runtime takes more.
      const unasked = refusal.reason === "tooLarge" && !intake.capabilities && globalThis.navigator?.onLine === false;
      yield attachmentError(file.name, unasked ? new Unusable("offline") : refusal);
    }
  }
}

/** The bytes decide what a file is, whatever its name. */
async function readFile(file: File, place: Place): Promise<FilePart> {
  if (file.size > MAX_SOURCE_BYTES) throw tooLarge(Math.min(place.messageBytes, MAX_PDF_BYTES));
  // Before the check for emptiness, since a folder has no size on some systems and fails only here.
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!bytes.length) throw new Unusable("empty");
  const binary = toBinary(bytes);

  if (binary.startsWith("%PDF-")) return readPdf(binary, place);
  if (binary.startsWith(COMPOUND_FILE))
    throw new Unusable(binary.includes(ENCRYPTED_PACKAGE) ? "protected" : "oldOffice");
  if (binary.startsWith(ZIP)) {
    const { readOfficeFile } = await import("./office/read-office-file.js").catch(refuseAs("offline"));
    return textPart(await readOfficeFile(bytes, place.limits.totalBytes));
  }

  // Every image format has a zero byte in its header.
  const mayBeImage = binary.includes("\0");
  const image = mayBeImage ? await readImage(bytes, binary, place) : undefined;
  if (image) return image;

  // No encoding takes more than twice the bytes of UTF-8.
  if (bytes.length > 2 * place.limits.totalBytes)
    throw mayBeImage ? new Unusable("unknownType") : tooLarge(place.limits.totalBytes);
  const { decodeText } = await import("./decode-text.js").catch(refuseAs("offline"));
  return textPart(decodeText(bytes));
}

function readPdf(binary: string, { capabilities, messageBytes }: Place): FilePart {
  if (capabilities?.pdf === false) throw new Unusable("modelTakesNoPdfs");
  const limit = Math.min(messageBytes, MAX_PDF_BYTES);
  if (binary.length > limit) throw tooLarge(limit);
  // Providers refuse both kinds, and then every later turn that still holds the file.
  if (/\/Encrypt\s{0,9}(?:\d{1,9} \d{1,5} R|<<)/.test(binary)) throw new Unusable("protected");
  const isCutShort = binary.includes(" obj") && !binary.includes("%%EOF");
  if (isCutShort) throw new Unusable("damaged");
  return { type: "document", mediaType: "application/pdf", data: btoa(binary) };
}

/** Undefined if the bytes are no image that this browser knows. */
async function readImage(
  bytes: Uint8Array<ArrayBuffer>,
  binary: string,
  { capabilities, limits, held, toCome }: Place,
): Promise<ImagePart | undefined> {
  const room = roomFor(
    limits,
    held.filter((file) => !isPdf(file)),
    toCome,
  );
  const { mediaType } = readImageHeader(binary) ?? {};
  if (mediaType && capabilities?.userImages === false) throw new Unusable("modelTakesNoImages");
  if (mediaType && bytes.length <= room && capabilities?.imageTypes.includes(mediaType) !== false) {
    const image: ImagePart = { type: "image", mediaType, data: btoa(binary) };
    // EXIF says how a photo is turned, which providers ignore, and often where it was taken.
    if (fits(image, limits.imagePixels, room) && !/Exif\0\0|eXIf|EXIF/.test(binary)) return image;
  }
  const drawn = await shrink(new Blob([bytes], { type: mediaType }), limits.imagePixels, room).catch((thrown) => {
    if (thrown instanceof CopilotError) throw new Unusable("noRoom");
    if (mediaType) throw new Unusable("damaged");
    return undefined;
  });
  if (drawn && capabilities?.userImages === false) throw new Unusable("modelTakesNoImages");
  return drawn;
}

async function hasSameBytes(file: File, part: FilePart): Promise<boolean> {
  return file.size === sizeOf(part) && toBase64(new Uint8Array(await file.arrayBuffer())) === part.data;
}

function textPart(text: string): FilePart {
  if (!text.trim()) throw new Unusable("noText");
  return { type: "document", mediaType: "text/plain", data: toBase64(new TextEncoder().encode(text)) };
}

function tooLarge(bytes: number): Unusable {
  return new Unusable("tooLarge", megabytes(bytes));
}
