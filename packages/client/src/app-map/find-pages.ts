import { textSearch } from "#core/search/text-search";
import { type AppPage, describePage } from "./pages.js";

const MAX_FOUND = 8;
const searches = new WeakMap<readonly AppPage[], ReturnType<typeof textSearch>>();

/** The result of `find_page`. */
export function findPages(pages: readonly AppPage[], query: string): string {
  const search =
    searches.get(pages) ??
    textSearch(pages.map(({ path, title, description = "" }) => ({ title, text: `${description} ${path}` })));
  searches.set(pages, search);
  const found = search(query).map(({ at }) => pages[at] as AppPage);
  const list = (some: readonly AppPage[]): string => some.slice(0, MAX_FOUND).map(describePage).join("\n");
  if (found.length > 0) return `The best matches of ${found.length}:\n${list(found)}`;
  // The titles show the app's language and its words for things.
  return `No page has these words. Try others, in the app's language. Its first pages are:\n${list(pages)}`;
}
