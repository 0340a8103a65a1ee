// Which steps need the person's approval, and whether a step is still the one that they approved.

import { CopilotError } from "#core/errors";
import { directCallOf } from "#core/tools/direct-call";
import { isInside } from "../../dom/flat-tree.js";
import type { ClientToolContext } from "../../tools/client-tool.js";
import { isAllowed } from "../../tools/permissions.js";
import type { Masks } from "../privacy/masks.js";
import { ACTIONS } from "./actions.js";
import { type Intent, isSameIntent } from "./intent.js";
import {
  type JobTable,
  type PageActionOptions,
  type PageStep,
  PLAN_TOPIC,
  type PlanAnswer,
  type PlanQuestion,
} from "./plan.js";
import type { PlanState } from "./plan-state.js";
import { rowText } from "./targets/rows.js";

export interface PlanApproval {
  /** Whether this step may run without a question. */
  covers(at: number, actual: Intent): boolean;
  /** Whether any of the steps from `at` on needs a question. */
  isNeeded(at: number): boolean;
  /** Asks about the steps from `at` on, for these rows if there are any. Throws `denied`. */
  secure(at: number, table?: JobTable): Promise<PlanAnswer>;
  /**
   * A fill changes the text of the rows around its field, which are still the rows that later steps were approved for.
   * Call before the fill, and the returned function after it. There is none if no step is in such a row.
   */
  followRows(at: number, field: Element, masks: Masks): ((after: Masks) => void) | undefined;
}

export function planApproval(
  context: ClientToolContext,
  { approval = true, consent }: PageActionOptions,
  plan: PlanState,
): PlanApproval {
  // The standing permission is for what a model plans. It never covers rows, or steps that the app or a file has supplied.
  const isDirect = directCallOf(context.messages) !== undefined || plan.pass.steps.some(({ isKept }) => isKept);
  const needsCard = plan.pass.steps.some((step) => step.needsCard);
  const canAllowRoutine = approval === true && !plan.job && !isDirect;

  /** It may end while the plan runs, or while a reload has paused it. */
  const hasPermission = (): boolean => isAllowed(context.threadId, PLAN_TOPIC);

  function needsApproval({ step }: Intent): boolean {
    const isActive = !ACTIONS[step.action].isHarmless;
    if (needsCard && isActive) return true;
    return typeof approval === "function" ? approval({ ...step }) : approval && isActive;
  }

  function covers(at: number, actual: Intent): boolean {
    if (!needsApproval(actual)) return true;
    const given = plan.pass.approved[at];
    return (
      given !== undefined && isSameIntent(given, actual) && (given.wasShown || (actual.isRoutine && hasPermission()))
    );
  }

  const uncovered = (at: number): Intent[] =>
    plan.pass.intents.slice(at).filter((intent, offset) => !covers(at + offset, intent));

  async function secure(at: number, table?: JobTable): Promise<PlanAnswer> {
    const { intents, approved } = plan.pass;
    const [rest, open] = [intents.slice(at), uncovered(at)];
    const evenIfAllowed = !canAllowRoutine || open.some(({ isRoutine }) => !isRoutine);
    const steps = rest.map(({ step }) => step);
    const hasChanged = approved[at]?.wasShown === true;
    const returnTo = table && plan.returnTo;
    const details: PlanQuestion = {
      toolCallId: context.toolCallId,
      steps,
      hasChanged,
      canAllowRoutine,
      canAllowReading: consent !== false && !isDirect,
      table,
      returnTo,
    };
    const rows = table ? [table.columns, ...table.rows].map((cells) => JSON.stringify(cells)) : [];
    const back = returnTo ? [`first go_to ${JSON.stringify(returnTo)}`] : [];
    const content = [...back, ...steps.map(inWords), ...rows].join("\n");
    // The standing permission answers without a card, and covers only what proves to be routine.
    const wasShown = evenIfAllowed || !hasPermission();
    const answer = await context.askConsent({ topic: PLAN_TOPIC, content, details, evenIfAllowed });
    if (!answer.share) {
      throw new CopilotError(
        "denied",
        "The person denied the plan. Do not try it again or another way unless they ask.",
      );
    }
    for (const [offset, intent] of rest.entries()) {
      if (wasShown || open.includes(intent)) approved[at + offset] = { ...intent, wasShown };
    }
    return answer.details ?? {};
  }

  function followRows(at: number, field: Element, masks: Masks): ((after: Masks) => void) | undefined {
    const { intents, approved } = plan.pass;
    const rows = new Set(
      intents.flatMap(({ rowElement }) => (rowElement && isInside(field, rowElement) ? rowElement : [])),
    );
    if (rows.size === 0) return undefined;
    const before = new Map([...rows].map((row) => [row, rowText(row, masks)]));
    return (after) => {
      for (const intent of [...intents.slice(at + 1), ...Object.values(approved)]) {
        const { rowElement, step } = intent;
        if (rowElement && step.row !== undefined && before.get(rowElement) === step.row) {
          intent.step = { ...step, row: rowText(rowElement, after) };
        }
      }
    };
  }

  return { covers, isNeeded: (at) => uncovered(at).length > 0, secure, followRows };
}

function inWords({ action, role, name, row, in: place, dialog, value, at, to, toAt }: PageStep): string {
  const parts = Object.entries({
    "": name,
    "in row": row,
    in: place,
    "in dialog": dialog,
    with: value,
    at,
    to,
    "to at": toAt,
  });
  const quoted = parts.flatMap(([word, text]) => (text === undefined ? [] : [word, JSON.stringify(text)]));
  return [action, role, ...quoted].filter(Boolean).join(" ");
}
