import { answerWith } from "../off-thread.js";
import { findTable } from "./find-table.js";

answerWith(findTable);
