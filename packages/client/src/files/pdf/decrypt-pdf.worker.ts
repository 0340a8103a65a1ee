import { answerWith } from "../off-thread.js";
import { decryptPdf } from "./decrypt-pdf.js";

answerWith(decryptPdf);
