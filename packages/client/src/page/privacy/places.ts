// How a node is known again after the page has changed or loaded anew, without keeping what it says.

import {
  childrenOf,
  closest,
  isElement,
  isOwnUi,
  OWN_UI,
  parentOf,
  queryScopes,
  scopesIn,
} from "../../dom/flat-tree.js";
import { forNow } from "../dom/for-now.js";
import { checksum, weakChecksum } from "./checksums.js";
import { asksForSecret, type Field, hintsOf } from "./secrets.js";

const ROW = "tr, [role=row]";
/** A row, a card or a pair of label and value has at most this many texts. */
const MAX_TEXTS = 24;
const TYPED = "textarea, select, input:not([type=checkbox], [type=radio], [type=hidden], [type=button], [type=submit])";
const LABEL = "label, legend, button, dt, thead, [role=columnheader]";

/** The tag names down to a node. Nodes with the same route, such as the cells of a table, are peers. */
export type Route = string;

/** Weak checksums of a node's own texts, and of those of its row, among which its own are 0. */
export type Look = { own: number[]; around: number[] };

export type Place = Look & {
  /** A checksum of the page's address. */
  page: number;
  /** A checksum of its name or label. */
  name?: number;
  /** Weak checksums of what is typed in it, if it takes input. The app is bound to show that elsewhere, in its own way. */
  typed?: number[];
  /** It says what something is, as a column's heading does, so the same words elsewhere are no secret. */
  isLabel?: boolean;
};

/** A node as it was when the person saw it. It can still be hidden once it has left the page. */
export interface Sighting {
  route: Route;
  place: Place;
  /** These three are gone after a reload. */
  node?: Node;
  texts?: string[];
  values?: string[];
}

export function sightingOf(node: Node): Sighting {
  const name = nameOf(node);
  const place: Place = {
    ...lookOf(node),
    page: pageChecksum(),
    ...(name && { name: checksum(name) }),
    ...(isTyped(node) && { typed: valuesOf(node).map(weakChecksum) }),
    ...(!isElement(node) && node.parentElement?.closest(LABEL) && { isLabel: true }),
  };
  return { route: routeOf(node), place, node, texts: textsOf(node), values: valuesOf(node) };
}

export function pageChecksum(): number {
  return checksum(location.host + location.pathname + location.hash);
}

function routeOf(node: Node): Route {
  const parent = parentOf(node);
  return parent ? `${routeOf(parent)}/${node.nodeName}` : "";
}

export function peerFinder(): (route: Route) => Node[] {
  const known = new Map<Route, Node[]>([["", [document.documentElement]]]);
  const counts = (node: Node): boolean => (isElement(node) ? !node.matches(OWN_UI) : Boolean(node.nodeValue?.trim()));
  function peersOn(route: Route): Node[] {
    const cut = route.lastIndexOf("/");
    const name = route.slice(cut + 1);
    const peers =
      known.get(route) ??
      peersOn(route.slice(0, cut)).flatMap((parent) =>
        childrenOf(parent as Element).filter((child) => child.nodeName === name && counts(child)),
      );
    known.set(route, peers);
    return peers;
  }
  return peersOn;
}

/** The nodes that say something: texts, and pictures by their address. It stops soon after `limit`. */
function partsOf(node: Node, limit = Infinity, parts: Node[] = []): Node[] {
  if (node.nodeName === "IMG" || (node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim())) parts.push(node);
  else if (isElement(node) && !node.matches(`${OWN_UI}, script, style, textarea, select`)) {
    for (const child of childrenOf(node)) if (parts.length <= limit) partsOf(child, limit, parts);
  }
  return parts;
}

const firstPartsOf = forNow((node: Node) => partsOf(node, MAX_TEXTS));
const partChecksum = forNow((part: Node) => weakChecksum(part.nodeValue ?? (part as HTMLImageElement).src));

export function lookOf(node: Node): Look {
  const own = firstPartsOf(node);
  const holder = closest(node, (element) => firstPartsOf(element).length > own.length);
  const row = holder?.closest(ROW) ?? (holder && firstPartsOf(holder).length <= MAX_TEXTS ? holder : undefined);
  // Several texts tell a node by themselves, and what is around a row is other rows.
  const around = row && own.length <= 1 ? firstPartsOf(row) : [];
  return { own: own.map(partChecksum), around: around.map((part) => (own.includes(part) ? 0 : partChecksum(part))) };
}

/** The rows of the page's tables, each as its texts with their weak checksums. */
export function rowsOfPage(): [Node, number][][] {
  const rows = queryScopes(scopesIn(document), ROW).filter((row) => !isOwnUi(row));
  return rows.map((row) => firstPartsOf(row).map((part) => [part, partChecksum(part)]));
}

export function textsOf(node: Node): string[] {
  return partsOf(node).flatMap((part) => part.nodeValue?.trim() ?? []);
}

function fieldsIn(node: Node): Field[] {
  return isElement(node) ? ((node.matches(TYPED) ? [node] : [...node.querySelectorAll(TYPED)]) as Field[]) : [];
}

function isTyped(node: Node): boolean {
  return (
    fieldsIn(node).length > 0 ||
    Boolean(((isElement(node) ? node : node.parentElement) as HTMLElement | null)?.isContentEditable)
  );
}

/** What the node's fields show. Of a password or a card number not even a checksum is kept. */
export function valuesOf(node: Node): string[] {
  return fieldsIn(node)
    .filter((field) => !asksForSecret(field))
    .flatMap((field: Field | HTMLSelectElement) =>
      "selectedOptions" in field ? [...field.selectedOptions].map(({ label }) => label) : field.value.trim(),
    )
    .filter(Boolean);
}

/** What stays the same when the content changes. An id with a digit or a colon tends to be made anew on each load. */
export function nameOf(node: Node): string {
  const { id = "" } = (isElement(node) ? node : node.parentElement) ?? {};
  const stableId = /^[a-z][a-z_-]*$/i.test(id) && !/_r_/i.test(id) ? id : "";
  if (!/^(INPUT|TEXTAREA|SELECT)$/.test(node.nodeName)) return stableId;
  return [(node as Field).name, stableId, hintsOf(node as Field)[0]?.trim()].filter(Boolean).join(" ");
}
