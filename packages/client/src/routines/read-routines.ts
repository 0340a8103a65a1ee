// A routine is made of the page's words, so the model gets it as it gets the page: masked, and with the person's consent.
import type { Copilot } from "../copilot/api.js";
import { MASKED, quote } from "../page/outline/describe-element.js";
import { repeatsMasked, routeOf } from "../page/outline/route.js";
import { pageAccess } from "../page/privacy/page-access.js";
import type { SharedLine } from "../page/privacy/question.js";
import { maskedValues, redactor } from "../page/privacy/redact.js";
import { withoutTerms } from "../page/privacy/repeats.js";
import type { SharingOptions } from "../page/privacy/share.js";
import type { ClientToolContext } from "../tools/client-tool.js";
import { findRoutine, loadRoutines, throwIfLoadFailed } from "./library.js";
import { inputsIn, mapTexts, type Routine, type RoutineStep } from "./routine.js";

const MAX_EXAMPLE = 80;

export async function readRoutines(
  copilot: Copilot,
  args: unknown,
  call: ClientToolContext,
  options: SharingOptions,
): Promise<string> {
  const { name } = args as { name?: unknown };
  const routines = name
    ? [(await findRoutine(copilot, String(name))).routine]
    : (await loadRoutines(copilot)).flatMap(({ routine }) => routine ?? []);
  if (routines.length === 0) {
    throwIfLoadFailed(copilot);
    return "There are no routines.";
  }
  const access = pageAccess(call, options);
  const masks = access.findMasks();
  const redact = redactor(maskedValues(masks));
  const masked = (text: string): string => redact(withoutTerms(text, masks.termsIn(text), MASKED));

  function headLine({ name, description = "", inputs }: Routine): SharedLine {
    const [title, about] = [masked(name), masked(description)];
    // A name such as "Record" says little without an example.
    const words = inputs.map((input) => ({
      name: masked(input.name),
      label: input.label === input.name ? undefined : masked(input.label),
      example: input.example && masked(input.example).slice(0, MAX_EXAMPLE),
    }));
    return {
      text: `Routine ${quote(title)}, inputs ${JSON.stringify(words)}${about && `: ${quote(about, 1000)}`}`,
      shown: [title, about, ...words.flatMap(Object.values)].filter(Boolean).join(" · "),
      kind: "heading",
    };
  }

  function stepLine(given: RoutineStep, at: number): SharedLine {
    // As for the open page, the model gets no query and nothing that looks like a token.
    const url = given.action === "go_to" && new URL(`${location.origin}/${given.value?.slice(1)}`);
    const route = url && [routeOf(url, repeatsMasked(masks)), ...inputsIn(given).map((one) => `{{${one}}}`)].join(" ");
    const step = {
      ...mapTexts(route ? { ...given, value: route } : given, masked),
      role: given.role && masked(given.role),
      dialog: given.dialog ? masked(given.dialog) : undefined,
    };
    const shown = [step.name ?? step.role, step.in, step.dialog, step.value].filter(Boolean).join(" · ");
    return { text: `Step ${at + 1}: ${JSON.stringify(step)}`, shown: shown || undefined };
  }

  const lines = routines.flatMap((routine) => [headLine(routine), ...(name ? routine.steps.map(stepLine) : [])]);
  return access.share(lines);
}
