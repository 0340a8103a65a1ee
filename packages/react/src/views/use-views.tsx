import { showTool } from "#client/views/show-tool";
import type { ToolSchema } from "#core/tools/tool";
import { chunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import { useTool } from "../hooks/use-tool.js";
import type { OwnView } from "./own-view.js";

export interface UseViewsOptions<Schemas extends Record<string, ToolSchema>> {
  /** Your own components, by the name that the model chooses them by. */
  views?: { [Name in keyof Schemas]: OwnView<Schemas[Name]> };
}

const cardChunk = /* @__PURE__ */ chunk(() => import("./view-card.js"));

/** Offers the tool `show`, which puts a table, a chart, key figures or one of your own views into the chat. */
export function useViews<Schemas extends Record<string, ToolSchema>>({ views }: UseViewsOptions<Schemas> = {}): void {
  const own: Record<string, OwnView> = views ?? {};
  useTool("show", {
    ...showTool(own),
    label: ({ args }) => Object(args).title,
    render: (call) => <Lazy code={cardChunk} show={(code) => <code.ViewCard call={call} own={own} />} />,
  });
}
