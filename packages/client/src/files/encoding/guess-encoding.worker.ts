import { answerWith } from "../off-thread.js";
import { guessEncoding } from "./guess-encoding.js";

answerWith(guessEncoding);
