import type { CopilotOptions } from "#client/internal";
import { browserStorage } from "#client/internal";
import { CopilotError } from "#core/errors";
import type { PanelProps } from "../components/panel/panel.js";
import { type AppProps, BUILT_IN_TOOLS, type BuiltIn } from "./app.js";

const BUILT_INS = Object.keys(BUILT_IN_TOOLS) as BuiltIn[];

export const ATTRIBUTES = [
  ...["runtime-url", "storage-scope", "model", "credentials", "mask"],
  ...["mode", "open", "theme", "heading", "suggestions", "image-origins"],
  ...BUILT_INS,
];

type Described = Pick<AppProps, "form" | "builtIns" | "mask"> & { options: CopilotOptions; settings: PanelProps };

/** What an element's attributes ask for. Throws if one is missing or misspelt. */
export function readAttributes(element: Element): Described {
  const text = (name: string): string | undefined => element.getAttribute(name) || undefined;
  const list = (name: string, separator: RegExp): string[] | undefined =>
    text(name)?.trim().split(separator).filter(Boolean);

  function oneOf<Value extends string>(name: string, values: Value[]): Value | undefined {
    const value = text(name) as Value | undefined;
    if (value === undefined || values.includes(value)) return value;
    throw new CopilotError("invalid_usage", `<sightline-copilot>: ${name} must be one of ${values.join(", ")}.`);
  }

  const runtimeUrl = text("runtime-url");
  if (!runtimeUrl) {
    throw new CopilotError("invalid_usage", '<sightline-copilot> needs runtime-url, such as "/api/copilot".');
  }
  const scope = text("storage-scope");
  return {
    options: {
      runtimeUrl,
      storage: scope === undefined ? undefined : browserStorage({ scope }),
      model: text("model"),
      credentials: oneOf("credentials", ["include", "same-origin", "omit"]),
    },
    form: oneOf("mode", ["popup", "sidebar", "inline"]) ?? "popup",
    settings: {
      open: element.hasAttribute("open"),
      theme: oneOf("theme", ["light", "dark"]),
      labels: { title: text("heading") },
      suggestions: list("suggestions", /\s*\|\s*/),
      imageOrigins: list("image-origins", /\s+/),
    },
    builtIns: BUILT_INS.filter((name) => element.hasAttribute(name)),
    mask: text("mask"),
  };
}
