import type { ReactNode } from "react";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { Button } from "./button.js";
import { useFocusComposer } from "./chat-refs.js";
import { Icon } from "./icon.js";
import { useLabels } from "./labels.js";
import { useSettings } from "./settings.js";

export function ChatEmpty(): ReactNode {
  const engine = useCopilotEngine();
  const focusComposer = useFocusComposer();
  const labels = useLabels();
  const { suggestions } = useSettings();
  return (
    <div className="sl-empty">
      <span className="sl-mark">
        <Icon name="spark" />
      </span>
      <div className="sl-greeting">{labels.greeting}</div>
      <div className="sl-intro">{labels.intro}</div>
      {suggestions?.map((text) => (
        <Button
          key={text}
          className="sl-suggestion"
          onClick={() => {
            focusComposer();
            void engine.send(text);
          }}
        >
          {text}
          <span className="sl-next" />
        </Button>
      ))}
    </div>
  );
}
