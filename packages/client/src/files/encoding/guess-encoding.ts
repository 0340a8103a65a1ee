// It imports no code of ours, so that the package and the embed can share one copy of these large libraries.
import iconv from "iconv-lite/web";
import { chardet } from "jschardet";

/** What Windows, macOS and Excel save. Given all that it knows, the detector reads `2 × Espresso` as Ukrainian. */
const SAVED_BY_PEOPLE =
  "ascii utf-8 utf-16 utf-16-le utf-16-be cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp932 cp949 gb18030 big5hkscs mac-roman cp850";

// apps/bench/encodings measures these figures. A score is an average over the bytes that the detector weighs.
const WEIGHED_BYTES = 16_384;
/** An encoding whose total is within this much of the best may well be the true one. */
const DOUBT = 2;
/** The detector takes no hint, so what was likely beforehand is added: to each score, and to one encoding's total. */
const PRIOR = { ownLanguage: 0.012, windows1252: 0.5 };
const MAX_READINGS = 5;

/** One way to read a file. */
export interface Guess {
  encoding: string;
  text: string;
  /** Where there are other ways: some of the words that set this one apart. */
  words: string;
}

/**
 * The ways to read the bytes, the likeliest first. Several mean that the file is ambiguous, and none that it is no text.
 * Null for `includeEncodings` allows all that the detector knows.
 */
export function guessEncoding(
  bytes: Uint8Array,
  languages: readonly string[] = [],
  includeEncodings: string[] | null = SAVED_BY_PEOPLE.split(" "),
): Guess[] {
  const weighed = Math.min(bytes.length || 1, WEIGHED_BYTES);
  const isOwn = (language: string | null): boolean => languages.some((tag) => tag.split("-")[0] === language);
  // The detector goes by how a file starts, and would take `BMI,Größe` for a bitmap. Only a byte order mark may come first.
  const sample = new Uint8Array(bytes.length + 2).fill(0x20);
  sample.set(bytes, (bytes[0] ?? 0) < 0x80 ? 2 : 0);
  const ranked = chardet
    .detectAll(sample, { includeEncodings, maxBytes: sample.length, ignoreThreshold: true })
    .map(({ encoding, confidence, language }) => ({
      // It names none for a text with many control characters, such as a coloured log.
      encoding: encoding && iconv.encodingExists(encoding) ? encoding : "utf-8",
      score:
        confidence +
        (isOwn(language) ? PRIOR.ownLanguage : 0) +
        (encoding === "Windows-1252" ? PRIOR.windows1252 / weighed : 0),
    }))
    .sort((a, b) => b.score - a.score);

  const byText = new Map<string, string>();
  for (const { encoding, score } of ranked) {
    if (byText.size === MAX_READINGS || score < (ranked[0]?.score ?? 0) - DOUBT / weighed) break;
    const text = decodeAs(bytes, encoding);
    if (text !== undefined && !byText.has(text)) byText.set(text, encoding);
  }
  const words = byText.size > 1 ? tellingWords([...byText.keys()]) : [];
  return Array.from(byText, ([text, encoding], at) => ({ encoding, text, words: words[at] ?? "" }));
}

/** Undefined if the bytes are no text in that encoding. A byte order mark stays, so UTF-8 is kept byte for byte. */
export function decodeAs(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    // The decoder's "MacRoman" is older than the euro sign, and its "UTF-16" does not look at the mark.
    const text = iconv.decode(bytes, encoding.replace("MacRoman", "macintosh"), {
      defaultEncoding: bytes[0] === 0xfe ? "utf-16be" : "utf-16le",
      fatal: true,
      stripBOM: false,
    });
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** For each text, the three words that the fewest of the others share. */
function tellingWords(texts: string[]): string[] {
  const all = texts.map((text) => new Set(text.split(/[ \t\r\n,;"|]+/).filter((word) => /\P{ASCII}/u.test(word))));
  return all.map((own) =>
    Array.from(own, (word) => ({ word, sharers: all.filter((words) => words.has(word)).length }))
      .sort((a, b) => a.sharers - b.sharers)
      .slice(0, 3)
      // The doubtful sign may come late in a long word.
      .map(({ word }) => word.slice(Math.max(0, word.search(/\P{ASCII}/u) - 12)).slice(0, 24))
      .join(" · "),
  );
}
