import {
  forwardRef,
  type HTMLAttributes,
  type MutableRefObject,
  type ReactNode,
  type Ref,
  useEffect,
  useRef,
  useState,
} from "react";
import { useWaiting } from "../../hooks/use-waiting.js";
import { closesOurLayer } from "../../host/escape.js";
import { type Layer, Portal } from "../../host/portal.js";
import type { Aside } from "../../host/step-aside.js";
import { useOpenAcrossLoads } from "../../host/use-open-across-loads.js";
import { Button } from "../controls/button.js";
import { isKey } from "../controls/keys.js";
import { Failure } from "../controls/notice.js";
import { ShellIcon } from "../controls/shell-icon.js";
import { useLabels } from "../labels/labels.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { Boundary } from "../root/boundary.js";
import { useBothRefs, useFocusComposer } from "../root/chat-refs.js";
import { ChatRoot } from "../root/root.js";
import { type ChatSettings, splitSettings } from "../root/settings.js";
import type { Sizing } from "./resizer.js";

type DomProps = Omit<HTMLAttributes<HTMLDivElement>, keyof ChatSettings | "children">;

export interface PanelProps extends ChatSettings, DomProps {
  open?: boolean;
  defaultOpen?: boolean;
  onOpenChange?: (open: boolean) => void;
}

interface FormProps {
  /** Only a sidebar has it. */
  sizing?: Sizing;
  panelRef: Ref<HTMLDivElement>;
}

interface SurfaceProps extends FormProps {
  open: boolean;
  setOpen: (open: boolean) => void;
  /** The panel is opening because it was open before the page loaded. */
  reopening: MutableRefObject<boolean>;
  layer: Layer | undefined;
  dir: ChatSettings["dir"];
  domProps: DomProps;
}

const bodyChunk = chunk(() => import("./panel-body.js"));

/** Fetches the chat once the page has time for it, so that opening it waits for nothing. */
function loadWhenIdle(): () => void {
  if (typeof requestIdleCallback === "function") {
    const request = requestIdleCallback(bodyChunk.load, { timeout: 2000 });
    return () => cancelIdleCallback(request);
  }
  const timer = setTimeout(bodyChunk.load, 500);
  return () => clearTimeout(timer);
}

function Surface({ open, setOpen, reopening, layer, sizing, dir, domProps, panelRef }: SurfaceProps): ReactNode {
  const labels = useLabels();
  const waiting = useWaiting();
  const focusComposer = useFocusComposer();
  const body = useChunk(bodyChunk, open);
  const panel = useRef<HTMLDivElement>(null);
  const refs = useBothRefs(panel, panelRef);
  const launcher = useRef<HTMLButtonElement>(null);
  const opener = useRef<Element | null>(null);
  const wasOpen = useRef(open);
  const [modal, setModal] = useState<Element>();
  const [aside, setAside] = useState<Aside>();
  const isAside = aside === "covers-focus" || (aside !== undefined && !waiting);
  const prepare = (): void => (body?.markdownChunk ?? bodyChunk).load();

  useEffect(loadWhenIdle, []);

  // A panel that is open from the start leaves the focus where the page put it.
  useEffect(() => {
    if (wasOpen.current === open) return;
    wasOpen.current = open;
    const focusIsLost = (): boolean => document.activeElement === document.body;
    if (open && !reopening.current) {
      opener.current = document.activeElement;
      panel.current?.focus();
    } else if (!open && focusIsLost()) {
      if (opener.current instanceof HTMLElement) opener.current.focus();
      if (focusIsLost()) launcher.current?.focus();
    }
    reopening.current = false;
  }, [open, reopening]);

  // The panel keeps the focus until the chat is there, and for good if the host has replaced the composer.
  useEffect(() => {
    const scope = panel.current?.getRootNode() as Document | undefined;
    if (open && body && scope?.activeElement === panel.current) focusComposer();
  }, [open, body, focusComposer]);

  function show(): void {
    reopening.current = false;
    setAside(undefined);
    if (open) focusComposer();
    else setOpen(true);
  }

  return (
    <>
      {body && layer && <body.Standby layer={layer} open={open} onModal={setModal} />}
      <button
        type="button"
        className="sl-launcher"
        ref={launcher}
        // In a server's markup it would lose a click.
        hidden={!layer || (open && !isAside)}
        aria-label={labels.open}
        title={waiting ? labels.toolStatus("waiting") : undefined}
        data-waiting={waiting || undefined}
        onPointerEnter={prepare}
        onFocus={prepare}
        onClick={show}
      >
        <ShellIcon name="spark" />
      </button>
      {open && (
        // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useAriaPropsSupportedByRole: either role takes both
        <div
          role={sizing ? "complementary" : "dialog"}
          aria-label={labels.title}
          {...domProps}
          className={`sl-panel ${sizing ? "sl-sidebar" : "sl-popup"}`}
          ref={refs}
          tabIndex={-1}
          data-aside={isAside ? "" : undefined}
          data-escape=""
          data-sightline-panel=""
          data-stop-label={labels.stop}
          onKeyDown={(event) => {
            domProps.onKeyDown?.(event);
            if (!isKey(event, "Escape") || !closesOurLayer(event.target as Element)) return;
            // A dialog of the host's around the chat stays open.
            event.preventDefault();
            event.stopPropagation();
            setOpen(false);
          }}
        >
          {body === null && (
            <Failure cause="loadFailed" retry={bodyChunk.load}>
              <Button onClick={() => setOpen(false)}>{labels.close}</Button>
            </Failure>
          )}
          <Boundary>
            {body && (
              <body.PanelBody
                panel={panel}
                modal={modal}
                sizing={sizing}
                dir={dir ?? labels.dir}
                setAside={setAside}
                onClose={() => setOpen(false)}
              />
            )}
          </Boundary>
        </div>
      )}
    </>
  );
}

/** A launcher, and the chat that it opens. It is not modal: the page stays usable beside it. */
export function Panel({
  open,
  defaultOpen = false,
  onOpenChange,
  sizing,
  panelRef,
  ...props
}: PanelProps & FormProps): ReactNode {
  const [settings, domProps] = splitSettings(props);
  const [ownOpen, setOwnOpen] = useState(defaultOpen);
  const isOpen = open ?? ownOpen;
  const reopening = useRef(false);

  function setOpen(next: boolean): void {
    setOwnOpen(next);
    onOpenChange?.(next);
  }

  useOpenAcrossLoads(sizing ? "sidebar" : "popup", isOpen, () => {
    reopening.current = true;
    setOpen(true);
  });

  return (
    <Portal>
      {(layer) => (
        <ChatRoot {...settings} className={`sl-floating ${settings.className ?? ""}`}>
          <Surface {...{ setOpen, reopening, layer, sizing, domProps, panelRef }} open={isOpen} dir={settings.dir} />
        </ChatRoot>
      )}
    </Portal>
  );
}

/** The chat in a corner of the page. */
export const CopilotPopup = /* @__PURE__ */ forwardRef<HTMLDivElement, PanelProps>(
  function CopilotPopup(props, ref): ReactNode {
    return <Panel {...props} panelRef={ref} />;
  },
);
