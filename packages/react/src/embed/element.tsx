import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import type { AnyClientTool, ContextSource, Copilot, CopilotOptions } from "#client/internal";
import { CopilotError, toCopilotError } from "#core/errors";
import { newId } from "#core/ids";
import { declareTool, type ToolSchema } from "#core/tools/tool";
import type { ChatSettings } from "../components/root/settings.js";
import widgetCss from "../styles/index.css?inline";
import {
  App,
  type DomRenderer,
  type Offer,
  type PageOptions,
  PROPERTY_HOOKS,
  type Properties,
  type Property,
} from "./app.js";
import { ATTRIBUTES, readAttributes } from "./attributes.js";
import hostCss from "./host.css?inline";
import { toToolSchema } from "./json-schema.js";
import { type TokenSource, tokenSource, withToken } from "./token.js";
import type { JsonSchema } from "./validate.js";

export interface EmbedTool extends Omit<AnyClientTool, "parameters"> {
  parameters: JsonSchema | ToolSchema;
  render?: DomRenderer;
}

/** What an attribute cannot hold. It wins over the attributes. */
export type EmbedOptions = Partial<CopilotOptions> &
  Pick<ChatSettings, "labels" | "onFeedback"> & { page?: PageOptions };

const PROPERTIES = Object.keys(PROPERTY_HOOKS) as Property[];

// A server has no HTMLElement, and may still import this file.
const Base = globalThis.HTMLElement ?? class {};

export class SightlineCopilotElement extends Base {
  static observedAttributes = ATTRIBUTES;

  static {
    for (const name of PROPERTIES) {
      Object.defineProperty(SightlineCopilotElement.prototype, name, {
        get(this: SightlineCopilotElement): unknown {
          return this.#properties[name];
        },
        set(this: SightlineCopilotElement, value: never): void {
          this.#properties = { ...this.#properties, [name]: value };
          this.#invalidate();
        },
      });
    }
  }

  /** The app's pages, as for `useAppMap`. */
  declare appMap: Properties["appMap"];
  declare routines: Properties["routines"];

  #root: Root | undefined;
  #copilot: Copilot | undefined;
  #options: EmbedOptions = {};
  #offers: Offer[] = [];
  #properties: Properties = {};
  #token: { key: string; source: TokenSource } | undefined;
  #stale = false;
  #shadow = this.attachShadow({ mode: "open" });

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(hostCss + widgetCss);
    this.#shadow.adoptedStyleSheets = [sheet];
    for (const type of ["keydown", "keypress", "keyup"]) this.#shadow.addEventListener(type, keepTyping);
    // What a script set before this one had loaded lies on the element itself, where it would hide the setter.
    for (const name of PROPERTIES.filter((each) => Object.hasOwn(this, each))) {
      const early = { [name]: this[name] };
      delete this[name];
      Object.assign(this, early);
    }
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

  /** A token lasts until the attributes name another user or server. */
  #headers(
    url: string | undefined,
    { headers, credentials, runtimeUrl, storage }: CopilotOptions,
  ): CopilotOptions["headers"] {
    if (!url) return headers;
    const key = JSON.stringify([url, credentials, runtimeUrl, storage?.key]);
    if (this.#token?.key !== key) this.#token = { key, source: tokenSource(url, credentials) };
    return withToken(this.#token.source, headers);
  }

  #unmount(): void {
    this.#root?.unmount();
    this.#root = this.#copilot = this.#token = undefined;
  }

  #render(): void {
    if (!this.#stale) return;
    this.#stale = false;
    if (!this.isConnected) {
      this.#unmount();
      return;
    }
    try {
      const { options: fromAttributes, settings, tokenUrl, ...described } = readAttributes(this);
      const { labels, onFeedback, page, ...given } = this.#options;
      const options = { ...fromAttributes, ...given };
      const app = (
        <App
          {...described}
          options={{ ...options, headers: this.#headers(tokenUrl, options), onError: (error) => this.#report(error) }}
          page={{ ...described.page, ...page }}
          properties={this.#properties}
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
