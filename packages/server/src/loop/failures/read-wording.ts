// Every service words an overflow and an empty account in its own way. Each such message names a thing and says that
// there is too much or too little of it, so these look for the two together.
import type { Failure } from "./read-failure.js";

const INPUT = /context|prompt|input|tokens?\b|\bmessages?\b|conversation|request|total|上下文|输入/;
const LENGTH = /token|length|\blong(er)?\b|context|长/;
const EXCESS =
  /exceed|too (long|large|big|many)|(longer|larger|greater|more|less|fewer) than|overflow|maximum|\blimit|reduce|<=|range of|\bfull\b|超/;
/** These have limits as well, and a shorter chat would not help. */
const OTHER_THING =
  /\b(image|tool|function)s? ?(name|description|id|url)\b|\bcall id\b|\.(name|id)\b|deadline|time(d )?out|\btook\b|\bbytes\b|content.length|base64/;
const OUTPUT_SETTING = /max ?(completion|output|new)? ?tokens|(completion|output) tokens/;
const WHOLE_CHAT = /context|prompt|input|\bmessages\b|in (the )?request/;
const PACE = /rate.?limit|\bper (sec|min|hour|day)|\b[tr]p[md]\b|\bwait\b|too many requests|throttl|quota/;

const MONEY = /\b(credits?|balance|funds?|budget|spend(ing)?|payment|billing(?! details))\b|余额|额度/;
const LACK =
  /insufficient|not enough|too low|deplet|exhaust|exceed|reached|\bout of\b|used (all|up)|\bno\b|n't have|not have|negative|positive|overdue|past due|required|limit|not (active|enabled)|disabled|不足|用尽/;
const SPENT =
  /insufficient (\w+ )?quota|terminal quota|arrear|欠费|recharge|top.?up|usage limit|(daily|weekly|monthly) (\w+ )?(quota|limit)|perday/;

export function saysTooLong({ words, status }: Failure): boolean {
  // OpenAI and Groq refuse a request that is larger than a whole minute's allowance, which no wait can cure.
  if (/string_above_max_length|Request too large for.*tokens per min/i.test(words)) return true;
  // A service names its window only to say that it was too small.
  if (/context.(length|window|size|limit)/i.test(words)) return true;
  if (status === 429) return false;
  return linesOf(words).some((line) => {
    const isAboutSetting = OUTPUT_SETTING.test(line) && !WHOLE_CHAT.test(line);
    if (isAboutSetting || PACE.test(line) || OTHER_THING.test(line)) return false;
    return INPUT.test(line) && LENGTH.test(line) && EXCESS.test(line);
  });
}

export function saysNoCredit({ words }: Failure): boolean {
  // Advice on a rate limit often speaks of paying, in a sentence of its own.
  const clauses = linesOf(words).flatMap((line) => line.split(/[.;!] /));
  return clauses.some(
    (clause) =>
      /billing error/.test(clause) ||
      SPENT.test(clause) ||
      (MONEY.test(clause) && LACK.test(clause) && !/rate.?limit|budget tokens|thinking/.test(clause)),
  );
}

/** Codes such as `credit_balance_exhausted` are read as words. Addresses say nothing. */
function linesOf(words: string): string[] {
  return words
    .replace(/https?:\/\/\S+/g, "")
    .replaceAll("_", " ")
    .toLowerCase()
    .split("\n");
}
