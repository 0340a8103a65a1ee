import { megabytes, refuseAs, Unusable } from "../attachment-error.js";
import { decodeText } from "../decode-text.js";
import { offThread } from "../off-thread.js";
import { COMPOUND_FILE, MAX_SOURCE_BYTES, refuseCompoundFile, startsWith, ZIP } from "../signatures.js";
import type { Table, Wanted } from "./find-table.js";

const FINDER = {
  inWorker: () => import("./find-table.worker.js?worker&inline"),
  here: async () => (await import("./find-table.js")).findTable,
};

/**
 * The rows of a CSV file or a workbook, under their headings. A column of `needs` is found whatever its case and
 * spacing, and is named as in `needs`. Throws an error whose message says what is wrong with the file.
 */
export async function readTable(file: File, wanted: Wanted): Promise<Table> {
  try {
    if (file.size > MAX_SOURCE_BYTES) throw new Unusable("fileTooLarge", megabytes(MAX_SOURCE_BYTES));
    const bytes = new Uint8Array(await file.arrayBuffer().catch(refuseAs("unreadable")));
    if (!bytes.length) throw new Unusable("empty");
    if (startsWith(bytes, COMPOUND_FILE)) refuseCompoundFile(bytes);
    return await offThread(FINDER, startsWith(bytes, ZIP) ? bytes : (await decodeText(bytes))[0].text, wanted);
  } catch (cause) {
    const { reason, message } = cause as Unusable;
    const why = reason === "unknownType" ? "It is not a CSV or .xlsx file." : message;
    throw new Error(`The rows of ${file.name} cannot be used. ${why}`, { cause });
  }
}
