import { Component, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { Journal } from "#client/devtools/journal";
import { attempt } from "#client/history/browser/local-store";
import { messageOf } from "#core/errors";
import { Overlay } from "./overlay.js";
import { CheckTab, MaskedTab, OutlineTab } from "./page-tabs.js";
import { RequestsTab } from "./requests-tab.js";
import { TimelineTab } from "./timeline-tab.js";
import { ContextTab, ToolsTab } from "./tools-tab.js";

export interface DevtoolsProps {
  /** With it the app opens the panel, and there is no launcher. */
  open?: boolean;
  defaultOpen?: boolean;
  onOpenChange?: (open: boolean) => void;
}

const TABS = ["Timeline", "Requests", "Tools", "Context", "Outline", "Masked", "Check"] as const;
type Tab = (typeof TABS)[number];

const STORAGE_KEY = "sightline-devtools-view";

interface View {
  isOpen: boolean;
  tab: Tab;
  side: "left" | "right";
}

/** It outlives a page load, so that a job can be watched across pages. */
function useView(isOpen: boolean): [View, (change: Partial<View>) => void] {
  const [view, setView] = useState((): View => {
    const stored = attempt(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}"));
    return { isOpen, tab: "Timeline", side: "left", ...stored };
  });
  function change(changes: Partial<View>): void {
    setView({ ...view, ...changes });
    // If it fails, the next page begins with the panel closed.
    attempt(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...view, ...changes })));
  }
  return [view, change];
}

export function Shell({
  open,
  defaultOpen = false,
  onOpenChange,
  journal,
}: DevtoolsProps & { journal: Journal }): ReactNode {
  const [{ isOpen, tab, side }, change] = useView(defaultOpen);
  /** The step whose request was asked for in the timeline. */
  const [stepId, setStepId] = useState<string>();
  const movesFocus = useRef(false);

  function setOpen(next: boolean): void {
    movesFocus.current = true;
    if (open === undefined) change({ isOpen: next });
    onOpenChange?.(next);
  }

  /** The button that was pressed has gone. */
  function takeFocus(button: HTMLElement | null): void {
    if (!button || !movesFocus.current) return;
    movesFocus.current = false;
    button.focus();
  }

  function show(next: Tab, ofStep?: string): void {
    setStepId(ofStep);
    change({ tab: next });
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === "Escape") setOpen(false);
  }

  if (open === false) return null;
  const content: Record<Tab, ReactNode> = {
    Timeline: <TimelineTab journal={journal} onRequest={(id) => show("Requests", id)} />,
    Requests: <RequestsTab key={stepId} stepId={stepId} />,
    Tools: <ToolsTab />,
    Context: <ContextTab />,
    Outline: <OutlineTab />,
    Masked: <MaskedTab />,
    Check: <CheckTab />,
  };
  return (
    <Overlay>
      {open || isOpen ? (
        <aside aria-label="Copilot devtools" data-side={side} data-sightline-private="" onKeyDown={onKeyDown}>
          <header>
            <strong>Copilot devtools</strong>
            <button type="button" onClick={() => change({ side: side === "left" ? "right" : "left" })}>
              Move
            </button>
            <button type="button" ref={takeFocus} aria-label="Close devtools" onClick={() => setOpen(false)}>
              Close
            </button>
          </header>
          <nav aria-label="Devtools">
            {TABS.map((name) => (
              <button type="button" key={name} aria-pressed={name === tab} onClick={() => show(name)}>
                {name}
              </button>
            ))}
          </nav>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing that takes the focus */}
          <section aria-label={tab} tabIndex={0}>
            <Guard key={tab}>{content[tab]}</Guard>
          </section>
        </aside>
      ) : (
        <button type="button" className="launcher" ref={takeFocus} data-side={side} onClick={() => setOpen(true)}>
          Copilot devtools
        </button>
      )}
    </Overlay>
  );
}

/** A fault in a tab must not unmount the app. */
class Guard extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(thrown: unknown): { fault: string } {
    return { fault: messageOf(thrown) };
  }

  override render(): ReactNode {
    return this.state.fault === undefined ? this.props.children : <p className="problem">{this.state.fault}</p>;
  }
}
