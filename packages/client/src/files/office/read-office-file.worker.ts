import { answerWith } from "../off-thread.js";
import { readOfficeFile } from "./read-office-file.js";

answerWith(readOfficeFile);
