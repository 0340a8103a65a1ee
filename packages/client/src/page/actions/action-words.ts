// What the card says of each action. It is apart from actions.ts, so that showing a card loads nothing that works the page.
import { TOGGLE_ROLE } from "./fields.js";
import type { PageAction, PageStep } from "./plan.js";

type OfTarget = (target: string) => string;
type OfBoth = (target: string, other: string) => string;

/** The card's sentences, in the person's language. */
export type PlanWords = Record<"planClick" | "planDoubleClick" | "planRightClick" | "planHover", OfTarget> &
  Record<"planClear" | "planTick" | "planUntick" | "planSelectAll" | "planScroll", OfTarget> &
  Record<"planTickRow" | "planUntickRow" | "planWait" | "planWaitGone" | "planGoTo", OfTarget> &
  Record<"planFill" | "planChoose" | "planPress" | "planSelect" | "planAttach" | "planDrag", OfBoth>;

/** The parts of a step as the card writes them. */
export interface Phrases extends Record<"target" | "value" | "to", string> {
  /** Present if the target is a checkbox that has nothing but its row to be called by. */
  row?: string;
}

function saySwitch(words: PlanWords, { target, row }: Phrases, isOn: boolean): string {
  return row
    ? (isOn ? words.planTickRow : words.planUntickRow)(row)
    : (isOn ? words.planTick : words.planUntick)(target);
}

export const ACTION_WORDS: Record<PageAction, (words: PlanWords, phrases: Phrases, step: PageStep) => string> = {
  click: (words, phrases, { unlabelled: { isTicked } = {} }) =>
    isTicked === undefined ? words.planClick(phrases.target) : saySwitch(words, phrases, !isTicked),
  double_click: (words, { target }) => words.planDoubleClick(target),
  right_click: (words, { target }) => words.planRightClick(target),
  hover: (words, { target }) => words.planHover(target),
  fill(words, phrases, step) {
    const { target, value } = phrases;
    const isSwitched = TOGGLE_ROLE.test(step.role ?? "") && /^(true|false)$/.test(step.value ?? "");
    if (isSwitched) return saySwitch(words, phrases, step.value === "true");
    return step.value ? words.planFill(target, value) : words.planClear(target);
  },
  choose: (words, { target, value }) => words.planChoose(target, value),
  press: (words, { target }, { value = "" }) => words.planPress(target, value),
  select_text: (words, { target, value }, step) =>
    step.value ? words.planSelect(target, value) : words.planSelectAll(target),
  attach: (words, { target, value }) => words.planAttach(target, value),
  scroll: (words, { target }) => words.planScroll(target),
  drag: (words, { target, to }) => words.planDrag(target, to),
  wait_for: (words, { target }, { value }) => (value === "gone" ? words.planWaitGone : words.planWait)(target),
  go_to: (words, { target }) => words.planGoTo(target),
};
