// Text files as people save them, made from the translations in Django's catalogues.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";

export interface Sample {
  group: string;
  /** The browser language of a person who writes such a file. */
  language: string;
  text: string;
  bytes: Uint8Array;
}

/** What Windows and Excel save for each language. */
const CODE_PAGES: Record<string, string> = {
  cp1252: "de fr es pt_BR it nl sv da fi",
  cp1250: "pl cs hu sk hr",
  cp1251: "ru uk bg",
  cp1253: "el",
  cp1254: "tr",
  cp1255: "he",
  cp1256: "ar",
  cp1257: "lt lv et",
  cp874: "th",
  cp932: "ja",
  cp949: "ko",
  gbk: "zh_Hans",
  big5: "zh_Hant",
};
const WESTERN = CODE_PAGES.cp1252?.split(" ") ?? [];
const ROWS = { short: [1, 2, 3, 5], long: [30, 300] };
const FILES_PER_LENGTH = 3;

/** What English text has outside ASCII. */
const SIGNS = [
  ...["196°C", "2 × Espresso", "200 µm", "1\u00a0234,50\u00a0€", "“Best” seller", "It’s £12.50", "€4.50", "£12.00"],
  ...["½ pint", "12 m²", "±0.5", "9–5", "Acme®", "© Acme", "§ 12", "¥300", "Wait…", "Café", "José", "Müller"],
];

function translationsOf(django: string, language: string): string[] {
  return readdirSync(django, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(`/${language}/LC_MESSAGES/django.po`))
    .sort()
    .flatMap((path) => [...readFileSync(join(django, path), "utf8").matchAll(/^msgstr "([^"\\%{<]{3,80})"$/gm)])
    .map(([, text = ""]) => text);
}

export function corpusOf(django: string): Sample[] {
  const samples: Sample[] = [];
  let seed = 22;
  const pick = (from: string[]): string => {
    seed = (seed * 48_271) % 2_147_483_647;
    return from[seed % from.length] ?? "";
  };
  const add = (group: string, language: string, text: string, encoding: string, addBOM = false): void =>
    void samples.push({ group, language, text, bytes: iconv.encode(text, encoding, { addBOM }) });

  /** CSV files of each length, each with at least one letter outside ASCII. */
  function* filesOf(all: string[], encoding: string): Generator<[length: string, text: string]> {
    const phrases = all.filter((text) => iconv.decode(iconv.encode(text, encoding), encoding) === text);
    const accented = phrases.filter((text) => /\P{ASCII}/u.test(text));
    for (const [length, counts] of Object.entries(ROWS))
      for (const count of counts.flatMap((rows) => Array<number>(FILES_PER_LENGTH).fill(rows))) {
        const rows = Array.from(
          { length: count },
          (_, at) => `${at + 1};${pick(at ? phrases : accented)};${at * 7}.50`,
        );
        yield [length, `id;item;price\r\n${rows.join("\r\n")}\r\n`];
      }
  }

  for (const [encoding, languages] of Object.entries(CODE_PAGES))
    for (const folder of languages.split(" ")) {
      const language = folder.replace("_", "-");
      const all = translationsOf(django, folder);
      const group = encoding === "cp1252" ? "Windows-1252" : "Other Windows code pages";
      for (const [length, text] of filesOf(all, encoding)) add(`${group}, ${length}`, language, text, encoding);
      for (const [at, [, text]] of [...filesOf(all, "utf8")].entries())
        if (at % 3 === 0) add("UTF-8", language, text, "utf8", at % 2 === 0);
        else if (at % 9 === 1) add("UTF-16", language, text, at === 1 ? "utf16le" : "utf16be", true);
      if (!WESTERN.includes(folder)) continue;
      for (const [length, text] of filesOf(all, "macroman")) add(`Mac Roman, ${length}`, language, text, "macroman");
      for (const [length, text] of filesOf(all, "cp850")) add(`MS-DOS, ${length}`, language, text, "cp850");
    }

  const english = translationsOf(django, "en_GB").filter((text) => !/\P{ASCII}/u.test(text));
  for (const sign of SIGNS)
    for (const count of [1, 30, 1000]) {
      for (const others of [0, 1, 3]) {
        const rows = [
          ...Array.from({ length: count }, () => pick(english)),
          sign,
          ...Array.from({ length: others }, () => pick(SIGNS)),
        ];
        const text = `id;item\r\n${rows.map((row, at) => `${at + 1};${row}`).join("\r\n")}\r\n`;
        add("Windows-1252, English with a few signs", "en-US", text, "cp1252");
      }
    }
  return samples;
}
