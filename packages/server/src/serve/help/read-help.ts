import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import type { HelpDocument } from "../../help/help-search.js";
import { reasonOf, webAddress } from "../environment.js";
import { decodePage } from "./decode-page.js";
import { type Page, readHtml } from "./html-page.js";
import { readText } from "./text-page.js";

export interface HelpFolder {
  folder: string;
  /** Where the pages are published: an address that a file's path is added to, or one with `{page}` in it. */
  url: string;
}

const READERS: Record<string, (source: string) => Page> = {
  ".html": readHtml,
  ".htm": readHtml,
  ".md": readText,
  ".markdown": readText,
  ".mdx": readText,
  ".rst": readText,
  ".txt": readText,
};

/** Hidden files, Word's lock files, what a browser saves beside a page, and Sphinx's sources and index. */
const NOT_A_PAGE = /^(\.|~\$)|_files$|^(node_modules|__MACOSX|_sources|_static|_modules|genindex\.html)$/;
const UNREAD_DOCUMENT = /\.(pdf|docx?|odt|rtf|pages)$/i;
const MOST_BYTES = 5_000_000;

export function helpAddress(text: string): string {
  return webAddress(text).includes("{page}") ? text : text.replace(/\/?$/, "/");
}

/** Every page in the folder and beneath it. One that cannot be read is named in a warning, and the rest are used. */
export async function readHelp({ folder, url }: HelpFolder, warn: (line: string) => void): Promise<HelpDocument[]> {
  const pages: HelpDocument[] = [];
  const visited = new Set<string>();

  async function readFolder(path: string[]): Promise<void> {
    // A link may lead back to a folder above it.
    const real = await realpath(join(folder, ...path));
    if (visited.has(real)) return;
    visited.add(real);
    for (const name of (await readdir(real)).filter((each) => !NOT_A_PAGE.test(each)).sort()) {
      await readEntry([...path, name]).catch((thrown) =>
        warn(`SIGHTLINE_HELP_FOLDER: ${join(...path, name)} is left out: ${reasonOf(thrown)}`),
      );
    }
  }

  async function readEntry(path: string[]): Promise<void> {
    const file = join(folder, ...path);
    const stats = await stat(file);
    if (stats.isDirectory()) return readFolder(path);
    if (UNREAD_DOCUMENT.test(file)) throw new Error("save it as Markdown, HTML or text");
    const read = READERS[extname(file).toLowerCase()];
    if (!read || !stats.isFile()) return;
    if (stats.size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES / 1e6} MB`);
    const { title, text } = read(decodePage(await readFile(file)));
    const name = withoutExtension(path.at(-1) ?? "").replace(/[-_]+/g, " ");
    if (text) pages.push({ title: title || name, url: addressOf(path, url), text });
  }

  await readFolder([]);
  if (!pages.length) throw new Error(`it has no page with text. Pages end in ${Object.keys(READERS).join(", ")}.`);
  return pages;
}

function withoutExtension(path: string): string {
  return path.slice(0, -extname(path).length);
}

function addressOf(path: string[], url: string): string {
  const file = path.map(encodeURIComponent).join("/");
  if (!url.includes("{page}")) return url + file;
  const page = withoutExtension(file);
  // Where pages have no extension, an index is published as its folder.
  const isFolder = /\{page\}\/?$/.test(url) && /(^|\/)index$/.test(page);
  return isFolder ? url.replace(/\{page\}\/?$/, page.slice(0, -"index".length)) : url.replace("{page}", page);
}
