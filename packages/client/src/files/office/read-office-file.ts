import { openArchive } from "./archive.js";
import { documentText } from "./document-text.js";
import { textBudget } from "./text-budget.js";
import { workbookText } from "./workbook-text.js";

/** The text of an .xlsx or .docx file. What it cannot hold leaves a marker in square brackets. */
export function readOfficeFile(bytes: Uint8Array, maxTextBytes: number): string {
  const archive = openArchive(bytes);
  return (archive.kind === "workbook" ? workbookText : documentText)(archive, textBudget(maxTextBytes));
}
