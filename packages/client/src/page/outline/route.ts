import type { Masks } from "../privacy/masks.js";

const HIDDEN = "…";
/** Whatever follows one of these is a secret, however plain it looks. */
const BEFORE_SECRET = /token|secret|key|code|otp|reset|verif|confirm|invit|activat|magic|share|unsubscribe|session/i;
const WORD = /^(\p{Lu}?[\p{Ll}\p{Lo}\p{M}]{1,16}(\p{Lu}\p{Ll}{2,16}){0,3}|\p{Lu}{1,4}|\d{1,5}|v\d)$/u;
const UNPRONOUNCEABLE = /[bcdfghj-np-tv-xz]{6}/i;

/** Which page of the app this is: its path, and its fragment if that is a route. `isPrivate` can hide any segment. */
export function routeOf(
  { pathname, hash }: Pick<Location, "pathname" | "hash">,
  isPrivate: (segment: string) => boolean = () => false,
): string {
  const hashRoute = hash.match(/^#!?(\/[^?#]*)/)?.[1];
  const clean = (path: string): string =>
    path
      .split("/")
      .map((encoded, index, segments) => {
        const segment = decoded(encoded);
        const isSecret = BEFORE_SECRET.test(segments[index - 1] ?? "") || !readsAsWords(segment) || isPrivate(segment);
        return segment && isSecret ? HIDDEN : segment;
      })
      .join("/");
  return clean(pathname) + (hashRoute ? `#${clean(hashRoute)}` : "");
}

/** Tells whether a segment repeats something that is masked, as `/patients/ada-lovelace` may. */
export function repeatsMasked(masks: Masks): (segment: string) => boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const contents = [...masks.roots, ...masks.texts].map(
    (node) => `${node.textContent}${(node as HTMLInputElement).value ?? ""}`,
  );
  const hidden = [...contents, ...masks.hiddenContents].map(letters);
  return (segment) => masks.termsIn(segment).length > 0 || hidden.some((text) => text.includes(letters(segment)));
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function readsAsWords(segment: string): boolean {
  const words = segment.split(/[-_. ]/).filter(Boolean);
  const numbers = words.filter((word) => /\d/.test(word));
  return (
    words.length <= 6 && numbers.length <= 1 && words.every((word) => WORD.test(word) && !UNPRONOUNCEABLE.test(word))
  );
}
