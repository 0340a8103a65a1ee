import { forwardRef, type ReactNode, useState } from "react";
import { Panel, type PanelProps } from "./panel.js";

export interface SidebarProps extends PanelProps {
  /** In pixels, until the person resizes it. */
  defaultWidth?: number;
}

/** The chat along the page's end edge. The page makes room for it. */
export const CopilotSidebar = /* @__PURE__ */ forwardRef<HTMLDivElement, SidebarProps>(function CopilotSidebar(
  { defaultWidth = 400, ...props },
  ref,
): ReactNode {
  const [width, setWidth] = useState(defaultWidth);
  return <Panel {...props} panelRef={ref} sizing={{ width, setWidth }} />;
});
