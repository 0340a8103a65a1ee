import { CopilotError } from "#core/errors";
import { toBase64, toBinary } from "#core/files/base64";
import { readImageHeader } from "#core/files/image";
import type { FilePart, ImagePart } from "#core/messages";
import type { AttachmentReader, FileLimits } from "../connection/settings.js";
import { megabytes, refuseAs, tooLarge, Unusable } from "./attachment-error.js";
import { decodeText } from "./decode-text.js";
import { type DraftFile, encodingDoubt } from "./doubt.js";
import { fits, roomFor, shrink } from "./fit-image.js";
import { giveWay } from "./in-slices.js";
import { offThread } from "./off-thread.js";
import { isPdf } from "./pdf-budget.js";
import type { Intake } from "./runtime-info.js";
import {
  COMPOUND_FILE,
  MAX_SOURCE_BYTES,
  PDF,
  refuseCompoundFile,
  startsLikeImage,
  startsWith,
  ZIP,
} from "./signatures.js";

interface Source {
  file: File;
  bytes: Uint8Array<ArrayBuffer>;
}

interface Reader {
  accepts(source: Source): boolean;
  /** Undefined leaves the file to the readers after this one. */
  read(source: Source, place: Place): Promise<FilePart | undefined>;
}

const MAX_PDF_BYTES = 20_000_000;
const HEAD_BYTES = 1024;
const SLICE_BYTES = 2_000_000;

const OFFICE = {
  inWorker: () => import("./office/read-office-file.worker.js?worker&inline"),
  here: async () => (await import("./office/read-office-file.js")).readOfficeFile,
};
const DECRYPTION = {
  inWorker: () => import("./pdf/decrypt-pdf.worker.js?worker&inline"),
  here: async () => (await import("./pdf/decrypt-pdf.js")).decryptPdf,
};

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

/** The bytes decide what a file is, whatever its name. What none of these takes is read as text. */
const READERS: Reader[] = [
  { accepts: ({ bytes }) => startsWith(bytes, PDF), read: readPdf },
  { accepts: ({ bytes }) => startsWith(bytes, ZIP), read: readOffice },
  { accepts: ({ bytes }) => startsWith(bytes, COMPOUND_FILE), read: ({ bytes }) => refuseCompoundFile(bytes) },
  { accepts: mayBeImage, read: readImage },
];

/** The host's readers are asked first. */
export async function readFile(file: File, place: Place, ofHost: readonly AttachmentReader[] = []): Promise<DraftFile> {
  if (file.size > MAX_SOURCE_BYTES) throw await whyNotRead(file, place, ofHost.length > 0);
  // Before the check for emptiness, since a folder has no size on some systems and fails only here.
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!bytes.length) throw new Unusable("empty");
  const source = { file, bytes };

  for (const reader of [...ofHost.map(asReader), ...READERS]) {
    const part = reader.accepts(source) && (await reader.read(source, place));
    if (part) return part;
  }
  return readText(source, place);
}

/** The limit of its kind, if it is of a kind that a smaller file could be read as. */
async function whyNotRead(file: File, { messageBytes, limits }: Place, hostMayRead: boolean): Promise<Unusable> {
  const bytes = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  if (startsWith(bytes, PDF)) return tooLarge(Math.min(messageBytes, MAX_PDF_BYTES));
  if (hostMayRead || startsWith(bytes, ZIP) || startsLikeImage(bytes) || file.type.startsWith("image/"))
    return new Unusable("fileTooLarge", megabytes(MAX_SOURCE_BYTES));
  return bytes.includes(0) && !file.type.startsWith("text/")
    ? new Unusable("unknownType")
    : tooLarge(limits.totalBytes);
}

/** In slices, between which the page can answer the person. */
async function binaryOf(bytes: Uint8Array): Promise<string> {
  let binary = "";
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    if (at) await giveWay();
    binary += toBinary(bytes.subarray(at, at + SLICE_BYTES));
  }
  return binary;
}

function asReader(reader: AttachmentReader): Reader {
  return { accepts: (source) => reader.accepts(source), read: async (source) => textPart(await reader.read(source)) };
}

/** Every image format has a zero byte in its header. */
function mayBeImage({ bytes }: Source): boolean {
  return bytes.includes(0);
}

async function readOffice({ bytes }: Source, { limits }: Place): Promise<FilePart> {
  return textPart(await offThread(OFFICE, bytes, limits.totalBytes).catch(refuseAs("damaged")));
}

async function readText(source: Source, { limits }: Place): Promise<DraftFile> {
  // No encoding takes more than twice the bytes of UTF-8.
  if (source.bytes.length > 2 * limits.totalBytes) {
    const isText = !mayBeImage(source) || source.file.type.startsWith("text/");
    throw isText ? tooLarge(limits.totalBytes) : new Unusable("unknownType");
  }
  const guesses = await decodeText(source.bytes);
  const doubt = encodingDoubt(source.file, source.bytes, guesses);
  return { ...textPart(guesses[0].text), ...(doubt && { doubt }) };
}

async function readPdf({ bytes }: Source, { capabilities, messageBytes }: Place): Promise<FilePart> {
  if (capabilities?.pdf === false) throw new Unusable("modelTakesNoPdfs");
  const limit = Math.min(messageBytes, MAX_PDF_BYTES);
  if (bytes.length > limit) throw tooLarge(limit);
  let binary = await binaryOf(bytes);
  // Providers refuse a PDF that is cut short or encrypted, and then every later turn that still holds it.
  if (binary.includes(" obj") && !binary.includes("%%EOF")) throw new Unusable("damaged");
  if (/\/Encrypt\s{0,9}(?:\d{1,9} \d{1,5} R|<<)/.test(binary))
    binary = await binaryOf(await offThread(DECRYPTION, bytes).catch(refuseAs("damaged")));
  if (binary.length > SLICE_BYTES) await giveWay();
  return { type: "document", mediaType: "application/pdf", data: btoa(binary) };
}

/** Undefined if the bytes are no image that this browser knows. */
async function readImage(
  { bytes }: Source,
  { capabilities, limits, held, toCome }: Place,
): Promise<ImagePart | undefined> {
  const room = roomFor(
    limits,
    held.filter((file) => !isPdf(file)),
    toCome,
  );
  const binary = startsLikeImage(bytes) ? await binaryOf(bytes) : "";
  const { mediaType } = readImageHeader(binary) ?? {};
  if (mediaType && capabilities?.userImages === false) throw new Unusable("modelTakesNoImages");
  if (mediaType && bytes.length <= room && capabilities?.imageTypes.includes(mediaType) !== false) {
    const image: ImagePart = { type: "image", mediaType, data: btoa(binary) };
    // EXIF says how a photo is turned, which providers ignore, and often where it was taken.
    if (fits(image, limits.imagePixels, room) && !/Exif\0\0|eXIf|EXIF/.test(binary)) return image;
  }
  const drawn = await shrink(new Blob([bytes], { type: mediaType }), limits.imagePixels, room).catch((thrown) => {
    if (thrown instanceof CopilotError) throw new Unusable("noRoom");
    if (startsLikeImage(bytes)) throw new Unusable("damaged");
    return undefined;
  });
  if (drawn && capabilities?.userImages === false) throw new Unusable("modelTakesNoImages");
  return drawn;
}

function textPart(text: string): FilePart {
  if (!text.trim()) throw new Unusable("noText");
  return { type: "document", mediaType: "text/plain", data: toBase64(new TextEncoder().encode(text)) };
}
