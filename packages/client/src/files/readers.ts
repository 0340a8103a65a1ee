import { CopilotError } from "#core/errors";
import { toBase64, toBinary } from "#core/files/base64";
import { readImageHeader } from "#core/files/image";
import type { FilePart, ImagePart } from "#core/messages";
import type { AttachmentReader, FileLimits } from "../connection/settings.js";
import { refuseAs, tooLarge, Unusable } from "./attachment-error.js";
import { fits, roomFor, shrink } from "./fit-image.js";
import { isPdf } from "./pdf-budget.js";
import type { Intake } from "./runtime-info.js";

interface Source {
  file: File;
  bytes: Uint8Array<ArrayBuffer>;
  /** The bytes, one to a character. */
  binary: string;
}

interface Reader {
  accepts(source: Source): boolean;
  /** Undefined leaves the file to the readers after this one. */
  read(source: Source, place: Place): FilePart | Promise<FilePart | undefined>;
}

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

/** The bytes decide what a file is, whatever its name. What none of these takes is read as text. */
const READERS: Reader[] = [
  { accepts: ({ binary }) => binary.startsWith("%PDF-"), read: readPdf },
  { accepts: ({ binary }) => binary.startsWith(COMPOUND_FILE), read: refuseCompoundFile },
  { accepts: ({ binary }) => binary.startsWith(ZIP), read: readOffice },
  { accepts: mayBeImage, read: readImage },
];

/** The host's readers are asked first. */
export async function readFile(file: File, place: Place, ofHost: readonly AttachmentReader[] = []): Promise<FilePart> {
  if (file.size > MAX_SOURCE_BYTES) throw tooLarge(Math.min(place.messageBytes, MAX_PDF_BYTES));
  // Before the check for emptiness, since a folder has no size on some systems and fails only here.
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!bytes.length) throw new Unusable("empty");
  const source = { file, bytes, binary: toBinary(bytes) };

  for (const reader of [...ofHost.map(asReader), ...READERS]) {
    const part = reader.accepts(source) && (await reader.read(source, place));
    if (part) return part;
  }
  return readText(source, place);
}

function asReader(reader: AttachmentReader): Reader {
  return { accepts: (source) => reader.accepts(source), read: async (source) => textPart(await reader.read(source)) };
}

/** Every image format has a zero byte in its header. */
function mayBeImage({ binary }: Source): boolean {
  return binary.includes("\0");
}

function refuseCompoundFile({ binary }: Source): never {
  throw new Unusable(binary.includes(ENCRYPTED_PACKAGE) ? "protected" : "oldOffice");
}

async function readOffice({ bytes }: Source, { limits }: Place): Promise<FilePart> {
  const { readOfficeFile } = await import("./office/read-office-file.js").catch(refuseAs("offline"));
  return textPart(await readOfficeFile(bytes, limits.totalBytes));
}

async function readText(source: Source, { limits }: Place): Promise<FilePart> {
  // No encoding takes more than twice the bytes of UTF-8.
  if (source.bytes.length > 2 * limits.totalBytes)
    throw mayBeImage(source) ? new Unusable("unknownType") : tooLarge(limits.totalBytes);
  const { decodeText } = await import("./decode-text.js").catch(refuseAs("offline"));
  return textPart(decodeText(source.bytes));
}

function readPdf({ binary }: Source, { capabilities, messageBytes }: Place): FilePart {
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
  { bytes, binary }: Source,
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

function textPart(text: string): FilePart {
  if (!text.trim()) throw new Unusable("noText");
  return { type: "document", mediaType: "text/plain", data: toBase64(new TextEncoder().encode(text)) };
}
