import type { ReactNode } from "react";
import {
  CopilotChat,
  CopilotPopup,
  CopilotSidebar,
  useAppMap,
  useDiagnosticsTool,
  usePageActions,
  usePageTools,
  useRoutines,
  useScreenshotTool,
  useTool,
} from "sightline/react";
import { SUGGESTIONS } from "../../shared/suggestions.js";
import type { Settings } from "../lab/use-settings.js";
import { navigate, PAGES, useRoute } from "../routes.js";
import { CustomChat } from "./custom-chat.js";
import { LOCALES } from "./locales.js";
import { useComposerExtras } from "./use-composer-extras.js";
import { useLabViews } from "./use-lab-views.js";

export function Assistant({ form, language }: Pick<Settings, "form" | "language">): ReactNode {
  const suggestions = SUGGESTIONS[useRoute()];
  const labels = LOCALES[language];
  useAppMap({ pages: PAGES, navigate });
  useComposerExtras();
  useScreenshotTool();
  usePageTools();
  usePageActions();
  useRoutines();
  useDiagnosticsTool();
  useLabViews();
  // The Runtime runs this one. The page only gives its card's words.
  useTool("refund_order", {
    label: ({ args, status }) => `${status === "done" ? "Refunded" : "Refund"} order ${args.id ?? "…"}`,
  });

  switch (form) {
    case "popup":
      return <CopilotPopup suggestions={suggestions} labels={labels} />;
    case "sidebar":
      return <CopilotSidebar suggestions={suggestions} labels={labels} defaultOpen />;
    case "inline":
      return (
        <div className="dock">
          <CopilotChat suggestions={suggestions} labels={labels} />
        </div>
      );
    case "custom":
      return <CustomChat suggestions={suggestions} />;
  }
}
