// What the person hid in one chat. Its notes say where each thing is, and never what it says.
import type { ChatNotes } from "../../tools/client-tool.js";
import { childrenOf, isElement, OWN_UI, parentOf } from "../dom/flat-tree.js";
import { type Field, hintsOf } from "./secrets.js";

const NOTE = "hiddenPlaces";

/** Nodes with the same route, such as the cells of a table, are peers. */
type Route = string;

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
  route: Route;
  place: Place;
  node: Node;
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

/** Returns a function that records where a node is. Good until the page changes. */
export function sighter(): (node: Node) => Sighting {
  const peersOn = peerFinder();
  const page = pageChecksum();
  const surveys = new Map<Route, { positions: Map<Node, number>; names: Map<string, Node[]> }>();
  return (node) => {
    const route = routeOf(node);
    const survey = surveys.get(route) ?? {
      positions: new Map(peersOn(route).map((peer, at) => [peer, at])),
      names: groupBy(peersOn(route), nameOf),
    };
    surveys.set(route, survey);
    const [name, content] = [nameOf(node), contentOf(node)];
    const isNamed = name !== "" && survey.names.get(name)?.length === 1;
    const place = { at: survey.positions.get(node) ?? -1, page, content: checksum(content) };
    return { route, place: isNamed ? { ...place, name: checksum(name) } : place, node, content };
  };
}

/** Masks these for the rest of the chat. */
export function hide(notes: ChatNotes, sightings: Sighting[]): void {
  if (sightings.length === 0) return;
  const places = structuredClone(placesIn(notes));
  for (const { route, place, node, content } of sightings) {
    const key = keyOf(route, place);
    lastSeen.set(key, { node: new WeakRef(node), content });
    const known = places[route] ?? [];
    if (!known.some((other) => keyOf(route, other) === key)) places[route] = [...known, place];
  }
  notes.set(NOTE, places);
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
        [...childrenOf(parent as Element)].filter((child) => child.nodeName === name && counts(child)),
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

function groupBy<Key>(nodes: Node[], keyFor: (node: Node) => Key): Map<Key, Node[]> {
  const groups = new Map<Key, Node[]>();
  for (const node of nodes) {
    const key = keyFor(node);
    const group = groups.get(key);
    if (group) group.push(node);
    else groups.set(key, [node]);
  }
  return groups;
}
