import { forwardRef, type ReactNode, useState } from "react";
import { useChunk } from "../loading/chunk.js";
import { Panel, type PanelProps } from "./panel.js";
import { roomChunk } from "./room-chunk.js";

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
  useChunk(roomChunk);
  return <Panel {...props} panelRef={ref} sizing={{ width, setWidth }} />;
});
