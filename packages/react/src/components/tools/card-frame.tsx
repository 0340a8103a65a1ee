import type { ReactNode } from "react";
import type { ToolCallStatus } from "#client/internal";
import { Icon } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { ICONS } from "./card.js";

interface CardFrameProps {
  title: string;
  status: ToolCallStatus;
  /** In place of the status's own word. */
  statusText?: string;
  children?: ReactNode;
}

/** A card that is always open. */
export function CardFrame({ title, status, statusText, children }: CardFrameProps): ReactNode {
  const labels = useLabels();
  const icon = ICONS[status];
  return (
    <div className="sl-tool sl-open-card" data-status={status}>
      <div className="sl-tool-head">
        {icon ? <Icon name={icon} /> : <span className="sl-spinner" />}
        <bdi className="sl-tool-title">{title}</bdi>
        <span className="sl-tool-status">{statusText ?? labels.toolStatus(status)}</span>
      </div>
      {children}
    </div>
  );
}
