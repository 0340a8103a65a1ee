import type { ToolLabel } from "#client/internal";

type BuiltInTool =
  | "read_page"
  | "point_at"
  | "capture_screenshot"
  | "read_diagnostics"
  | "find_page"
  | "open_page"
  | "act_on_page"
  | "run_routine"
  | "read_routines"
  | "repair_routine";

/** For each built-in tool: its words while it works, once it is done, and when it waits or did not finish. */
type BuiltInWords = Record<BuiltInTool, [working: string, done: string, otherwise: string]>;

export function builtInLabels(words: BuiltInWords): (name: string) => ToolLabel | undefined {
  return (name) => {
    if (!Object.hasOwn(words, name)) return undefined;
    const [working, done, otherwise] = words[name as BuiltInTool];
    return ({ status }) =>
      status === "done" ? done : status === "running" || status === "streaming" ? working : otherwise;
  };
}

export const pageToolLabels = {
  builtInTool: /* @__PURE__ */ builtInLabels({
    read_page: ["Reading the page", "Read the page", "Read the page"],
    point_at: ["Pointing it out on the page", "Pointed it out on the page", "Point it out on the page"],
    capture_screenshot: ["Taking a screenshot", "Took a screenshot", "Take a screenshot"],
    read_diagnostics: ["Checking the page for errors", "Checked the page for errors", "Check the page for errors"],
    find_page: ["Looking for the page", "Looked for the page", "Look for the page"],
    open_page: ["Opening the page", "Opened the page", "Leave this page and open another"],
    act_on_page: ["Working in the page", "Worked in the page", "Work in the page"],
    run_routine: ["Running a routine", "Ran a routine", "Run a routine"],
    read_routines: ["Reading the routines", "Read the routines", "Read the routines"],
    repair_routine: ["Repairing a routine", "Repaired the routine", "Repair a routine"],
  }),
};
