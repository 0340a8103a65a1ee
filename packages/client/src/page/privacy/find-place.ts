// Which of a route's nodes a hidden place now is. A place whose content has changed is masked, but never trusted.
import { bitsIn, checksum, TELLING_BITS } from "./checksums.js";
import { type Look, lookOf, nameOf, type Place, pageChecksum, rowsOfPage, textsOf } from "./places.js";

/** A match counts as certain if chance would give it less than once in 2 to the power of this. */
const SURE_BITS = 5;
/** The share of a row's checksums that must be the same for it to pass as that row, changed. */
const MOSTLY = 0.6;

/** With its position among its peers, and their number. */
export type CountedPlace = Place & { at: number; of: number };

/** What this page load has seen of a place. */
export interface Seen {
  node?: Node;
  texts?: string[];
}

export interface Match {
  /** All that may be it. */
  nodes: Node[];
  /** It is this one, and says what it said. */
  sure?: Node;
}

interface Peer extends Look {
  node: Node;
}

/** Reads the peers once, for all the places among them. */
export function placeFinder(nodes: Node[]): (place: CountedPlace, seen: Seen) => Match {
  const peers = nodes.map((node): Peer => ({ node, ...lookOf(node) }));
  const page = pageChecksum();
  let names: number[] | undefined;

  function named({ name }: Place): Node[] {
    if (name === undefined) return [];
    names ??= nodes.map((node) => checksum(nameOf(node)));
    return nodes.filter((node, at) => names?.[at] === name && nameOf(node));
  }

  return (place, seen) => {
    const isSamePage = place.page === page;
    const live = seen.node?.isConnected && seen.node.ownerDocument?.defaultView ? seen.node : undefined;
    const inPlace = live ?? (isSamePage && place.of === peers.length ? nodes[place.at] : undefined);
    const byName = named(place);
    const saysTheSame = (node: Node): boolean => !seen.texts || textsOf(node).join() === seen.texts.join();
    const alike = peers.filter(({ own, node }) => isEqual(own, place.own) && saysTheSame(node));
    const rivals = peers.filter(({ around }) => isEqual(around, place.around));
    const exact = alike.filter(({ around }) => isEqual(around, place.around)).map(({ node }) => node);
    const ownBits = seen.texts?.length ? 3 * seen.texts.join("").length : bitsIn(place.own);
    const beatsChance = (among: Peer[]): boolean => ownBits >= SURE_BITS + Math.log2(among.length);
    const isItsRow = rivals.length === 1 && bitsIn(place.around) >= SURE_BITS;

    if (place.own.length === 0) {
      // A field or a shape has no words, so it goes by its name, its row or its position.
      const inRow = isSamePage && isItsRow ? exact : [];
      const known = [...byName, ...inRow, ...(live ? [live] : [])];
      if (known.length > 0) return { nodes: known, sure: known[0] };
      const near = isSamePage ? [nodes[place.at] ?? [], place.of === peers.length ? [] : exact].flat() : [];
      return { nodes: near, sure: inPlace && exact.includes(inPlace) ? inPlace : undefined };
    }

    // Another record's page has the same labels, and its value may have the same checksum.
    if (isSamePage || seen.texts) {
      const isUnmoved = inPlace && exact.includes(inPlace) && (live || ownBits >= SURE_BITS);
      if (isUnmoved && !beatsChance(rivals)) return { nodes: [inPlace], sure: inPlace };
      if (exact.length > 0 && (isItsRow || beatsChance(rivals))) return { nodes: exact, sure: exact[0] };
      if (seen.texts && alike.length === 1 && beatsChance(peers)) {
        return { nodes: alike.map(({ node }) => node), sure: alike[0]?.node };
      }
    }
    const changed = isSamePage ? mostAlike(place, peers) : [];
    const moved = ownBits > Math.log2(peers.length) + 1 ? alike.map(({ node }) => node) : [];
    const rest = changed.length + exact.length > 0 || !inPlace ? [] : [inPlace];
    return { nodes: [...byName, ...(isSamePage ? exact : []), ...changed, ...moved, ...rest] };
  };
}

/** After a reload, a saved form is known as a row by the checksums that come together in it. One alone says too little. */
export function inNewRows(checksums: number[]): Node[] {
  const wanted = new Set(checksums.filter((one) => bitsIn([one]) >= TELLING_BITS));
  const rows = wanted.size > 0 ? rowsOfPage() : [];
  return rows.flatMap((row) => {
    const found = row.filter(([, one]) => wanted.has(one));
    const distinct = [...new Set(found.map(([, one]) => one))];
    const bits = bitsIn(distinct) - distinct.length * Math.log2(wanted.size / distinct.length);
    return bits >= SURE_BITS + Math.log2(rows.length) ? found.map(([node]) => node) : [];
  });
}

function isEqual(a: number[], b: number[]): boolean {
  return a.length === b.length && a.every((one, at) => one === b[at]);
}

/** The same place in the row that is most like the one in which it was. */
function mostAlike({ own, around }: Look, peers: Peer[]): Node[] {
  const shared = (a: number[], b: number[]): number => bitsIn(a.filter((one, at) => one === b[at]));
  const inColumn = peers.filter((peer) => peer.around.indexOf(0) === around.indexOf(0));
  const scores = inColumn.map((peer) => shared(own, peer.own) + shared(around, peer.around));
  const needed = MOSTLY * bitsIn(around.length > 0 ? around : own);
  const best = scores.reduce((most, score) => Math.max(most, score), Math.max(1, needed));
  return inColumn.filter((_, at) => scores[at] === best).map(({ node }) => node);
}
