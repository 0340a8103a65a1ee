import { createHash } from "node:crypto";

/** Each purpose has its own sequence, so that one more draw for one leaves the others as they were. */
export function randomFor(seed, purpose) {
  let draws = 0;
  const next = () => createHash("sha256").update(`${seed} ${purpose} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return { between, chance: (share) => next() < share, pick: (items) => items[between(0, items.length - 1)] };
}
