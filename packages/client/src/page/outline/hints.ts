const ICON_CLASS = /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|lucide|tabler|[a-z-]*icons?)-([a-z][a-z-]*)/g;
const ICON_STYLE = /^(solid|regular|light|brands|outlined?|filled|fw|xs|sm|md|lg|xl|icon|button|btn|only|wrapper)$/;
const MAX_PARTS = 12;

/** A few words on what an element with no name is for, from the names that its markup gives to it or to its icon. */
export function hintFor(element: Element): string {
  const parts = [element, ...element.querySelectorAll("*")].slice(0, MAX_PARTS);
  const ownNames = ["name", "data-testid", "id"].map((attribute) => element.getAttribute(attribute));
  const candidates = [...parts.flatMap(iconNames), ...ownNames, ...(element.matches("input") ? [] : element.classList)];
  return candidates.map((name) => wordsIn(name ?? "")).find(Boolean) ?? "";
}

function iconNames(element: Element): (string | null | undefined)[] {
  const classes = [...(element.getAttribute("class") ?? "").matchAll(ICON_CLASS)].map(([, name]) => name ?? "");
  const address = element.matches("use, img") && (element.getAttribute("href") ?? element.getAttribute("src"));
  return [
    element.getAttribute("data-icon"),
    element.matches("svg") ? element.getAttribute("data-testid") : undefined,
    element.localName.endsWith("-icon") ? element.getAttribute("name") : undefined,
    ...classes.filter((name) => !ICON_STYLE.test(name)),
    address ? address.match(/([\w-]+)\.svg$|#([\w-]+)$/)?.findLast(Boolean) : undefined,
  ];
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
