/** Scripts that put no space between words, and Korean, which joins its particles to them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, "gu");
const HAN = /\p{sc=Han}/u;
/** A longer run of letters is a hash or a picture, which nobody types. */
const MAX_WORD = 40;

/** What a text is searched by: its words without case, accents or a plural's ending. */
export function searchWordsOf(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
  const words: string[] = [];
  for (const [run, unspaced] of plain.matchAll(RUN)) {
    if (unspaced) addPairs([...unspaced], words);
    else if (run.length <= MAX_WORD) words.push(singular(run));
  }
  return words;
}

/** Pairs of neighbours find a word wherever it begins, with no dictionary. One Chinese character can be a word too. */
function addPairs(characters: string[], words: string[]): void {
  for (const [at, character] of characters.entries()) {
    if (HAN.test(character) || characters.length === 1) words.push(character);
    if (at > 0) words.push(characters[at - 1] + character);
  }
}

function singular(word: string): string {
  return word.length > 3 && word.endsWith("s")
    ? word.replace(/ies$/, "y").replace(/(?<=ss|x|sh)es$|(?<!s)s$/, "")
    : word;
}
