import { CopilotError } from "#core/errors";
import { isOwnUi, queryScopes } from "../../dom/flat-tree.js";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { settle } from "../activity/settle.js";
import { LOADING_TEXT } from "../activity/signs.js";
import type { Masks } from "../privacy/masks.js";
import { type PageAccess, pageAccess } from "../privacy/page-access.js";
import type { SharedLine } from "../privacy/question.js";
import type { SharingOptions } from "../privacy/share.js";
import { differenceOf, type KnownLine } from "./difference.js";
import { type Line, type Outline, type OutlineOptions, takeOutline, wholeOutline } from "./outline.js";
import { elementFor } from "./references.js";
import { LIVE_REGION } from "./roles.js";
import { withShortRows } from "./short-rows.js";

const LIMIT_MS = 5000;
/** A page that has been left alone needs less time to show that it is at rest than one that was just used. */
const QUIET_BEFORE_READING_MS = 100;
const MAX_UNSEEN = 8;
const REFUSED_FIELD = "[aria-invalid=true], :is(input, select, textarea):user-invalid";
const STILL_LOADING = { text: "The page is still loading. Read it again if you need what is missing." };

/** The outline that the model last got, and the calls whose results add up to it. */
interface Base {
  threadId: string;
  callIds: string[];
  header: string;
  lines: KnownLine[];
  fullPage: boolean;
}

interface ReadArguments {
  fullPage?: boolean | null;
  ref?: string | null;
  positions?: boolean | null;
  part?: string | null;
}

/** What the page's live regions have said. A toast may be gone before the page is read. */
export interface Announcements {
  lines: Line[];
  /** Call while the page changes. */
  note(): void;
}

export interface ChangeOptions {
  /** More text of the page, which needs the same consent. */
  preface?: SharedLine[];
  announcements?: Announcements;
  quietMs?: number;
}

let base: Base | undefined;
/** What each live region held when it was last read. Only a change of that is news. */
const lastSaid = new WeakMap<Element, string | null>();

/** The result of `read_page`. */
export async function sharePage(
  { fullPage, ref, positions, part }: ReadArguments,
  context: ClientToolContext,
  options: SharingOptions,
): Promise<string> {
  const reading: OutlineOptions = {
    fullPage: Boolean(fullPage || ref),
    within: ref ? elementFor(ref) : undefined,
    positions: Boolean(positions),
    part: Number(part || 1),
  };
  if (!Number.isInteger(reading.part) || Number(reading.part) < 1) {
    throw new CopilotError("invalid_arguments", `The part is a number from 1 up, not ${JSON.stringify(part)}.`);
  }
  const access = pageAccess(context, options);
  const { outline, notes } = await readAtRest(context, access, reading, { quietMs: QUIET_BEFORE_READING_MS });
  const text = await access.share([...wholeOutline(outline, reading.part), ...notes]);
  if (!reading.within && reading.part === 1) {
    const isComparable = !reading.positions && !(reading.fullPage && outline.isCut);
    base = isComparable ? toBase(context, outline, [], Boolean(reading.fullPage)) : undefined;
  }
  return text;
}

/**
 * What has changed since the outline that the model last got, once the page has settled. The whole outline if the model
 * no longer has that one.
 */
export async function shareChanges(
  context: ClientToolContext,
  options: SharingOptions,
  { preface = [], ...waiting }: ChangeOptions = {},
): Promise<string> {
  const access = pageAccess(context, options);
  const known = base?.threadId === context.threadId && base.callIds.every(context.isInRequest) ? base : undefined;
  const fullPage = known?.fullPage ?? false;
  const { outline, notes } = await readAtRest(context, access, { fullPage }, waiting);

  const whole = wholeOutline(outline);
  const changes = known && !outline.isCut ? changesSince(known, outline) : undefined;
  const isShorter = changes !== undefined && lengthOf(changes) < lengthOf(whole);
  const lines = [...preface.filter(({ text }) => text), ...(isShorter ? changes : whole), ...notes];
  const text = await access.share(lines);
  base = toBase(context, outline, isShorter && known ? known.callIds : [], fullPage);
  return text;
}

