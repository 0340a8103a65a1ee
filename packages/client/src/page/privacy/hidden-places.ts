// What the person hid in one chat. Its notes say where each thing is. What it says is only ever in memory.

import { newId } from "#core/ids";
import { isElement } from "../../dom/flat-tree.js";
import type { ChatNotes } from "../../tools/client-tool.js";
import { checksum, weakChecksum } from "./checksums.js";
import { type CountedPlace, inNewRows, type Match, placeFinder } from "./find-place.js";
import { nameOf, pageChecksum, peerFinder, type Route, type Sighting, textsOf, valuesOf } from "./places.js";
import { type Term, termFinder, termsOf } from "./repeats.js";
import { HIDDEN_PLACES } from "./watch-secrets.js";

const NOWHERE: Route = "/?";

type HiddenPlace = CountedPlace & {
  id: string;
  /** The indexes of those of its terms that other rows had too, such as a status. They are no secret by themselves. */
  common: number[];
};

/** As formats 1 and 2 have it, and all that is known of something that was hidden in a way that tells no place. */
type BarePlace = { at: number; page: number; content: number; name?: number };

export interface Hidden {
  nodes: Node[];
  /** What they said, as far as this page load has seen it. */
  contents: string[];
  /** The words by which a repeat of that is known. */
  terms: Term[];
  /** The weak checksums of the texts that this page load has not seen. */
  unseen: number[];
  /** Something could not be found unchanged, or is of a kind that the app copies. So it may show in another form. */
  isInDoubt: boolean;
}

interface Memory {
  node?: WeakRef<Node>;
  texts?: string[];
  /** All that its fields were seen to hold. */
  values: Set<string>;
}

const memories = new Map<string, Memory>();

/** A sighting with its position, and no name that a peer has too. */
export type CountedSighting = Sighting & { place: CountedPlace };

export function counted(sightings: Sighting[]): CountedSighting[] {
  const peersOn = peerFinder();
  const routes = new Map(
    [...new Set(sightings.map(({ route }) => route))].map((route) => {
      const peers = peersOn(route);
      const names = new Map<number | undefined, number>();
      for (const name of peers.map(nameOf).filter(Boolean).map(checksum)) names.set(name, (names.get(name) ?? 0) + 1);
      return [route, { positions: new Map<Node | undefined, number>(peers.map((peer, at) => [peer, at])), names }];
    }),
  );
  return sightings.map((sighting) => {
    const { positions, names } = routes.get(sighting.route) ?? {};
    const { name, ...place } = sighting.place;
    const isUnique = name !== undefined && (names?.get(name) ?? 0) <= 1;
    const position = { at: positions?.get(sighting.node) ?? -1, of: positions?.size ?? 0 };
    return { ...sighting, place: { ...position, ...place, ...(isUnique && { name }) } };
  });
}

/** Masks these for the rest of the chat. */
export function hide(notes: ChatNotes, sightings: Sighting[]): void {
  if (sightings.length === 0) return;
  const places = { ...placesIn(notes) };
  const peersOn = peerFinder();
  const hiddenNow = new Set(sightings.map(({ node }) => node));
  const findTerms = termFinder(sightings.flatMap(({ texts = [] }) => texts.flatMap(termsOf)));
  const inOtherRows = new Map<Route, Set<string>>();
  for (const { route, place, node, texts, values } of counted([...new Set(sightings)])) {
    if (!inOtherRows.has(route)) {
      const others = peersOn(route).filter((peer) => !hiddenNow.has(peer));
      inOtherRows.set(route, new Set(others.flatMap(textsOf).flatMap(findTerms).map(String)));
    }
    const terms = texts?.flatMap(termsOf) ?? [];
    const common = terms.flatMap((term, at) => (inOtherRows.get(route)?.has(String(term)) ? at : []));
    const id = newId().slice(0, 10);
    places[route] = [...(places[route] ?? []), { ...place, id, common }];
    memories.set(id, { node: node && new WeakRef(node), texts, values: new Set(values) });
  }
  notes.set(HIDDEN_PLACES, places);
}

/** For something that the person hid in a way that tells no place. It is never found, so they are asked again. */
export function hideUnknown(notes: ChatNotes): void {
  notes.set(HIDDEN_PLACES, { ...placesIn(notes), [NOWHERE]: [{ at: 0, page: pageChecksum(), content: 0 }] });
}

/** Finds what the person hid on the page as it is now. In doubt it takes every candidate, and reports the doubt. */
export function findHidden(notes?: ChatNotes): Hidden {
  const hidden: Hidden = { nodes: [], contents: [], terms: [], unseen: [], isInDoubt: false };
  const peersOn = peerFinder();
  for (const [route, places] of Object.entries(notes ? placesIn(notes) : {})) {
    const find = placeFinder(peersOn(route));
    for (const place of places) {
      if ("id" in place) {
        const memory = memories.get(place.id) ?? { values: new Set() };
        memories.set(place.id, memory);
        add(hidden, place, memory, find(place, { node: memory.node?.deref(), texts: memory.texts }));
      } else {
        const nodes = peersOn(route).filter((peer, at) => mayBe(place, peer, at));
        hidden.nodes.push(...nodes);
        hidden.contents.push(...nodes.flatMap((node) => [...textsOf(node), ...valuesOf(node)]));
        hidden.isInDoubt = true;
      }
    }
  }
  const saved = inNewRows(hidden.unseen);
  hidden.nodes.push(...saved);
  hidden.contents.push(...saved.flatMap(textsOf));
  return hidden;
}

function add(hidden: Hidden, place: HiddenPlace, memory: Memory, { nodes, sure }: Match): void {
  if (sure) {
    memory.node = new WeakRef(sure);
    memory.texts ??= textsOf(sure);
    for (const value of valuesOf(sure)) memory.values.add(value);
  }
  const { texts, values } = memory;
  const terms = place.isLabel ? [] : (texts ?? []).flatMap(termsOf).filter((_, at) => !place.common.includes(at));
  hidden.nodes.push(...nodes);
  hidden.contents.push(...(texts ?? []), ...values);
  hidden.terms.push(...terms, ...[...values].flatMap(termsOf));
  const known = [...values].map(weakChecksum);
  const stored = [...(texts ? [] : place.own), ...(place.typed ?? [])];
  hidden.unseen.push(...stored.filter((one) => !known.includes(one)));
  hidden.isInDoubt ||= !sure || Boolean(place.typed);
}

function mayBe({ at, page, content, name }: BarePlace, peer: Node, position: number): boolean {
  const said = (isElement(peer) && valuesOf(peer)[0]) || peer.textContent?.trim();
  const isNamed = nameOf(peer) !== "" && checksum(nameOf(peer)) === name;
  return isNamed || (said && checksum(said) === content) || (page === pageChecksum() && position === at);
}

function placesIn(notes: ChatNotes): Record<Route, (HiddenPlace | BarePlace)[]> {
  return (notes.get(HIDDEN_PLACES) ?? {}) as Record<Route, (HiddenPlace | BarePlace)[]>;
}
