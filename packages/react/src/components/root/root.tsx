import { forwardRef, type HTMLAttributes, type ReactNode, useCallback, useEffect, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { newId } from "#core/ids";
import { perEngine } from "../../hooks/per-engine.js";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useLatest } from "../../hooks/use-latest.js";
import { claimEscape } from "../../host/escape.js";
import { baseLabels, LabelsContext } from "../labels/labels.js";
import { Boundary } from "./boundary.js";
import { ChatRefsContext, createChatRefs, useBothRefs } from "./chat-refs.js";
import { type ChatSettings, type Feedback, SettingsContext, splitSettings } from "./settings.js";

export type ChatRootProps = ChatSettings & Omit<HTMLAttributes<HTMLDivElement>, keyof ChatSettings>;

const keyOf = /* @__PURE__ */ perEngine(newId);

/** Hosts write settings inline. Keeping their identity spares every message a render whenever the host has one. */
function useStable<Value>(value: Value): Value {
  return useShallow((next: Value) => next)(value);
}

/** Gives the parts inside it their theme and settings. */
export const ChatRoot = /* @__PURE__ */ forwardRef<HTMLDivElement, ChatRootProps>(function ChatRoot(
  { children, ...props },
  ref,
): ReactNode {
  const [settings, domProps] = splitSettings(props);
  const engine = useCopilotEngine();
  const [refs] = useState(createChatRefs);
  useEffect(() => (refs.root.current ? claimEscape(refs.root.current) : undefined), [refs]);
  const latest = useLatest(settings.onFeedback);
  const onFeedback = useCallback((feedback: Feedback) => latest.current?.(feedback), [latest]);
  const given = Object.entries(settings.labels ?? {}).filter(([, label]) => label !== undefined);
  const labels = useStable({ ...baseLabels, ...Object.fromEntries(given) });
  const shared = useStable({
    ...settings.components,
    suggestions: useStable(settings.suggestions),
    imageOrigins: useStable(settings.imageOrigins),
    onFeedback: settings.onFeedback && onFeedback,
  });
  return (
    <div
      {...domProps}
      className={`sl-root ${settings.className ?? ""}`}
      ref={useBothRefs(refs.root, ref)}
      data-sightline=""
      data-sl-theme={settings.theme}
      dir={settings.dir ?? labels.dir}
      lang={domProps.lang ?? labels.locale}
    >
      <ChatRefsContext.Provider value={refs}>
        <LabelsContext.Provider value={labels}>
          <SettingsContext.Provider value={shared}>
            {/* Another user has another engine, and must find nothing that the last one opened or typed. */}
            <Boundary key={keyOf(engine)}>{children}</Boundary>
          </SettingsContext.Provider>
        </LabelsContext.Provider>
      </ChatRefsContext.Provider>
    </div>
  );
});
