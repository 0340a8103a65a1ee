import { forwardRef, type HTMLAttributes, type ReactNode } from "react";
import { fieldKeys } from "../controls/keys.js";
import { Failure } from "../controls/notice.js";
import { chunk, useChunk } from "../loading/chunk.js";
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
  const module = useChunk(browserChunk);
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
      {module === null && <Failure cause="loadFailed" retry={browserChunk.load} />}
      <Boundary>{module && <module.ThreadBrowser onDone={onDone} />}</Boundary>
    </div>
  );
});
