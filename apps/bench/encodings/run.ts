// npx tsx apps/bench/encodings/run.ts <the folder of an installed Django>, from the root, after npm --prefix apps/bench ci.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import icu from "chardet";
import languageEncoding from "detect-file-encoding-and-language";
import { chardet } from "jschardet";
import { decodeAs, guessEncoding } from "#client/files/encoding/guess-encoding";
import { corpusOf, type Sample } from "./corpus.js";

const django = process.argv[2];
if (!django)
  throw new Error("Name Django's folder, such as tests/hosts/django/.venv/lib/python3.11/site-packages/django.");

/** The package imports its WebAssembly as a module, which Node 20 cannot. */
async function loadChardetng(): Promise<(bytes: Uint8Array, region?: string) => string> {
  const fileOf = (name: string): Buffer<ArrayBuffer> =>
    readFileSync(createRequire(import.meta.url).resolve(`chardetng-wasm/dist/chardetng_wasm_bg.${name}`));
  const source = String(fileOf("js")).replace(/^import.*/, "let wasm; export const link = (given) => (wasm = given);");
  const glue = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  glue.link((await WebAssembly.instantiate(fileOf("wasm"), { "./chardetng_wasm_bg.js": glue })).instance.exports);
  return (bytes, region) => {
    const detector = glue.EncodingDetector.new();
    detector.feed(bytes, true);
    const encoding = detector.guess(region, true);
    detector.free();
    return encoding;
  };
}

const chardetng = await loadChardetng();
const regionOf = (language: string): string | undefined => new Intl.Locale(language).maximize().region?.toLowerCase();

/** Each names an encoding. They are all decoded alike, so that none loses by its spelling. */
const DETECTORS: Record<string, (sample: Sample) => Promise<string | null> | string | null | undefined> = {
  Sightline: ({ bytes, language }) => guessEncoding(bytes, [language])[0]?.encoding,
  "Sightline, English browser": ({ bytes }) => guessEncoding(bytes, ["en-US"])[0]?.encoding,
  jschardet: ({ bytes }) => chardet.detect(bytes, { maxBytes: bytes.length, excludeEncodings: ["utf-8-sig"] }).encoding,
  chardet: ({ bytes }) => icu.detect(bytes),
  "chardetng, own region": ({ bytes, language }) => chardetng(bytes, regionOf(language)),
  "chardetng, no region": ({ bytes }) => chardetng(bytes),
  "detect-file-encoding-and-language": async ({ bytes }) => (await languageEncoding(Buffer.from(bytes))).encoding,
};

const samples = corpusOf(django);
const isRight = (text: string | undefined, sample: Sample): boolean => text?.replace(/^\ufeff/, "") === sample.text;
const table: Record<string, Record<string, number>> = {};
function count(column: string, sample: Sample, holds: boolean): void {
  for (const group of ["All", sample.group]) {
    table[group] ??= {};
    table[group][column] = (table[group][column] ?? 0) + Number(holds);
  }
}

for (const sample of samples) {
  count("Files", sample, true);
  for (const [name, detect] of Object.entries(DETECTORS))
    count(name, sample, isRight(decodeAs(sample.bytes, (await detect(sample)) ?? ""), sample));
  const guesses = guessEncoding(sample.bytes, [sample.language]);
  count("Shown as doubtful", sample, guesses.length > 1);
  count("Misread with no doubt shown", sample, guesses.length < 2 && !isRight(guesses[0]?.text, sample));
  count("Right reading not offered", sample, !guesses.some(({ text }) => isRight(text, sample)));
}
console.table(table);
