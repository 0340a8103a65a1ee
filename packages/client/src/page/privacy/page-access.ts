import { CopilotError } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import type { Screenshot } from "../picture/capture.js";
import { checksum, hide, hideUnknown, sight } from "./hidden-places.js";
import { type Masks, maskFinder } from "./masks.js";
import { REMOVED, type SharedLine, type SharingAnswer, type SharingQuestion, textWithout } from "./question.js";
import type { SharingOptions, Topic } from "./share.js";

const REMOVED_LINES = "removedLines";

export type { SharedLine };

/** How one call of a page tool sees the page, and passes on what it saw. A refusal throws `denied`. */
export interface PageAccess {
  /** The masks in force for the call's chat, on the page as it is now. */
  findMasks(): Masks;
  /** Resolves with the text that the person agreed to share, and the lines that they took out. */
  share(lines: SharedLine[], topic?: Topic): Promise<{ text: string; removed: SharedLine[] }>;
  /** Resolves with the picture that the person agreed to share. */
  sharePicture(screenshot: Screenshot): Promise<Blob>;
}

/** Lost masks that the person knew of when they allowed the chat. Like that permission, it ends with the page load. */
const accepted = new Set<string>();

export function pageAccess(
  context: Pick<ClientToolContext, "threadId" | "notes" | "askConsent">,
  { consent, mask }: SharingOptions,
): PageAccess {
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
    // A host's own card can hand back other content without saying what it took out.
    if (!answer.details && (answer.content ?? content) !== content) hideUnknown(notes);
    return { ...(answer.details as SharingAnswer | undefined), content: (answer.content ?? content) as Content };
  }

  async function share(all: SharedLine[], topic: Topic = "page"): ReturnType<PageAccess["share"]> {
    // A line that stands for nothing on the page, such as a logged error, is known again by its words.
    const earlier = (notes.get(REMOVED_LINES) ?? []) as number[];
    const wasRemoved = ({ shown, nodes }: SharedLine): boolean =>
      Boolean(shown && !nodes?.length && earlier.includes(checksum(shown)));
    const lines = all.map((line): SharedLine => (wasRemoved(line) ? { text: REMOVED } : line));
    // The page can change while the person reads.
    const sightings = lines.map(({ nodes = [] }) => nodes.map(sight));

    const listed = lines.map(({ text, shown, kind }) => ({ text, shown, kind }));
    const { content, removed = [] } = await ask(topic, textWithout(lines, []), listed);
    hide(
      notes,
      removed.flatMap((at) => sightings[at] ?? []),
    );
    const taken = lines.filter((_, at) => removed.includes(at));
    const placeless = taken.filter(({ nodes }) => !nodes?.length).map(({ shown = "" }) => checksum(shown));
    if (placeless.length > 0) notes.set(REMOVED_LINES, [...earlier, ...placeless]);
    return {
      text: taken.length > 0 ? textWithout(lines, removed) : content,
      removed: [...all.filter(wasRemoved), ...taken],
    };
  }

  async function sharePicture({ blob, beneath }: Screenshot): Promise<Blob> {
    const { content, boxes = [] } = await ask("page", blob);
    hide(notes, beneath(boxes));
    return content;
  }

  return { findMasks, share, sharePicture };
}
