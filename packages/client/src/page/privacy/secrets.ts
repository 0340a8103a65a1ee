// What is masked without the host or the person asking for it.
import { childrenOf, isElement, parentOf } from "../../dom/flat-tree.js";
import { labelledBy, labelsOf } from "../dom/labels.js";
import { withoutAccents } from "./repeats.js";
import { wasPassword } from "./watch-secrets.js";

/** A field that takes text. */
export type Field = HTMLInputElement | HTMLTextAreaElement;

const SECRET_AUTOCOMPLETE = /(^|\s)(current-password|new-password|cc-number|cc-csc|one-time-code)(\s|$)/i;

/** Each is a pattern for text in lower case, without accents, whose words are parted by single spaces. */
const SECRET_WORDS = [
  // Passwords and keys
  String.raw`pass ?(word|wd|code|phrase|wort|ord)|\b(pwd?|psw|pswd|pin|ssn)\d?\b|(recovery|seed) (phrase|words)`,
  "(api|private|access|recovery) ?key|(api|access|auth|bearer) ?token|social security",
  "(client|api|app|webhook|signing|shared) secret|secret (key|access|answer|code|phrase|token|word)",
  String.raw`kennwort|geheimzahl|mot de passe|phrase secrete|contrasena|clave de acceso|\bsenha|palavra passe|wachtwoord`,
  String.raw`losenord|adgangskode|salasana|hasło|\bheslo|jelszo|\bparola\b|\bsifre|kata sandi|mat khau|парол|κωδικος προσβασης`,
  "密码|密碼|口令|パスワード|パスフレーズ|暗証番号|비밀번호|كلمة (ال)?(مرور|سر)|סיסמ|رمز عبور|पासवर्ड|รหัสผ่าน",
  // Card numbers
  String.raw`(card|\bcc) ?(num|no\b|nr\b)|(credit|debit|bank|payment) ?card(?! ?(holder|name|type|brand|exp))`,
  String.raw`karten ?(nummer|nr)|(numero|n) (de |da |do |di |della )?(la )?(carte|tarjeta|cartao|carta)\b|kaartnummer|kortnummer`,
  "kortin numero|numer karty|cislo karty|kart numaras|nomor kartu|номер (банковскои )?карт|卡号|卡號|カード番号|카드 ?번호",
  "رقم البطاقة|מספר (ה)?כרטיס|कार्ड (नंबर|संख्या)|หมายเลขบัตร",
  // Security codes and one-time codes
  String.raw`\b(cv[vc]|csc|t?otp|[2m]fa)\d?\b|(security|verification|authentication|one time|recovery|backup) code`,
  "sicherheitscode|prufnummer|prufziffer|bestatigungscode|cryptogramme|code de (securite|verification)|beveiligingscode",
  "codigo de (segur|verifica)|codice di (sicurezza|verifica)|код (безопасности|подтверждения)|安全码|安全碼|验证码|驗證碼",
  "セキュリティコード|認証コード|確認コード|보안 ?코드|인증 ?번호|رمز (التحقق|الامان)",
];
const SECRET_HINT = new RegExp(withoutAccents(SECRET_WORDS.join("|")));
/** These mean a secret only when nothing is said beside them: a "card title" is none. */
const SECRET_ALONE = /^(card|cc|pan|pass|token|clave)$/;
/** A text area with a longer hint asks for prose, as in "Describe the problem. Never include your password." */
const MAX_AREA_HINT = 48;
/** A field of at most this many characters may be one of several that share a code, and a label. */
const MAX_PART = 6;

/** Whether the element is a field for a password, a card or a code, judged by how its form asks for it. */
export function asksForSecret(element: Element): boolean {
  const field = element as Field;
  if (field.type === "password" || wasPassword(field)) return true;
  // Libraries put `new-password` on a combobox to keep the browser's own suggestions away.
  if (SECRET_AUTOCOMPLETE.test(element.getAttribute("autocomplete") ?? "") && element.role !== "combobox") return true;
  if (element.localName === "input" && !/^(text|tel|number|search)$/.test(field.type)) return false;
  if (element.localName === "select") return false;
  if (/disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"))) return true;
  const names = [field.name ?? "", field.id].map((name) => name.replace(/([a-z])([A-Z])/g, "$1 $2"));
  return [...names, ...hintsOf(field)]
    .map((hint) =>
      withoutAccents(hint.toLowerCase())
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim(),
    )
    .filter((words) => element.localName === "input" || words.length <= MAX_AREA_HINT)
    .some((words) => SECRET_HINT.test(words) || SECRET_ALONE.test(words));
}

/** What tells a person what to type in the field. */
export function hintsOf(field: Field): string[] {
  const labels = [...labelsOf(field), ...labelledBy(field)];
  const group = isPart(field) && field.closest("fieldset, [role=group]");
  const groupHints = group
    ? [group.ariaLabel, ...[...labelledBy(group), ...group.querySelectorAll("legend")].map(wordsIn)]
    : [];
  const named = labels.length > 0 || field.ariaLabel ? labels.map(wordsIn) : [textBefore(field)];
  return [...named, field.ariaLabel, field.placeholder, field.title, ...groupHints].flatMap((hint) => hint || []);
}

function wordsIn(node: Node): string {
  if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node as Text).data : "";
  return node.matches("textarea, select, script, style") ? "" : childrenOf(node).map(wordsIn).join("");
}

