import type { ToolLabel } from "#client/internal";

export type BuiltInTool = "read_page" | "point_at" | "capture_screenshot" | "read_diagnostics" | "act_on_page";

/** For each built-in tool: its words while it works, once it is done, and when it waits or did not finish. */
export type BuiltInWords = Record<BuiltInTool, [working: string, done: string, otherwise: string]>;

export function builtInLabels(words: BuiltInWords): (name: string) => ToolLabel | undefined {
  return (name) => {
    if (!Object.hasOwn(words, name)) return undefined;
    const [working, done, otherwise] = words[name as BuiltInTool];
    return ({ status }) =>
      status === "done" ? done : status === "running" || status === "streaming" ? working : otherwise;
  };
}

/** "orderId" and "order_id" both read "Order id". */
function inWords(name: string): string {
  const words = name
    .replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=[\p{L}\d])(?:_+|-(?=\p{L}))/gu, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const toolLabels = {
  toolTitle: inWords,
  builtInTool: builtInLabels({
    read_page: ["Reading the page", "Read the page", "Read the page"],
    point_at: ["Pointing it out on the page", "Pointed it out on the page", "Point it out on the page"],
    capture_screenshot: ["Taking a screenshot", "Took a screenshot", "Take a screenshot"],
    read_diagnostics: ["Checking the page for errors", "Checked the page for errors", "Check the page for errors"],
    act_on_page: ["Working in the page", "Worked in the page", "Work in the page"],
  }),
  toolResult: "Result",
  toolElsewhere: "This cannot be done on this page. Go back to the page where you asked for it, or deny it.",
  notHere: "Not on this page",
  steps: (count: number): string => `${count} steps`,
  /** The name of an argument, or of a field of a result. */
  fieldName: inWords,
  yes: "Yes",
  no: "No",
  noValue: "None",
  moreItems: (count: number): string => `and ${count} more`,
  approve: "Approve",
  deny: "Deny",
  denyReason: "Reason (optional)",
};
