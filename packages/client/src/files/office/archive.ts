import { unzipSync } from "fflate";
import { megabytes, Unusable } from "../attachment-error.js";
import { children, parseXml, type Takers, type Xml } from "./xml.js";

/** The XML that is read of a file. A document's is held as a tree, which takes many times the room. */
const MAX_SHEET_BYTES = 25_000_000;
const MAX_DOCUMENT_BYTES = 10_000_000;

export interface Link {
  id: string;
  /** The last word of its type, such as "styles". */
  type: string;
  /** A path in the archive, or an address outside it. */
  target: string;
}

/** An Office file: a zip of XML parts that link to each other. Only the parts that are asked for are unpacked. */
export interface Archive {
  kind: "workbook" | "document";
  /** The path of the workbook or document itself. */
  main: string;
  read(path: string, takers?: Takers): Xml;
  linksOf(path: string): Link[];
  /** The main part's styles, footnotes and the like, if it has them. */
  readLinked(type: string, takers?: Takers): Xml | undefined;
}

export function openArchive(bytes: Uint8Array): Archive {
  const names = new Map<string, string>();
  const key = (name: string): string => name.replaceAll("\\", "/").toLowerCase();
  unzipSync(bytes, { filter: ({ name }) => !names.set(key(name), name) });
  let limit = MAX_SHEET_BYTES;
  let unpacked = 0;

  function read(path: string, takers?: Takers): Xml {
    const wanted = names.get(key(path));
    // The library never keeps more than the size that the archive states.
    const [part] = Object.values(
      unzipSync(bytes, {
        filter({ name, size, originalSize }) {
          if (name === wanted) unpacked += Math.max(size, originalSize);
          if (unpacked > limit) throw new Unusable("unpackedTooLarge", megabytes(limit));
          return name === wanted;
        },
      }),
    );
    if (!part) throw new Unusable("damaged");
    return parseXml(new TextDecoder().decode(part), takers);
  }

  function linksOf(path: string): Link[] {
    const list = path.replace(/[^/]*$/, "_rels/$&.rels");
    if (!names.has(key(list))) return [];
    return children(read(list), "Relationship").map(
      ({ attributes: { Id = "", Type = "", Target = "", TargetMode } }) => ({
        id: Id,
        type: Type.slice(Type.lastIndexOf("/") + 1),
        target: TargetMode === "External" ? Target : resolvePath(Target, path),
      }),
    );
  }

  const main = linksOf("").find(({ type }) => type === "officeDocument")?.target ?? "word/document.xml";
  if (!/^(?:xl|word)\/.*\.xml$/i.test(main) || !names.has(key(main))) throw new Unusable("unknownType");
  const kind = key(main).startsWith("xl/") ? "workbook" : "document";
  if (kind === "document") limit = MAX_DOCUMENT_BYTES;
  const ofMain = linksOf(main);
  return {
    kind,
    main,
    read,
    linksOf: (path) => (path === main ? ofMain : linksOf(path)),
    readLinked(type, takers) {
      const path = ofMain.find((link) => link.type === type)?.target ?? main.replace(/[^/]*$/, `${type}.xml`);
      return names.has(key(path)) ? read(path, takers) : undefined;
    },
  };
}

function resolvePath(target: string, from: string): string {
  const path = target.startsWith("/") ? [] : from.split("/").slice(0, -1);
  for (const step of target.split("/")) {
    if (step === "..") path.pop();
    else if (step && step !== ".") path.push(step);
  }
  return path.join("/");
}