/** Many forms only place a label before its field, or in the cell before it. */
function textBefore(field: Element): string {
  let at: Element | undefined = field;
  for (let level = 0; at && level < 3; level++, at = parentOf(at)) {
    for (let before = at.previousSibling; before; before = before.previousSibling) {
      if (isElement(before) && (before.childElementCount > 3 || before.querySelector("input, textarea, select")))
        return "";
      // The boxes of one code share the label before the first.
      if (isElement(before) && before.matches("input, textarea, select") && !isPart(before)) return "";
      const words = wordsIn(before).trim();
      if (/\p{L}/u.test(words)) return words.length <= MAX_AREA_HINT ? words : "";
    }
  }
  return "";
}

function isPart(element: Element): boolean {
  const { maxLength } = element as Field;
  return maxLength > 0 && maxLength <= MAX_PART;
}

const GAP = String.raw`[\s.\u200b\u2010-\u2015-]{1,3}`;
/** Written whole or in a card's groups, and not in the middle of an account or parcel number. */
const CARD_SHAPE = new RegExp(
  String.raw`(?<![\dA-Za-z]|\d\.|\d{4}[\s-]|\b[A-Z]{2}\d\d\s)` +
    String.raw`(\d{4}(?:${GAP}\d{4}){3}|\d{4}${GAP}\d{6}${GAP}\d{4,5}|\d{14,19})(?![\dA-Za-z])`,
  "g",
);
/** The first digits and lengths that card networks issue. */
const ISSUED = /^(4\d{15}(\d{3})?|(5[0-8]|2[2-7]|35|6[37])\d{14}|3[47]\d{13}|3[068]\d{12}|6[0245]\d{14,17})$/;
/** Where the digits of other scripts begin: full-width, Arabic, Persian and Devanagari. */
const OTHER_DIGITS = /[０-９٠-٩۰-۹०-९]/g;
const ZEROS = [0xff10, 0x966, 0x6f0, 0x660];
/** Every card number begins so, in any of these scripts. It rules out most of a page's texts at little cost. */
const CARD_START = /[\d０-９٠-٩۰-۹०-९]{4}\D{0,3}[\d０-９٠-٩۰-۹०-९]{4}/;

/** Four groups, what parts them, and a label. */
const MAX_CARD_PARTS = 12;

/** The payment card numbers in a text, as they are written there. */
export function cardNumbersIn(text: string): string[] {
  if (text.length < 14 || !CARD_START.test(text)) return [];
  const western = text.replace(OTHER_DIGITS, (digit) => {
    const code = digit.charCodeAt(0);
    return String(code - (ZEROS.find((zero) => zero <= code) as number));
  });
  return [...western.matchAll(CARD_SHAPE)]
    .filter(([written]) => isCardNumber(written.replace(/\D/g, "")))
    .map(({ 0: written, index }) => text.slice(index, index + written.length));
}

/** Whether the text is one group of a card number that has an element or a line of markup for each. */
export function isPartOfCardNumber(words: string, text: Text): boolean {
  if (!/^\s*\d{4,6}\s*$/.test(words)) return false;
  const holder = text.parentNode?.childNodes.length === 1 ? text.parentNode.parentNode : text.parentNode;
  if (!holder || holder.nodeName === "TR" || holder.childNodes.length > MAX_CARD_PARTS) return false;
  const whole = [...holder.childNodes].map(wordsIn).join(" ").replace(/\s+/g, " ");
  return cardNumbersIn(whole).some((number) => number.includes(words.trim()));
}

/** The last digit of a card number checks the others, by Luhn's formula. */
function isCardNumber(digits: string): boolean {
  const weighed = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return ISSUED.test(digits) && weighed.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
