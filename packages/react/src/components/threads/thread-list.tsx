import { forwardRef, type HTMLAttributes, type ReactNode } from "react";
import { fieldKeys } from "../controls/keys.js";
import { chunk } from "../loading/chunk.js";
import { Lazy } from "../loading/lazy.js";
import { Boundary } from "../root/boundary.js";

export interface ChatThreadListProps extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  /** The person picked a thread, or pressed Escape. */
  onDone?: () => void;
}

const browserChunk = chunk(() => import("./thread-browser.js"));

/** Saved chats: search, switch, rename, delete, export and import. */
export const ChatThreadList = /* @__PURE__ */ forwardRef<HTMLDivElement, ChatThreadListProps>(function ChatThreadList(
  { onDone, className = "", ...props },
  ref,
): ReactNode {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears Escape from the controls inside
    <div
      {...props}
      className={`sl-threads ${className}`}
      ref={ref}
      data-escape={onDone && ""}
      onKeyDown={(event) => {
        props.onKeyDown?.(event);
        fieldKeys(undefined, onDone)(event);
      }}
    >
      <Boundary>
        <Lazy code={browserChunk} show={(code) => <code.ThreadBrowser onDone={onDone} />} />
      </Boundary>
    </div>
  );
});
