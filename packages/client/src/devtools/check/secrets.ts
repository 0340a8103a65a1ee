// What looks secret, though not surely enough to be masked unasked.
import { quote } from "../../page/outline/describe-element.js";
import type { Item } from "../../page/outline/read-items.js";
import type { Masks } from "../../page/privacy/masks.js";
import type { Flaw } from "./finding.js";

const TEXT_FIELD = "textarea, input:not([type]), input:is([type=text], [type=tel], [type=number], [type=url])";
/** For a field's label or name, in lower case. The words that end it say what it holds: a "token name" is no token. */
const SECRET_LABEL = new RegExp(
  `\\b(${[
    "secret|token|credentials?|(licen[cs]e|encryption|signing|ssh|master) key|connection string|dsn",
    "iban|bank account( (number|no))?|routing (number|no)|sort code",
    "passport( (number|no))?|national (id|insurance)( (number|no))?|(social insurance|driver s licen[cs]e) (number|no)",
  ].join("|")})$`,
);
const SECRET_VALUES: [what: string, shape: RegExp][] = [
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY/],
  ["an API key", /\b(sk[-_]|rk_live_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[bpa]-)(?=[\w-]{0,60}\d)[\w-]{20}/],
  ["an API key", /\b(AKIA[A-Z\d]{16}|AIza[\w-]{35})\b/],
  ["a token", /\beyJ[\w-]{8,400}\.eyJ[\w-]{8}/],
  ["an address with a password", /:\/\/[^\s:/@]{1,100}:[^\s/@*•]{3,100}@/],
];
const FIX = "Add data-copilot-mask to it.";

/** No finding repeats the value. */
export function unmaskedSecrets(items: Item[], masks: Masks): Flaw[] {
  return items.flatMap(({ element, role, name }): Flaw[] => {
    const field = role !== "text" && element.matches(TEXT_FIELD) ? (element as HTMLInputElement) : undefined;
    if (masks.hides(element)) return [];
    const [what] = SECRET_VALUES.find(([, shape]) => shape.test(field?.value ?? name)) ?? [];
    if (what) {
      const problem = `This ${field ? "field" : "text"} seems to hold ${what}, and the model would be given it.`;
      return [{ kind: "secret", element, problem, fix: FIX }];
    }
    const isSearch = role === "combobox" || /^(search|filter)\b/i.test(name);
    if (!field || isSearch || ![name, field.name].some((label) => SECRET_LABEL.test(wordsOf(label)))) return [];
    const problem = `The field ${quote(name || field.name)} looks secret, and the model would be given its value.`;
    return [{ kind: "secret", element, problem, fix: FIX }];
  });
}

function wordsOf(label: string): string {
  const parted = label.replace(/\(.*\)/, "").replace(/([a-z])([A-Z])/g, "$1 $2");
  return (parted.toLowerCase().match(/[a-z]+/g) ?? []).join(" ");
}
