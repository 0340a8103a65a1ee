/** Terms of text lie at 0 and above, and those of users below. */
const TERMS = 2 ** 15;

/**
 * What the search index holds of a message: a small number for each run of one, two and three characters, and one for
 * its user. Every text that holds a query has all the query's terms. So may a few others, which the search rules out.
 */
export function searchTerms(userId: string, text: string): number[] {
  return termsOf(userId, text, [1, 2, 3]);
}

/** The longest runs are the rarest. A few are enough, and each costs a look into the index. */
export function queryTerms(userId: string, query: string): number[] {
  const [user = 0, ...terms] = termsOf(userId, query, [Math.min(query.length, 3)]);
  const every = Math.ceil(terms.length / 24);
  return [user, ...terms.filter((_, at) => at % every === 0)];
}

function termsOf(userId: string, text: string, lengths: number[]): number[] {
  const terms = new Set([hash(userId, 0, userId.length) - TERMS]);
  for (const length of lengths) {
    for (let at = 0; at + length <= text.length; at++) terms.add(hash(text, at, at + length));
  }
  return [...terms];
}

/** FNV-1a. Rows hold its values, so it can never change. */
function hash(text: string, start: number, end: number): number {
  let value = 0x811c9dc5;
  for (let at = start; at < end; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return (value ^ (value >>> 15)) & (TERMS - 1);
}
