import { forwardRef, type HTMLAttributes, type ReactNode } from "react";
import { usePageSuggestions } from "../../hooks/use-suggestions.js";
import { Icon } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { messageLabels } from "../messages/labels.js";
import { useSettings } from "../root/settings.js";
import { Suggestion } from "./suggestions.js";

export const ChatEmpty = /* @__PURE__ */ forwardRef<HTMLDivElement, HTMLAttributes<HTMLDivElement>>(function ChatEmpty(
  { className = "", children, ...props },
  ref,
): ReactNode {
  const labels = useLabels(messageLabels);
  const { suggestions = [] } = useSettings();
  const prompts = new Set([...usePageSuggestions(), ...suggestions]);
  return (
    <div {...props} className={`sl-empty ${className}`} ref={ref}>
      <span className="sl-mark">
        <Icon name="spark" />
      </span>
      <div className="sl-greeting">{labels.greeting}</div>
      <div className="sl-intro">{labels.intro}</div>
      {[...prompts].map((text) => (
        <Suggestion key={text} text={text} />
      ))}
      {children}
    </div>
  );
});
