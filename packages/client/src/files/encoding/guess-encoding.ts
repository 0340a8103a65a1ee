import { chardet } from "jschardet";
import { Unusable } from "../attachment-error.js";
import { decodeAs, type Reading } from "../readings.js";

/** What Windows and Excel save. */
const CANDIDATES =
  "utf-16-le utf-16-be cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp932 cp949 gb18030 big5hkscs mac-roman cp850";

/** Where browsers have another name than the detector. */
const LABELS: Record<string, string> = {
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp874: "windows-874",
  cp932: "shift_jis",
  cp949: "euc-kr",
  big5hkscs: "big5",
  "mac-roman": "macintosh",
};

/** The detector goes by letters, so it knows next to nothing of a file with only signs such as ° and €. */
const NO_EVIDENCE = 0.05;
const COMMONEST = "cp1252";
/** English with a few accents scores the same for MS-DOS, and a lead this small is no reason to refuse it. */
const TIE = 0.005;

/** An encoding that scores within this much of the best may well be the true one. */
const DOUBT = 0.1;
const MAX_READINGS = 5;

/** The ways to read bytes that are not UTF-8, the likeliest first. Several mean that the file is ambiguous. */
export function guessEncoding(bytes: Uint8Array): Reading[] {
  const includeEncodings = CANDIDATES.split(" ");
  const all = chardet.detectAll(bytes, {
    includeEncodings,
    maxBytes: bytes.length,
    compatNames: false,
    ignoreThreshold: true,
  });
  const best = all[0]?.confidence ?? 0;
  const likely = all.flatMap(({ encoding, confidence }) => (encoding && confidence >= best - DOUBT ? encoding : []));
  const lead = best - (all.find(({ encoding }) => encoding === COMMONEST)?.confidence ?? 0);
  const isTie = likely[0] === "cp850" && lead < TIE;
  if ((best < NO_EVIDENCE || isTie) && likely.includes(COMMONEST)) likely.unshift(COMMONEST);
  // No browser decodes Excel's "CSV (MS-DOS)".
  if (likely[0] === "cp850") throw new Unusable("dosText");

  const byText = new Map<string, string>();
  for (const label of likely.map((name) => LABELS[name] ?? name)) {
    if (byText.size === MAX_READINGS) break;
    const text = decodeAs(label, bytes);
    if (text !== undefined && !byText.has(text)) byText.set(text, label);
  }
  const words = [...byText.keys()].map(wordsOutsideAscii);
  return [...byText.values()].map((encoding, at) => {
    const own = words[at] ?? [];
    const others = words.filter((other) => other !== own).map((other) => new Set(other));
    // The words that set it apart from the most other readings come first.
    const sharers = (word: string): number => others.filter((other) => other.has(word)).length;
    const telling = own.toSorted((a, b) => sharers(a) - sharers(b)).slice(0, 3);
    return { encoding, words: telling.map((word) => word.slice(0, 24)).join(" · ") };
  });
}

function wordsOutsideAscii(text: string): string[] {
  return [...new Set(text.split(/[ \t\r\n,;"|]+/).filter((word) => /\P{ASCII}/u.test(word)))];
}
