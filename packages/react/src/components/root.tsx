import { type DragEvent, Fragment, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Copilot } from "#client/internal";
import { newId } from "#core/ids";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { defaultLabels, type Labels, LabelsContext, useLabels } from "./labels.js";
import { type ChatSettings, type Feedback, SettingsContext } from "./settings.js";

const engineKeys = new WeakMap<Copilot, string>();

/** Hosts write settings inline. Keeping their identity spares every message a render whenever the host has one. */
function useStable<Value>(value: Value): Value {
  return useShallow((next: Value) => next)(value);
}

/** Gives the parts inside it their theme and settings. */
export function ChatRoot({ children, ...settings }: ChatSettings & { children?: ReactNode }): ReactNode {
  const engine = useCopilotEngine();
  if (!engineKeys.has(engine)) engineKeys.set(engine, newId());
  const latest = useRef(settings.onFeedback);
  useEffect(() => {
    latest.current = settings.onFeedback;
  });
  const onFeedback = useCallback((feedback: Feedback) => latest.current?.(feedback), []);
  const given = Object.entries(settings.labels ?? {}).filter(([, label]) => label !== undefined);
  const labels = useStable<Labels>({ ...defaultLabels, ...Object.fromEntries(given) });
  const shared = useStable({
    ...settings.components,
    suggestions: useStable(settings.suggestions),
    imageOrigins: useStable(settings.imageOrigins),
    onFeedback: settings.onFeedback && onFeedback,
  });
  return (
    <div
      className={`sl-root ${settings.className ?? ""}`}
      data-sightline=""
      data-sl-theme={settings.theme}
      dir={settings.dir}
    >
      <LabelsContext.Provider value={labels}>
        <SettingsContext.Provider value={shared}>
          {/* Another user has another engine, and must find nothing that the last one opened or typed. */}
          <Fragment key={engineKeys.get(engine)}>{children}</Fragment>
        </SettingsContext.Provider>
      </LabelsContext.Provider>
    </div>
  );
}

/** Stacks the parts in a column, and takes dropped files. */
export function ChatFrame({ children }: { children?: ReactNode }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels();
  const [dragging, setDragging] = useState(false);

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    setDragging(event.type === "dragover");
    if (event.type === "drop") void engine.attach([...event.dataTransfer.files]);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the composer's button is the keyboard's way to attach
    <div
      className="sl-frame"
      data-drop={dragging ? labels.dropFiles : undefined}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      {children}
    </div>
  );
}
