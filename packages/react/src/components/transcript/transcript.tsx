import {
  forwardRef,
  type HTMLAttributes,
  memo,
  type ReactNode,
  startTransition,
  useEffect,
  useRef,
  useState,
} from "react";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { surviveTranslation } from "../../host/translator.js";
import { chatLabels } from "../chat/labels.js";
import { Button } from "../controls/button.js";
import { IconButton } from "../controls/icon.js";
import { useLabels } from "../labels/labels.js";
import { useChunk } from "../loading/chunk.js";
import { ChatMessage } from "../messages/message.js";
import { markdownChunk } from "../messages/reply-text.js";
import { Boundary } from "../root/boundary.js";
import { useChatRefs } from "../root/chat-refs.js";
import { type ChatMessageProps, useSettings } from "../root/settings.js";
import { isChatUnreachable } from "../threads/unreachable.js";
import { Announcer } from "./announcer.js";
import { ChatEmpty } from "./empty.js";
import { FIRST_ROWS, pageStart, rowsFrom } from "./rows.js";
import { holdPosition, isNearTop, isScrolledUp } from "./scroll-position.js";
import { TurnStatus } from "./turn-status.js";

const Row = /* @__PURE__ */ memo(function Row(props: ChatMessageProps): ReactNode {
  const { Message = ChatMessage } = useSettings();
  return (
    <Boundary subject={props.message}>
      <Message {...props} />
    </Boundary>
  );
});

function Rows({ from, running }: { from: number; running: boolean }): ReactNode {
  const messages = useCopilotState((state) => state.messages);
  return rowsFrom(messages, from).map(({ message, replyId }, at, rows) => {
    const next = rows[at + 1]?.message;
    const endsReply = next?.role !== "assistant";
    return <Row key={message.id} message={message} replyId={replyId} live={running && !next} endsReply={endsReply} />;
  });
}

/** True a moment after the thread could be drawn as markdown. */
function useIsPainted(): boolean {
  const [painted, setPainted] = useState(false);
  const loading = useCopilotState((state) => state.status === "loading");
  const ready = useChunk(markdownChunk) !== undefined && !loading;
  useEffect(() => {
    const timer = ready ? setTimeout(() => startTransition(() => setPainted(true)), 100) : undefined;
    return () => clearTimeout(timer);
  }, [ready]);
  return painted;
}

/** True once the person has called up the browser's Find from the chat. It sees only what is mounted. */
function useIsSearched(): boolean {
  const { root } = useChatRefs();
  const [searched, setSearched] = useState(false);
  useEffect(() => {
    const element = root.current;
    function onKeyDown({ ctrlKey, metaKey, code }: KeyboardEvent): void {
      if ((ctrlKey || metaKey) && code === "KeyF") startTransition(() => setSearched(true));
    }
    element?.addEventListener("keydown", onKeyDown);
    return () => element?.removeEventListener("keydown", onKeyDown);
  }, [root]);
  return searched;
}

function Log(): ReactNode {
  const { store, loadEarlier } = useCopilotEngine();
  const labels = useLabels(chatLabels);
  const { Empty = ChatEmpty } = useSettings();
  const log = useRef<HTMLDivElement>(null);
  const rows = useRef<HTMLDivElement>(null);
  const [scrolledUp, setScrolledUp] = useState(false);
  // While the person reads further up, the first row stays mounted however many are added.
  const [pinned, setPinned] = useState(Number.POSITIVE_INFINITY);
  const painted = useIsPainted();
  const searched = useIsSearched();
  const start = useCopilotState(({ messages }) => {
    if (searched) return 0;
    const page = pageStart(messages, messages.length);
    return Math.min(pinned, page && !painted ? pageStart(messages, messages.length, FIRST_ROWS) : page);
  });
  const empty = useCopilotState((state) => state.status !== "loading" && !state.messages.length);
  const running = useCopilotState((state) => state.status === "running");

  const unreachable = useCopilotState(isChatUnreachable);
  const hasEarlier = useCopilotState((state) => state.hasEarlier);
  const isFetching = useRef(false);

  async function showEarlier(): Promise<void> {
    setPinned(pageStart(store.getState().messages, start));
    if (start || !hasEarlier || isFetching.current) return;
    isFetching.current = true;
    await loadEarlier();
    isFetching.current = false;
    setPinned((first) => (Number.isFinite(first) ? pageStart(store.getState().messages, first) : first));
  }

  useEffect(() => {
    if (searched && hasEarlier) void loadEarlier({ all: true });
  }, [searched, hasEarlier, loadEarlier]);

  function onScroll(element: HTMLElement): void {
    const up = isScrolledUp(element);
    setScrolledUp(up);
    if (up && isNearTop(element)) void showEarlier();
    else setPinned(up ? start : Number.POSITIVE_INFINITY);
  }

  useEffect(
    () => (scrolledUp && log.current && rows.current ? holdPosition(log.current, rows.current) : undefined),
    [scrolledUp],
  );

  useEffect(
    () =>
      store.subscribe((state, before) => {
        // An older page moves every row down the list.
        const [first] = before.messages;
        const added = first?.parentId ? state.messages.findIndex(({ id }) => id === first.id) : 0;
        if (added > 0) setPinned((at) => at + added);
        const last = state.messages.at(-1);
        const sent = last?.role === "user" && last.id !== before.messages.at(-1)?.id;
        // A queued message goes out by itself, perhaps while the person is reading.
        if (sent && !before.queue.length && log.current) log.current.scrollTop = 0;
      }),
    [store],
  );

  return (
    <>
      <div
        className="sl-log"
        ref={log}
        data-empty={empty || undefined}
        role="log"
        aria-live="off"
        aria-label={labels.transcript}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={(event) => onScroll(event.currentTarget)}
      >
        <div className="sl-rows" ref={rows} data-running={running || undefined}>
          {(start > 0 || hasEarlier) && (
            <Button repeats className="sl-earlier" onClick={showEarlier}>
              {labels.showEarlier}
            </Button>
          )}
          {empty && !unreachable && <Empty />}
          {!unreachable && <Rows from={start} running={running} />}
          <TurnStatus />
        </div>
      </div>
      {scrolledUp && (
        <IconButton
          icon="down"
          className="sl-jump"
          label={labels.jumpToLatest}
          onClick={() => {
            log.current?.scrollTo({ top: 0 });
            log.current?.focus();
          }}
        />
      )}
    </>
  );
}

/** The open thread: its messages, and what the current turn is doing or needs. */
export const ChatTranscript = /* @__PURE__ */ forwardRef<
  HTMLDivElement,
  Omit<HTMLAttributes<HTMLDivElement>, "children">
>(function ChatTranscript({ className = "", ...props }, ref): ReactNode {
  const { root } = useChatRefs();
  useEffect(() => (root.current ? surviveTranslation(root.current) : undefined), [root]);
  const threadId = useCopilotState((state) => state.threadId);
  // During render, so that the download runs beside the first commit. On a server it would only waste time.
  useState(() => typeof document !== "undefined" && markdownChunk.load());
  return (
    <div {...props} className={`sl-transcript ${className}`} ref={ref}>
      <Boundary key={threadId}>
        <Log />
      </Boundary>
      <Announcer />
    </div>
  );
});
