import type { ClientToolContext } from "../../tools/client-tool.js";
import { nextTask } from "../activity/clock.js";
import { ACTIONS } from "./actions.js";
import { TOGGLE_ROLE } from "./fields.js";
import { type Intent, intentOf } from "./intent.js";
import { badPlan, type Step } from "./plan.js";
import { refuseIfForbidden } from "./rules.js";
import { type PageContext, StepFailure } from "./step-context.js";
import { elementByReference } from "./targets/by-reference.js";
import { peekTarget } from "./targets/find-target.js";

/** `asker` is the part of the plan that names the file. */
export async function originalFile(id: string, asker: string, call: ClientToolContext): Promise<File> {
  const file = await call.getOriginal(id).catch(() => {
    throw badPlan(`${asker}: this chat has no file with the id ${JSON.stringify(id.slice(0, 50))}.`);
  });
  if (!file) throw badPlan(`${asker}: this device no longer has that file. Ask the person to attach it again.`);
  return file;
}

/** The file of each step that attaches one. */
export function filesFor(steps: Step[], call: ClientToolContext): Promise<(File | undefined)[]> {
  return Promise.all(
    steps.map(({ action, value = "", byPerson }, at) =>
      ACTIONS[action].value === "attachment" && !byPerson ? originalFile(value, `Step ${at + 1}`, call) : undefined,
    ),
  );
}

/** What each step would do, as far as the page shows that now. A plan that cannot work is refused before it starts. */
export async function preview(steps: Step[], files: (File | undefined)[], page: PageContext): Promise<Intent[]> {
  await nextTask();
  const masks = page.findMasks();
  const intents: Intent[] = [];
  // After a click or a key, a name may well mean something that is not there yet.
  let isSamePage = true;
  for (const [at, step] of steps.entries()) {
    await nextTask();
    try {
      const { reaches, setsValue } = ACTIONS[step.action];
      const isKnown = reaches !== "nothing" && !step.byPerson && (step.ref !== undefined || isSamePage);
      const target = isKnown ? await peekTarget(step, masks, page.signal) : undefined;
      if (target) refuseIfForbidden(target.element, masks);
      if (step.action === "drag" && step.to) refuseIfForbidden(elementByReference(step.to), masks);
      const intent = intentOf(step, target, masks, files[at]);
      intents.push(intent);
      if (!setsValue && !(target && TOGGLE_ROLE.test(intent.step.role ?? ""))) isSamePage = false;
    } catch (thrown) {
      throw thrown instanceof StepFailure ? badPlan(`Step ${at + 1}: ${thrown.message}`) : thrown;
    }
  }
  return intents;
}
