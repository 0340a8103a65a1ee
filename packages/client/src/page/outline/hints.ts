const ICON_CLASS = /^(?:i-[a-z]+|fa|bi|mdi|ti|ri|pi|lucide|tabler|[a-z-]*icons?)-(?:\[[a-z-]+--)?([a-z][a-z-]*)\]?$/;
const ICON_STYLE =
  /^(solid|regular|light|brands|outlined?|filled|fw|spin|white|small|large|xs|sm|md|lg|xl|icon|button|btn|only|wrapper)$/;
/** A utility class sets a style, whichever words follow. */
const UTILITY = /^(bg|text|fill|stroke|border|ring|shadow|size|[whmp][xy]?|gap|cursor|animate|backdrop|has|is|no)-/;
/** Of other classes, only one that ends in such a word says what its element is for. */
const PURPOSE =
  /(?:^|[-_])(close|dismiss|clear|delete|remove|trash|edit|add|plus|minus|next|prev|previous|back|menu|burger|hamburger|more|search|settings|expand|toggle|star|like|play|pause|share|download|upload|refresh|help|slot|handle|save|copy|print|filter|undo|redo|bold|italic|underline|strike|blockquote)(?:[-_]+(?:btn|button|icon))?$/i;
const PICTURE_NAME = /([\w-]+)\.svg\b|#([\w-]+)$/;
const MAX_PARTS = 12;

/** A few words on what an element with no name is for, from the names that its markup gives to it or to its icon. */
export function hintFor(element: Element): string {
  const parts = [element, ...element.querySelectorAll("*")].slice(0, MAX_PARTS);
  const firstWords = (names: (string | null | undefined)[]): string =>
    wordsIn(names.find((name) => name && wordsIn(name)) ?? "");
  const purposes = (part: Element): (string | undefined)[] => classesOf(part).map((name) => name.match(PURPOSE)?.[1]);
  return (
    firstWords(parts.flatMap(iconNames)) ||
    firstWords(["name", "data-testid", "id"].map((attribute) => element.getAttribute(attribute))) ||
    firstWords(element.matches("input") ? [] : parts.flatMap(purposes)) ||
    (parts.map(drawnByStyle).find(Boolean) ?? "")
  );
}

function classesOf(element: Element): string[] {
  const classes = element.getAttribute("class")?.split(/\s+/) ?? [];
  return classes.filter((name) => !UTILITY.test(name) && !/[:/]/.test(name));
}

function iconNames(element: Element): (string | null | undefined)[] {
  const address = element.matches("use, img") && (element.getAttribute("href") ?? element.getAttribute("src"));
  return [
    element.getAttribute("data-icon"),
    element.matches("svg") ? element.getAttribute("data-testid") : undefined,
    element.localName.endsWith("-icon") ? element.getAttribute("name") : undefined,
    ...classesOf(element).map((name) => name.match(ICON_CLASS)?.[1]),
    address ? address.match(PICTURE_NAME)?.findLast(Boolean) : undefined,
  ];
}

/** A sign such as "×", or the name of an icon's file. An icon font's own characters mean nothing outside it. */
function drawnByStyle(element: Element): string | undefined {
  if (element.firstElementChild || element.matches("input, svg *")) return undefined;
  return [null, "::before", "::after"]
    .map((part) => {
      const { content, backgroundImage, maskImage } = getComputedStyle(element, part);
      const file = `${maskImage} ${backgroundImage}`.match(/\/([\w-]+)\.svg\b/)?.[1];
      return content.match(/^"([^\p{Co}"\\]{1,20})"/u)?.[1]?.trim() || wordsIn(file ?? "");
    })
    .find(Boolean);
}

/** Nothing for a generated name, which says nothing and may identify a record. */
function wordsIn(name: string): string {
  if (!/^[a-z][a-z_.-]{1,39}$/i.test(name) || /^(css|sc|Mui)[-A-Z]/.test(name)) return "";
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return words
    .split(/[\s_.-]+/)
    .filter((word) => word && !ICON_STYLE.test(word))
    .join(" ");
}
