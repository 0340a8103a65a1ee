import type { ReactNode } from "react";
import {
  CopilotChat,
  CopilotPopup,
  CopilotSidebar,
  useDiagnosticsTool,
  usePageActions,
  usePageTools,
  useScreenshotTool,
  useTool,
} from "sightline/react";
import { SUGGESTIONS } from "../../shared/suggestions.js";
import type { Settings } from "../lab/use-settings.js";
import { useRoute } from "../routes.js";
import { CustomChat } from "./custom-chat.js";

export function Assistant({ form }: Pick<Settings, "form">): ReactNode {
  const suggestions = SUGGESTIONS[useRoute()];
  useScreenshotTool();
  usePageTools();
  usePageActions();
  useDiagnosticsTool();
  // The Runtime runs this one. The page only gives its card's words.
  useTool("refund_order", {
    label: ({ args, status }) => `${status === "done" ? "Refunded" : "Refund"} order ${args.id ?? "…"}`,
  });

  switch (form) {
    case "popup":
      return <CopilotPopup suggestions={suggestions} />;
    case "sidebar":
      return <CopilotSidebar suggestions={suggestions} defaultOpen />;
    case "inline":
      return (
        <div className="dock">
          <CopilotChat suggestions={suggestions} />
        </div>
      );
    case "custom":
      return <CustomChat suggestions={suggestions} />;
  }
}
