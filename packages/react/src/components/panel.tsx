import { type ReactNode, useEffect, useRef, useState } from "react";
import { useWaiting } from "./announcer.js";
import { ChatBody } from "./chat.js";
import { Icon } from "./icon.js";
import { focusComposer, isKey } from "./keys.js";
import { useLabels } from "./labels.js";
import { ChatRoot } from "./root.js";
import type { ChatSettings } from "./settings.js";
import { preloadTranscript } from "./transcript.js";

export interface PanelProps extends ChatSettings {
  open?: boolean;
  defaultOpen?: boolean;
  onOpenChange?: (open: boolean) => void;
}

interface SurfaceProps {
  form: "popup" | "sidebar";
  open: boolean;
  setOpen: (open: boolean) => void;
  children?: ReactNode;
}

/** A phone's keyboard shrinks only the visual viewport, which CSS cannot see. */
function followViewport(panel: HTMLElement): (() => void) | undefined {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const resize = (): void => {
    // Someone who pinches wants to magnify the panel, not to shrink it.
    if (viewport.scale > 1.01) return;
    panel.style.setProperty("--sl-viewport-height", `${viewport.height}px`);
    panel.style.setProperty("--sl-viewport-top", `${viewport.offsetTop}px`);
  };
  const listening = new AbortController();
  for (const type of ["resize", "scroll"]) viewport.addEventListener(type, resize, { signal: listening.signal });
  resize();
  return () => listening.abort();
}

function Surface({ form, open, setOpen, children }: SurfaceProps): ReactNode {
  const labels = useLabels();
  const waiting = useWaiting();
  const panel = useRef<HTMLDivElement>(null);
  const launcher = useRef<HTMLButtonElement>(null);
  const opener = useRef<Element | null>(null);
  const wasOpen = useRef(open);

  useEffect(() => (open && panel.current ? followViewport(panel.current) : undefined), [open]);

  // A panel that is open from the start leaves the focus where the page put it.
  useEffect(() => {
    if (wasOpen.current === open) return;
    wasOpen.current = open;
    const focusIsLost = (): boolean => document.activeElement === document.body;
    if (open) {
      opener.current = document.activeElement;
      // The panel keeps it if the host has replaced the composer.
      panel.current?.focus();
      focusComposer(panel.current);
    } else if (focusIsLost()) {
      if (opener.current instanceof HTMLElement) opener.current.focus();
      if (focusIsLost()) launcher.current?.focus();
    }
  }, [open]);

  return (
    <>
      <button
        type="button"
        className="sl-launcher"
        ref={launcher}
        hidden={open}
        aria-label={labels.open}
        title={waiting ? labels.toolStatus("waiting") : undefined}
        data-waiting={waiting || undefined}
        onPointerEnter={preloadTranscript}
        onFocus={preloadTranscript}
        onClick={() => setOpen(true)}
      >
        <Icon name="spark" />
      </button>
      {open && (
        // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useAriaPropsSupportedByRole: either role takes both
        <div
          className={`sl-panel sl-${form}`}
          ref={panel}
          role={form === "popup" ? "dialog" : "complementary"}
          aria-label={labels.title}
          tabIndex={-1}
          data-escape=""
          data-sightline-panel=""
          data-stop-label={labels.stop}
          onKeyDown={(event) => {
            if (!isKey(event, "Escape")) return;
            // A dialog of the host's around the chat stays open.
            event.preventDefault();
            event.stopPropagation();
            setOpen(false);
          }}
        >
          <ChatBody onClose={() => setOpen(false)} />
          {children}
        </div>
      )}
    </>
  );
}

/** A launcher, and the chat that it opens. It is not modal: the page stays usable beside it. */
export function Panel(props: PanelProps & Pick<SurfaceProps, "form" | "children">): ReactNode {
  const { form, open, defaultOpen = false, onOpenChange, children, className = "", ...settings } = props;
  const [ownOpen, setOwnOpen] = useState(defaultOpen);

  function setOpen(next: boolean): void {
    setOwnOpen(next);
    onOpenChange?.(next);
  }

  return (
    <ChatRoot {...settings} className={`sl-floating ${className}`}>
      <Surface form={form} open={open ?? ownOpen} setOpen={setOpen}>
        {children}
      </Surface>
    </ChatRoot>
  );
}

/** The chat in a corner of the page. */
export function CopilotPopup(props: PanelProps): ReactNode {
  return <Panel {...props} form="popup" />;
}
