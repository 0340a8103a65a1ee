import { SightlineCopilotElement } from "./element.js";

export { browserStorage, runtimeStorage } from "#client/internal";
export type { EmbedOptions, EmbedTool } from "./element.js";
export { SightlineCopilotElement };

declare global {
  interface HTMLElementTagNameMap {
    "sightline-copilot": SightlineCopilotElement;
  }
}

// A server has no registry, and a page may load the script twice.
if (globalThis.customElements && !customElements.get("sightline-copilot")) {
  customElements.define("sightline-copilot", SightlineCopilotElement);
}
