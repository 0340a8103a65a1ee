import { browserStorage, runtimeStorage } from "#client/internal";
import { CopilotError } from "#core/errors";
import { type AppProps, BUILT_IN_TOOLS, type BuiltIn } from "./app.js";

const BUILT_INS = Object.keys(BUILT_IN_TOOLS) as BuiltIn[];

export const ATTRIBUTES = [
  ...["runtime-url", "token-url", "storage", "storage-scope", "model", "credentials"],
  ...["mask", "consent", "approval", "when-and-where", "devtools"],
  ...["mode", "open", "theme", "heading", "suggestions", "image-origins"],
  ...BUILT_INS,
];

interface Described extends Pick<AppProps, "options" | "settings" | "form" | "builtIns" | "page" | "hasDevtools"> {
  tokenUrl: string | undefined;
}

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

  /** For what is on unless it is turned off in so many words. */
  const isOn = (name: string): boolean => oneOf(name, ["true", "false"]) !== "false";

  const runtimeUrl = text("runtime-url");
  if (!runtimeUrl) {
    throw new CopilotError("invalid_usage", '<sightline-copilot> needs runtime-url, such as "/api/copilot".');
  }
  const scope = text("storage-scope");
  const place = oneOf("storage", ["browser", "server"]);
  if (place === "browser" && scope === undefined) {
    throw new CopilotError(
      "invalid_usage",
      '<sightline-copilot>: storage="browser" needs storage-scope, the user\'s id.',
    );
  }
  const inBrowser = scope === undefined ? undefined : browserStorage({ scope });
  return {
    tokenUrl: text("token-url"),
    options: {
      runtimeUrl,
      storage: place === "server" ? runtimeStorage({ scope }) : inBrowser,
      model: text("model"),
      whenAndWhere: isOn("when-and-where"),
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
    hasDevtools: element.hasAttribute("devtools"),
    builtIns: BUILT_INS.filter((name) => element.hasAttribute(name)),
    page: { mask: text("mask"), consent: isOn("consent"), approval: isOn("approval") },
  };
}
