import { CopilotError } from "#core/errors";
import type { ClientToolContext } from "../../tools/client-tool.js";
import type { Screenshot } from "../picture/capture.js";
import { beneath, wordsIn } from "./beneath.js";
import { doubtAbout, noteChecked, noteHiddenHere } from "./doubt.js";
import { hide, hideUnknown } from "./hidden-places.js";
import { type Masks, maskFinder } from "./masks.js";
import { sightingOf } from "./places.js";
import { REMOVED, type SharedLine, type SharingAnswer, type SharingQuestion, textWithout } from "./question.js";
import { noteRemoved, wasRemoved } from "./removed-lines.js";
import type { SharingOptions, Topic } from "./share.js";

/** How one call of a page tool sees the page, and passes on what it saw. A refusal throws `denied`. */
export interface PageAccess {
  /** The masks in force for the call's chat, on the page as it is now. */
  findMasks(): Masks;
  /** Resolves with the text that the person agreed to share. */
  share(lines: SharedLine[], topic?: Topic): Promise<string>;
  /** Resolves with the picture that the person agreed to share. */
  sharePicture(screenshot: Screenshot): Promise<Blob>;
}

export function pageAccess(context: ClientToolContext, { consent, mask }: SharingOptions): PageAccess {
  const { notes, toolCallId } = context;
  const find = maskFinder(mask, notes);
  let latest: Masks | undefined;

  function findMasks(): Masks {
    latest = find();
    return latest;
  }

  /** `words` are those of the page in the content. `isChecked` says that the person saw it on the card. */
  async function ask<Content extends Blob | string>(
    topic: Topic,
    content: Content,
    words: string[],
    lines?: SharingQuestion["lines"],
  ): Promise<SharingAnswer & { content: Content; isChecked?: boolean }> {
    const doubt = doubtAbout(words, latest ?? findMasks(), context);
    if (consent === false && !doubt) return { content };
    const details: SharingQuestion = { lines, doubt };
    const answer = await context.askConsent({ topic, content, details, evenIfAllowed: Boolean(doubt) });
    if (!answer.share) {
      throw new CopilotError(
        "denied",
        "The person chose not to share this. Go on without it, and do not ask again unless they offer.",
      );
    }
    const shared = (answer.content ?? content) as Content;
    // A host's own card can hand back other content without saying what it took out.
    const isUnknown = !answer.details && shared !== content;
    if (isUnknown) hideUnknown(notes);
    if (shared !== content) noteHiddenHere(notes, toolCallId);
    const isChecked = !isUnknown && Boolean(doubt || answer.details);
    return { ...(answer.details as SharingAnswer | undefined), content: shared, isChecked };
  }

  async function share(all: SharedLine[], topic: Topic = "page"): Promise<string> {
    const earlier = all.filter(({ shown, nodes }) => shown && !nodes?.length && wasRemoved(notes, shown));
    const lines = all.map((line): SharedLine => (earlier.includes(line) ? { text: REMOVED } : line));
    const wordsOf = (some: SharedLine[]): string[] => some.flatMap(({ shown }) => shown ?? []);
    // The page can change while the person reads.
    const sightings = lines.map(({ nodes = [] }) => nodes.map(sightingOf));

    const listed = lines.map(({ text, shown, kind }) => ({ text, shown, kind }));
    const { content, removed = [], isChecked } = await ask(topic, textWithout(lines, []), wordsOf(lines), listed);
    const taken = lines.filter((_, at) => removed.includes(at));
    hide(
      notes,
      removed.flatMap((at) => sightings[at] ?? []),
    );
    noteRemoved(notes, wordsOf(taken.filter(({ nodes }) => !nodes?.length)));
    if (earlier.length + taken.length > 0) noteHiddenHere(notes, toolCallId);
    if (isChecked) noteChecked(context, wordsOf(lines.filter((line) => !taken.includes(line))));
    return taken.length > 0 ? textWithout(lines, removed) : content;
  }

  async function sharePicture({ blob, view }: Screenshot): Promise<Blob> {
    const masks = latest ?? findMasks();
    const { content, boxes = [], isChecked } = await ask("page", blob, wordsIn(view, masks));
    const hidden = beneath(view, boxes);
    hide(notes, hidden);
    if (isChecked) noteChecked(context, wordsIn(view, masks, hidden));
    return content;
  }

  return { findMasks, share, sharePicture };
}
