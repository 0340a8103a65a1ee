import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import type { AnyClientTool, ContextSource, Copilot, CopilotOptions } from "#client/internal";
import { CopilotError, toCopilotError } from "#core/errors";
import { newId } from "#core/ids";
import { declareTool, type ToolSchema } from "#core/tools/tool";
import type { ChatSettings } from "../components/root/settings.js";
import widgetCss from "../styles/index.css?inline";
import { App, type DomRenderer, type Offer } from "./app.js";
import { ATTRIBUTES, readAttributes } from "./attributes.js";
import hostCss from "./host.css?inline";
import { toToolSchema } from "./json-schema.js";
import type { JsonSchema } from "./validate.js";

export interface EmbedTool extends Omit<AnyClientTool, "parameters"> {
  parameters: JsonSchema | ToolSchema;
  render?: DomRenderer;
}

/** What an attribute cannot hold. It wins over the attributes. */
export type EmbedOptions = Partial<CopilotOptions> & Pick<ChatSettings, "labels" | "onFeedback">;

// A server has no HTMLElement, and may still import this file.
const Base = globalThis.HTMLElement ?? class {};

export class SightlineCopilotElement extends Base {
  static observedAttributes = ATTRIBUTES;

  #root: Root | undefined;
  #copilot: Copilot | undefined;
  #options: EmbedOptions = {};
  #offers: Offer[] = [];
  #stale = false;
  #shadow = this.attachShadow({ mode: "open" });

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(hostCss + widgetCss);
    this.#shadow.adoptedStyleSheets = [sheet];
    for (const type of ["keydown", "keypress", "keyup"]) this.#shadow.addEventListener(type, keepTyping);
  }

  /** The engine: `send`, `newThread`, `store` and the rest. It is another one after `storage-scope` changes. */
  get copilot(): Copilot {
    this.#render();
    if (this.#copilot) return this.#copilot;
    throw new CopilotError("invalid_usage", "<sightline-copilot> has an engine only while it is in the page.");
  }

  /** Adds to the options given before. */
  configure(options: EmbedOptions): void {
    this.#options = { ...this.#options, ...options };
    this.#invalidate();
  }

  /** Offers a tool until the returned function is called. */
  registerTool(name: string, { render, ...definition }: EmbedTool): () => void {
    const tool = { ...definition, parameters: toToolSchema(definition.parameters) };
    declareTool(name, tool);
    return this.#offer({ key: newId(), name, tool, render });
  }

  /** Tells the model about the page until the returned function is called. */
  addContext(context: ContextSource): () => void {
    return this.#offer({ key: newId(), context });
  }

  connectedCallback(): void {
    this.toggleAttribute("data-sightline", true);
    this.#invalidate();
  }

  disconnectedCallback(): void {
    this.#invalidate();
  }

  attributeChangedCallback(): void {
    this.#invalidate();
  }

  #offer(offer: Offer): () => void {
    this.#offers = [...this.#offers, offer];
    this.#invalidate();
    return () => {
      this.#offers = this.#offers.filter((other) => other !== offer);
      this.#invalidate();
    };
  }

  /** Waits for the script that is running, which may set more attributes, or be moving the element. */
  #invalidate(): void {
    this.#stale = true;
    queueMicrotask(() => {
      try {
        this.#render();
      } catch (thrown) {
        this.#report(toCopilotError(thrown, "invalid_usage"));
      }
    });
  }

  #report(error: CopilotError): void {
    this.#emit("sightline-error", error);
    (this.#options.onError ?? console.error)(error);
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  #unmount(): void {
    this.#root?.unmount();
    this.#root = this.#copilot = undefined;
  }

  #render(): void {
    if (!this.#stale) return;
    this.#stale = false;
    if (!this.isConnected) {
      this.#unmount();
      return;
    }
    try {
      const { options, settings, ...described } = readAttributes(this);
      const { labels, onFeedback, ...given } = this.#options;
      const app = (
        <App
          {...described}
          options={{ ...options, ...given, onError: (error) => this.#report(error) }}
          settings={{
            ...settings,
            labels: { ...settings.labels, ...labels },
            onFeedback,
            onOpenChange: (open) => {
              this.toggleAttribute("open", open);
              this.#emit("sightline-toggle", { open });
            },
          }}
          offers={this.#offers}
          onEngine={(copilot) => {
            this.#copilot = copilot;
          }}
        />
      );
      this.#root ??= createRoot(this.#shadow);
      flushSync(() => this.#root?.render(app));
    } catch (thrown) {
      // The same change may have named another user, so what is on screen cannot stay.
      this.#unmount();
      throw thrown;
    }
  }
}

/** Outside the shadow root a key seems to come from the element, so the page's shortcuts cannot tell it is typing. */
function keepTyping(event: Event): void {
  const { ctrlKey, metaKey, key, target } = event as KeyboardEvent;
  if (!ctrlKey && !metaKey && key !== "Tab" && (target as Element).matches("input, textarea")) event.stopPropagation();
}
