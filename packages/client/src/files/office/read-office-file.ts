import { Unzip, UnzipInflate, zipSync } from "fflate";
import { megabytes, refuseAs, Unusable } from "../attachment-error.js";

/** The XML of a file, which its reader holds many times over in memory. A document's reader needs the more. */
const MAX_SHEET_BYTES = 25_000_000;
const MAX_DOCUMENT_BYTES = 10_000_000;

/** Deflate expands at most about a thousand times, so one step cannot overshoot a limit by more than 8 MB. */
const STEP_BYTES = 8192;

/** The text of an .xlsx or .docx file. */
export async function readOfficeFile(bytes: Uint8Array, maxTextBytes: number): Promise<string> {
  const parts = await unpackXml(bytes).catch(refuseAs("damaged"));
  const has = (folder: string): boolean => Object.keys(parts).some((name) => name.startsWith(folder));
  // Packed anew, so that a reader can find nothing but what has been measured.
  const measured = zipSync(parts, { level: 0 });
  if (has("xl/")) {
    const { readWorkbook } = await import("./read-workbook.js").catch(refuseAs("offline"));
    return readWorkbook(measured, maxTextBytes).catch(refuseAs("damaged"));
  }
  if (!has("word/")) throw new Unusable("unknownType");
  const { readDocument } = await import("./read-document.js").catch(refuseAs("offline"));
  return readDocument(measured).catch(refuseAs("damaged"));
}

/** Counts the bytes as they come out, since the sizes that an archive states need not be true. Pictures stay packed. */
async function unpackXml(bytes: Uint8Array): Promise<Record<string, Uint8Array>> {
  const chunksByName = new Map<string, Uint8Array<ArrayBuffer>[]>();
  let limit = MAX_SHEET_BYTES;
  let total = 0;
  let failure: Error | undefined;
  const unzip = new Unzip((entry) => {
    if (!/\.(?:xml|rels)$/i.test(entry.name)) return;
    if (entry.name.startsWith("word/")) limit = MAX_DOCUMENT_BYTES;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    chunksByName.set(entry.name, chunks);
    entry.ondata = (error, chunk) => {
      failure ??= error ?? undefined;
      total += chunk?.length ?? 0;
      chunks.push(chunk as Uint8Array<ArrayBuffer>);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);

  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    unzip.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    if (total > limit) throw new Unusable("unpackedTooLarge", megabytes(limit));
    if (failure) throw failure;
  }
  const parts: Record<string, Uint8Array> = {};
  for (const [name, chunks] of chunksByName) parts[name] = new Uint8Array(await new Blob(chunks).arrayBuffer());
  return parts;
}
