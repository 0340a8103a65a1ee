// The app's pages. There is one address bar, so all the maps that are mounted add up to one.
import { CopilotError } from "#core/errors";

export interface AppPage {
  /** As in the address bar. A segment such as `:id` stands for any value. */
  path: string;
  title: string;
  /** What can be found or done there, in the words that people use. */
  description?: string;
}

export interface AppMap {
  pages: readonly AppPage[];
  /** The host's router. Without it, a page is loaded. */
  navigate?: (path: string) => unknown;
}

const maps = new Set<AppMap>();
let pages: readonly AppPage[] = [];

/** Makes the map part of the app's until the returned function is called. */
export function mountMap(map: AppMap): () => void {
  checkPages(map.pages);
  const mounted = { ...map };
  const update = (): void => {
    const byPath = new Map([...maps].flatMap((one) => one.pages.map((page) => [page.path, page] as const)));
    pages = [...byPath.values()];
  };
  maps.add(mounted);
  update();
  return () => {
    maps.delete(mounted);
    update();
  };
}

/** The same list, until a map comes or goes. */
export function mappedPages(): readonly AppPage[] {
  return pages;
}

/** The host's router, if a map has brought one. */
export function hostNavigate(): AppMap["navigate"] {
  return [...maps].findLast(({ navigate }) => navigate)?.navigate;
}

/** The page that this path opens. A query or fragment counts only if the page's own `path` has the same. */
export function mappedPage(path: string): AppPage | undefined {
  if (!isOwnPath(path)) return undefined;
  const given = segmentsOf(path);
  const fitting = pages.filter((page) => fits(segmentsOf(page.path), given));
  return fitting.sort((a, b) => parametersOf(a).length - parametersOf(b).length)[0];
}

/** The page that is open. A router may keep its path in the fragment. */
export function currentPage(): AppPage | undefined {
  const { pathname, search, hash } = location;
  const [fragment, hashRoute] = hash.match(/^#!?(\/[^?]*)/) ?? [];
  const paths = hashRoute
    ? [pathname + fragment, hashRoute]
    : [pathname + search + hash, pathname + search, pathname + hash, pathname];
  return paths.map(mappedPage).find(Boolean);
}

function checkPages(given: readonly AppPage[]): void {
  const refuse = (problem: string): never => {
    throw new CopilotError("invalid_usage", `The app map cannot be used: ${problem}`);
  };
  if (!Array.isArray(given)) refuse("`pages` must be a list of { path, title }.");
  for (const [at, page] of given.entries()) {
    if (typeof page?.path !== "string" || !isOwnPath(page.path))
      refuse(`pages[${at}] needs a \`path\` that begins with one slash, such as "/orders/:id".`);
    if (typeof page.title !== "string" || !page.title.trim()) refuse(`the page "${page.path}" needs a \`title\`.`);
  }
}

/** A browser drops tabs and line breaks from an address, and takes "//" or a backslash for the start of another site's. */
function isOwnPath(path: string): boolean {
  return /^\/(?!\/)[^\\\p{Cc}]*$/u.test(path);
}

function segmentsOf(path: string): string[] {
  return path.replace(/\/$/, "").split("/");
}

function parametersOf({ path }: AppPage): string[] {
  return segmentsOf(path).filter(isParameter);
}

function isParameter(segment: string): boolean {
  return segment.startsWith(":");
}

function fits(pattern: string[], given: string[]): boolean {
  return (
    pattern.length === given.length &&
    given.every((segment, at) => {
      const wanted = pattern[at] as string;
      return isParameter(wanted) ? isValue(segment) : decoded(segment) === decoded(wanted);
    })
  );
}

/** A value must not lead to another page, also on a server that decodes a path before it routes it. */
function isValue(segment: string): boolean {
  return !/^:|^(\.|%2e){0,2}\s*$|[?#]|%2f|%5c/i.test(segment);
}

function decoded(segment: string): string {
  try {
    return decodeURI(segment);
  } catch {
    return segment;
  }
}

export function describePage({ path, title, description }: AppPage): string {
  return `${path} ${JSON.stringify(title)}${description ? `: ${description}` : ""}`;
}
