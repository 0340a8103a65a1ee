import { PDFDocument } from "@cantoo/pdf-lib";
import { Unusable } from "../attachment-error.js";

/** A PDF that opens freely but limits printing or copying is encrypted with the empty password. */
export async function decryptPdf(bytes: Uint8Array): Promise<Uint8Array> {
  const options = { password: "", updateMetadata: false, parseSpeed: Infinity };
  const pdf = await PDFDocument.load(bytes, options).catch((thrown: Error) => {
    throw new Unusable(/password|encrypt/i.test(thrown.message) ? "protected" : "damaged");
  });
  return pdf.save({ addDefaultPage: false, updateFieldAppearances: false, objectsPerTick: Infinity });
}
