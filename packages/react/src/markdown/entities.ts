import { chunk } from "../components/loading/chunk.js";

const COMMON = new Map(Object.entries({ quot: 34, amp: 38, apos: 39, lt: 60, gt: 62, nbsp: 160 }));
const OTHER_NAME = new RegExp(`&(?!(?:${[...COMMON.keys()].join("|")});)\\w{2,8};`);

export const entityNamesChunk = chunk(() => import("./entity-names.js"));

export function needsEntityNames(text: string): boolean {
  return OTHER_NAME.test(text);
}

/** A name whose table is still on its way shows as nothing. */
export function decodeEntities(text: string): string {
  const names = entityNamesChunk.get();
  return text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|(\w{2,8}));/gi, (entity, digits?: string, name = "") => {
    const code = digits ? Number(`0${digits}`) : (names?.named ?? COMMON).get(name);
    if (code === undefined) return names === undefined ? "" : entity;
    const valid = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return String.fromCodePoint(valid ? code : 0xfffd);
  });
}
