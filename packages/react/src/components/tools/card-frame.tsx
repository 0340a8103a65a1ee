import type { PropsWithChildren, ReactNode } from "react";
import { CardHeading, type CardHeadingProps } from "./card.js";

/** A card that is always open. */
export function CardFrame({ children, ...heading }: PropsWithChildren<CardHeadingProps>): ReactNode {
  return (
    <div className="sl-tool sl-open-card" data-status={heading.status}>
      <div className="sl-tool-head">
        <CardHeading {...heading} />
      </div>
      {children}
    </div>
  );
}
