// Runs a plan with page-agent's controller. Sightline finds each element, so that only working it is compared.
import { PageController } from "@page-agent/page-controller";
import { isInside } from "#client/dom/flat-tree";
import { fieldOf, sectionsOf, TOGGLE } from "#client/page/actions/fields";
import type { Step } from "#client/page/actions/plan";
import { datePartsFor } from "#client/page/actions/steps/fill/date-sections";
import { findTarget } from "#client/page/actions/targets/find-target";
import { settle } from "#client/page/activity/settle";
import { readOutline } from "#client/page/outline/outline";
import { maskFinder } from "#client/page/privacy/masks";

const MAX_SCROLLS = 15;
const controller = new PageController({ enableMask: false, viewportExpansion: -1 });
const context = { signal: new AbortController().signal, findMasks: maskFinder() };

async function indexed(): Promise<[number, Element][]> {
  await settle(context.signal, { quietMs: 600 });
  await controller.updateTree();
  await controller.cleanUpHighlights();
  const { selectorMap } = controller as unknown as { selectorMap: Map<number, { ref: Element }> };
  return [...selectorMap].map(([index, { ref }]) => [index, ref]);
}

/** Its index for the element, or else for the nearest thing in or around it. */
async function indexOf(element: Element): Promise<number> {
  const all = await indexed();
  const found =
    all.find(([, one]) => one === element) ??
    all.find(([, one]) => isInside(one, element)) ??
    all.findLast(([, one]) => isInside(element, one));
  if (!found) throw new Error("It does not list the element.");
  return found[0];
}

async function check(action: Promise<{ success: boolean; message: string }>): Promise<void> {
  const { success, message } = await action;
  if (!success) throw new Error(message);
}

async function fill(target: Element, value: string): Promise<void> {
  if (fieldOf(target)?.matches(TOGGLE)) return check(controller.clickElement(await indexOf(target)));
  const sections = sectionsOf(target);
  const parts = sections.length > 0 ? datePartsFor(sections, value) : [value];
  for (const [at, part] of parts.entries())
    await check(controller.inputText(await indexOf(sections[at] ?? target), part));
}

/** As a model would, one call at a time: open the list, search or scroll it, and click the option. */
async function choose(target: Element, label: string): Promise<void> {
  if (target.localName === "select") return check(controller.selectOption(await indexOf(target), label));
  const option = async (): Promise<number | undefined> =>
    (await indexed()).findLast(([, one]) => one !== target && one.textContent?.trim() === label)?.[0];
  let index = await option();
  if (index === undefined) {
    await check(controller.clickElement(await indexOf(target)));
    index = await option();
  }
  if (index === undefined && target.matches("input:read-write")) {
    await check(controller.inputText(await indexOf(target), label));
    index = await option();
  }
  for (let scrolls = 0; index === undefined && scrolls < MAX_SCROLLS; scrolls++) {
    await controller.scroll({ down: true, numPages: 1, pixels: 200, index: (await indexed()).at(-1)?.[0] });
    index = await option();
  }
  if (index === undefined) throw new Error("It does not list the option.");
  await check(controller.clickElement(index));
}

async function perform(step: Step): Promise<void> {
  const { action, value = "" } = step;
  if (!/^(click|fill|choose|scroll)$/.test(action)) throw new Error(`It has no ${action}.`);
  const { element: target } = await findTarget(step, context);
  if (action === "fill") await fill(target, value);
  else if (action === "choose") await choose(target, value);
  else if (action === "click") await check(controller.clickElement(await indexOf(target)));
  else await check(controller.scroll({ down: true, numPages: 100, index: await indexOf(target) }));
}

/** Resolves with the failure that it reported, or with "" if it reported success. */
async function run(steps: Step[]): Promise<string> {
  try {
    for (const step of steps) await perform(step);
    // Some fields give up their value only when they are left, which its next click would do.
    (document.activeElement as HTMLElement | null)?.blur();
    await settle(context.signal);
    return "";
  } catch (error) {
    return String(error);
  }
}

async function outline(): Promise<string> {
  await settle(context.signal);
  return readOutline({});
}

Object.assign(window, { pageAgent: { run, outline } });
