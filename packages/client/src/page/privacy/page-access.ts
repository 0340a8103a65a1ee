import { CopilotError } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import type { Box } from "../dom/box.js";
import { checksum, hide, sighter } from "./hidden-places.js";
import { type Masks, maskFinder } from "./masks.js";
import type { SharingOptions, Topic } from "./share.js";

const REMOVED = "[removed by the person]";
const REMOVED_LINES = "removedLines";

export interface SharedLine {
  /** What the model is given. */
  text: string;
  /** All of the page's words in `text`, for the person. A line without them is always sent, and not listed. */
  shown?: string;
  /** For the card's look. */
  kind?: "heading" | "field" | "button" | "link" | "row" | "image";
  /** What stays masked in this chat if the person removes the line. */
  nodes?: Node[];
}

/** The `details` of a page tool's question. */
export interface SharingQuestion {
  /** One for each line of the content. */
  lines?: Pick<SharedLine, "shown" | "kind">[];
  /** Something that the person hid earlier could not be found, so it may be showing. */
  hasLostMask?: boolean;
}

/** The `details` of its answer. */
export interface SharingAnswer {
  /** Indexes into `lines`. */
  removed?: number[];
  /** Black boxes, in fractions of the picture's width and height. */
  boxes?: Box[];
}

/** How one call of a page tool sees the page, and passes on what it saw. A refusal throws `denied`. */
export interface PageAccess {
  /** The masks in force for the call's chat, on the page as it is now. */
  findMasks(): Masks;
  /** Resolves with the text that the person agreed to share, and the lines that they took out. */
  share(lines: SharedLine[], topic?: Topic): Promise<{ text: string; removed: SharedLine[] }>;
  sharePicture(picture: Blob): Promise<{ picture: Blob; boxes: Box[] }>;
}

/** Lost masks that the person knew of when they allowed the chat. Like that permission, it ends with the page load. */
const accepted = new Set<string>();

export function pageAccess(context: ClientToolContext, { consent, mask }: SharingOptions): PageAccess {
  const { notes, threadId } = context;
  const find = maskFinder(mask, notes);
  let latest: Masks | undefined;

  function findMasks(): Masks {
    latest = find();
    return latest;
  }

  async function ask<Content extends Blob | string>(
    topic: Topic,
    content: Content,
    lines?: SharingQuestion["lines"],
  ): Promise<SharingAnswer & { content: Content }> {
    const lost = (latest ?? findMasks()).lost.map((key) => [threadId, topic, location.href, key].join(" "));
    const hasLostMask = lost.some((key) => !accepted.has(key));
    if (consent === false && !hasLostMask) return { content };
    const details: SharingQuestion = { lines, hasLostMask };
    const answer = await context.askConsent({ topic, content, details, evenIfAllowed: hasLostMask });
    if (!answer.share) {
      throw new CopilotError(
        "denied",
        "The person chose not to share this. Go on without it, and do not ask again unless they offer.",
      );
    }
    if (answer.forThisChat) for (const key of lost) accepted.add(key);
    return { ...(answer.details as SharingAnswer | undefined), content: (answer.content ?? content) as Content };
  }

  async function share(all: SharedLine[], topic: Topic = "page"): ReturnType<PageAccess["share"]> {
    // A line that stands for nothing on the page, such as a logged error, is known again by its words.
    const earlier = (notes.get(REMOVED_LINES) ?? []) as number[];
    const wasRemoved = ({ shown, nodes }: SharedLine): boolean =>
      Boolean(shown && !nodes?.length && earlier.includes(checksum(shown)));
    const lines = all.map((line): SharedLine => (wasRemoved(line) ? { text: REMOVED } : line));
    const textWithout = (removed: number[]): string =>
      lines.map(({ text }, at) => (removed.includes(at) ? REMOVED : text)).join("\n");
    // The page can change while the person reads.
    const sight = sighter();
    const sightings = lines.map(({ nodes = [] }) => nodes.map(sight));

    const listed = lines.map(({ shown, kind }) => ({ shown, kind }));
    const { content, removed = [] } = await ask(topic, textWithout([]), listed);
    hide(
      notes,
      removed.flatMap((at) => sightings[at] ?? []),
    );
    const taken = lines.filter((_, at) => removed.includes(at));
    const placeless = taken.filter(({ nodes }) => !nodes?.length).map(({ shown = "" }) => checksum(shown));
    if (placeless.length > 0) notes.set(REMOVED_LINES, [...earlier, ...placeless]);
    return { text: taken.length > 0 ? textWithout(removed) : content, removed: [...all.filter(wasRemoved), ...taken] };
  }

  async function sharePicture(picture: Blob): ReturnType<PageAccess["sharePicture"]> {
    const { content, boxes = [] } = await ask("page", picture);
    return { picture: content, boxes };
  }

  return { findMasks, share, sharePicture };
}