function changesSince(known: Base, { header, lines }: Outline): SharedLine[] {
  const changes = [
    ...(header.text === known.header ? [] : [header]),
    ...withShortRows(differenceOf(known.lines, lines)),
  ];
  return [{ text: changes.length > 0 ? "What changed on the page:" : "Nothing changed on the page." }, ...changes];
}

function lengthOf(lines: SharedLine[]): number {
  return lines.reduce((sum, { text }) => sum + text.length, 0);
}

function toBase(context: ClientToolContext, outline: Outline, earlierCalls: string[], fullPage: boolean): Base {
  return {
    threadId: context.threadId,
    callIds: [...earlierCalls, context.toolCallId],
    header: outline.header.text,
    lines: outline.lines.map(({ text, reference, role, depth }) => ({ text, reference, role, depth })),
    fullPage,
  };
}

export function announcementLog(findMasks: () => Masks): Announcements {
  const lines: Line[] = [];
  function note(): void {
    const regions = queryScopes([document], LIVE_REGION).filter(
      (region) => !isOwnUi(region) && region.textContent !== (lastSaid.get(region) ?? ""),
    );
    if (regions.length === 0) return;
    for (const region of regions) lastSaid.set(region, region.textContent);
    lines.push(...linesIn(regions, findMasks()).filter((line) => line.role === "text" && !saysLoading(line)));
    lines.splice(0, lines.length - 4 * MAX_UNSEEN);
  }
  return { lines, note };
}

/** The outline once the page has settled, with notes on what it does not show and on what is still loading. */
async function readAtRest(
  { signal }: ClientToolContext,
  access: PageAccess,
  reading: OutlineOptions,
  { quietMs, announcements = announcementLog(access.findMasks) }: ChangeOptions,
): Promise<{ outline: Outline; notes: SharedLine[] }> {
  const onChange = reading.within ? undefined : announcements.note;
  onChange?.();
  const deadline = performance.now() + LIMIT_MS;
  for (;;) {
    const limitMs = deadline - performance.now();
    const { isLoading } = await settle(signal, { quietMs, limitMs, onChange });
    const masks = access.findMasks();
    const outline = takeOutline(masks, reading);
    const isAnnouncingLoad = outline.lines.some(saysLoading);
    if (isAnnouncingLoad && performance.now() < deadline) continue;

    const refused = reading.within ? [] : linesIn(queryScopes(masks.scopes, REFUSED_FIELD), masks);
    const notes = unseenOf([...announcements.lines, ...refused], outline);
    return { outline, notes: isLoading || isAnnouncingLoad ? [...notes, STILL_LOADING] : notes };
  }
}

function linesIn(elements: Element[], masks: Masks): Line[] {
  const ofPage = elements.filter((element) => !isOwnUi(element)).slice(-MAX_UNSEEN);
  return ofPage.flatMap((within) => takeOutline(masks, { within, fullPage: true }).lines);
}

/** A toast may be gone before the page is at rest, and a message or a refused field may lie out of view. */
function unseenOf(lines: Line[], outline: Outline): SharedLine[] {
  const isSeen = ({ shown = "" }: Line): boolean => outline.lines.some((line) => line.shown?.includes(shown));
  const unseen = [...new Map(lines.filter((line) => !isSeen(line)).map((line) => [line.shown, line])).values()];
  const listed = unseen.slice(-MAX_UNSEEN).map((line) => ({ ...line, text: line.text.trim() }));
  return listed.length > 0 ? [{ text: "Out of view, or shown only for a moment:" }, ...listed] : [];
}

function saysLoading({ role, shown = "" }: Line): boolean {
  return (role === "text" || role === "heading") && LOADING_TEXT.test(shown);
}
