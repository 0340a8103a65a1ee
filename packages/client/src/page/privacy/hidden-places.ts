// What the person hid in one chat. Its notes say where each thing is, and never what it says.

import { childrenOf, isElement, OWN_UI, parentOf } from "../../dom/flat-tree.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import { type Field, hintsOf } from "./secrets.js";

const NOTE = "hiddenPlaces";

/** Nodes with the same route, such as the cells of a table, are peers. */
type Route = string;
const NOWHERE: Route = "/?";

type Place = {
  /** Its position among its peers. */
  at: number;
  /** Checksums of the page's address and of the node's content. */
  page: number;
  content: number;
  /** A checksum of its name or label, if no peer had the same. */
  name?: number;
};

/** A node as it was when the person saw it. It can still be hidden once it has left the page. */
export interface Sighting {
  node: Node;
  route: Route;
  page: number;
  name: string;
  content: string;
}

export interface Hidden {
  nodes: Node[];
  /** What they said, as far as this page load has seen it. */
  contents: string[];
  /** A key for each hidden thing that could not be found for certain. */
  lost: string[];
}

/** In memory only. */
const lastSeen = new Map<string, { node: WeakRef<Node>; content: string }>();

/** Two bits for each character, and twenty at most: enough to notice a change, too few to tell what the text was. */
export function checksum(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 12) % checksumsFor(text);
}

function checksumsFor(text: string): number {
  return 2 ** Math.min(20, 2 * text.length);
}

export function sight(node: Node): Sighting {
  return { node, route: routeOf(node), page: pageChecksum(), name: nameOf(node), content: contentOf(node) };
}

/** Masks these for the rest of the chat. */
export function hide(notes: ChatNotes, sightings: Sighting[]): void {
  if (sightings.length === 0) return;
  const places = { ...placesIn(notes) };
  const peersOn = peerFinder();
  for (const [route, group] of groupBy(sightings, (sighting) => sighting.route)) {
    const positions = new Map(peersOn(route).map((peer, at) => [peer, at]));
    const byName = groupBy(peersOn(route), nameOf);
    const known = new Map(places[route]?.map((place) => [keyOf(route, place), place]));
    for (const { node, page, name, content } of group) {
      const isUnique = name !== "" && (byName.get(name)?.length ?? 0) <= 1;
      const at = positions.get(node) ?? -1;
      const place: Place = { at, page, content: checksum(content), ...(isUnique && { name: checksum(name) }) };
      known.set(keyOf(route, place), place);
      lastSeen.set(keyOf(route, place), { node: new WeakRef(node), content });
    }
    places[route] = [...known.values()];
  }
  notes.set(NOTE, places);
}

/** For something that the person hid in a way that tells no place. It is never found, so they are asked again. */
export function hideUnknown(notes: ChatNotes): void {
  const places = placesIn(notes);
  const known = places[NOWHERE] ?? [];
  notes.set(NOTE, { ...places, [NOWHERE]: [...known, { at: known.length, page: pageChecksum(), content: 0 }] });
}

/** Finds what the person hid on the page as it is now. In doubt it takes every candidate, and reports the doubt. */
export function findHidden(notes: ChatNotes): Hidden {
  const hidden: Hidden = { nodes: [], contents: [], lost: [] };
  const peersOn = peerFinder();
  const page = pageChecksum();
  for (const [route, places] of Object.entries(placesIn(notes))) {
    const peers = peersOn(route);
    const byName = groupBy(peers.filter(nameOf), (peer) => checksum(nameOf(peer)));
    const byContent = groupBy(peers, (peer) => checksum(contentOf(peer)));
    for (const place of places) {
      const key = keyOf(route, place);
      const seen = lastSeen.get(key);
      const same = seen?.node.deref();
      const live = same?.isConnected && same.ownerDocument?.defaultView ? same : undefined;
      const inPlace = live ?? (place.page === page ? peers[place.at] : undefined);
      const named = place.name === undefined ? [] : (byName.get(place.name) ?? []);
      const alike = byContent.get(place.content) ?? [];

      let found: Node | undefined;
      if (named.length > 0) {
        found = named[0];
        hidden.nodes.push(...named, ...(live ? [live] : []));
      } else if (inPlace && checksum(contentOf(inPlace)) === place.content && (live || place.name === undefined)) {
        found = inPlace;
        hidden.nodes.push(inPlace);
      } else {
        // It changed or moved, as a row does when its table is sorted. Among many peers a checksum matches by chance.
        const [only] = alike;
        if (only && alike.length === 1 && checksumsFor(contentOf(only)) > 100 * peers.length) found = only;
        hidden.nodes.push(...alike.filter(contentOf), ...(inPlace ? [inPlace] : []));
      }

      if (!found) hidden.lost.push(key);
      else if (!seen) lastSeen.set(key, { node: new WeakRef(found), content: contentOf(found) });
      hidden.contents.push(seen?.content ?? "", found ? contentOf(found) : "");
    }
  }
  return hidden;
}

function placesIn(notes: ChatNotes): Record<Route, Place[]> {
  return (notes.get(NOTE) ?? {}) as Record<Route, Place[]>;
}

function keyOf(route: Route, { at, page, content, name }: Place): string {
  return [route, at, page, content, name].join(" ");
}

function pageChecksum(): number {
  return checksum(location.host + location.pathname + location.hash);
}

function routeOf(node: Node): Route {
  const parent = parentOf(node);
  return parent ? `${routeOf(parent)}/${node.nodeName}` : "";
}

function peerFinder(): (route: Route) => Node[] {
  const known = new Map<Route, Node[]>([["", [document.documentElement]]]);
  const counts = (node: Node): boolean => (isElement(node) ? !node.matches(OWN_UI) : contentOf(node) !== "");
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

function contentOf(node: Node): string {
  if (isField(node)) return node.value.trim();
  return (node as HTMLImageElement).currentSrc || (node.textContent ?? "").trim();
}

/** What stays the same when the content changes. An id with a digit or a colon tends to be made anew on each load. */
function nameOf(node: Node): string {
  const { id = "" } = (isElement(node) ? node : node.parentElement) ?? {};
  const stableId = /^[a-z][a-z_-]*$/i.test(id) && !/_r_/i.test(id) ? id : "";
  return isField(node) ? [node.name, stableId, hintsOf(node)[0]?.trim()].filter(Boolean).join(" ") : stableId;
}

function isField(node: Node): node is Field {
  return /^(INPUT|TEXTAREA|SELECT)$/.test(node.nodeName);
}

function groupBy<Item, Key>(items: Item[], keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
