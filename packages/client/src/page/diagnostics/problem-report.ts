import { childrenOf, isElement } from "../dom/flat-tree.js";
import { maskFinder } from "../privacy/masks.js";
import { recentProblems } from "./record-problems.js";

const MAX_LINE = 500;
/** Shorter values would match by chance all over a message. A card's security code has three digits. */
const MIN_SECRET = 3;

/** The recorded problems as text, without the queries of addresses or anything that is masked on the page now. */
export function problemReport(mask?: string): string {
  const secrets = new Set(maskFinder(mask)().roots.flatMap(textsIn));
  const longestFirst = [...secrets].filter(({ length }) => length >= MIN_SECRET).sort((a, b) => b.length - a.length);
  const lines = recentProblems().map(({ kind, text, count, at }) => {
    const safe = longestFirst
      .reduce((rest, secret) => rest.replaceAll(secret, "[masked]"), text)
      .replace(/(\/[^\s?#]*)[?#]\S+|\?[\w%[\].-]+=\S*/g, "$1")
      .replace(/\/\/[^\s/]*@/g, "//");
    const when = `${Math.round((Date.now() - at) / 1000)} s ago${count > 1 ? `, ${count} times` : ""}`;
    return `${kind} (${when}): ${safe.replace(/\s+/g, " ").slice(0, MAX_LINE)}`;
  });
  return lines.join("\n") || "No console errors, uncaught exceptions or failed requests were recorded.";
}

/** Each text, also as code tends to pass it on: without the spaces and dashes of a card number, or in an address. */
function textsIn(node: Node): string[] {
  const own = isElement(node) ? (node as HTMLInputElement).value : node.nodeValue;
  const text = typeof own === "string" ? own.trim() : "";
  const inner = isElement(node) ? [...childrenOf(node)].flatMap(textsIn) : [];
  return [
    text,
    text.replace(/[\s-]/g, ""),
    new URLSearchParams({ "": text }).toString().slice(1).replaceAll("+", "%20"),
    ...inner,
  ];
}
