import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { CopilotError, toCopilotError } from "#core/errors";
import type { JsonObject } from "#core/json";
import type { McpAppCall, McpAppPage } from "#core/wire/mcp-apps";
import { Failure, Notice } from "../components/controls/notice.js";
import { useLabels } from "../components/labels/labels.js";
import type { ToolCallProps } from "../hooks/tool-looks.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useLatest } from "../hooks/use-latest.js";
import { useRuntime } from "../hooks/use-runtime.js";
import { useTheme } from "../hooks/use-theme.js";
import type { Bridge, Surroundings } from "./bridge.js";
import { frameAddress } from "./frame-address.js";
import { loadBridge } from "./load-bridge.js";
import { createQuestions, ViewQuestionCard } from "./questions.js";
import { viewRequests } from "./view-requests.js";

const FIRST_HEIGHT = 200;
/** A browser does not tell a page that it blocked a frame. */
const FRAME_TIMEOUT_MS = 15_000;

interface AppViewProps {
  call: ToolCallProps<JsonObject, unknown>;
  /** The results that have just come. */
  fresh: WeakSet<object>;
}

type Loaded = McpAppPage & Awaited<ReturnType<typeof loadBridge>>;

export function AppView({ call, fresh }: AppViewProps): ReactNode {
  const { reportError } = useCopilotEngine();
  const runtime = useRuntime();
  const labels = useLabels();
  const box = useRef<HTMLDivElement>(null);
  const theme = useTheme(box);
  const [state, setState] = useState<Loaded | "loading" | "failed">("loading");
  const { toolName } = call;
  const { result } = call.result as McpAppCall;
  const fail = useLatest((thrown: unknown): void => {
    reportError(toCopilotError(thrown, "ui_failed", `The view of "${toolName}" could not be loaded: `));
    setState("failed");
  });

  const isWanted = state === "loading" && result !== undefined;
  useEffect(() => {
    if (!isWanted) return;
    const stop = new AbortController();
    const page = runtime.request("/mcp-apps/page", { json: { tool: toolName }, signal: stop.signal });
    Promise.all([page.then((response) => response.json()), loadBridge()]).then(
      ([loaded, code]) => stop.signal.aborted || setState({ ...loaded, ...code }),
      (thrown) => stop.signal.aborted || fail.current(thrown),
    );
    return () => stop.abort();
  }, [isWanted, runtime, toolName, fail]);

  const locale = labels.locale ?? (document.documentElement.lang || navigator.language);
  return (
    <div className="sl-app" ref={box}>
      {!result && <Notice tone="warning" text={labels.showFailed} />}
      {isWanted && <span className="sl-name">{labels.loading}</span>}
      {state === "failed" && <Failure cause="loadFailed" retry={() => setState("loading")} />}
      {typeof state === "object" && theme && (
        <Frame {...{ call, fresh, theme, locale }} loaded={state} onFailure={fail.current} />
      )}
    </div>
  );
}

interface FrameProps extends AppViewProps, Surroundings {
  loaded: Loaded;
  onFailure(error: CopilotError): void;
}

function Frame(props: FrameProps): ReactNode {
  const { call, loaded, theme, locale } = props;
  const copilot = useCopilotEngine();
  const runtime = useRuntime();
  const [questions] = useState(createQuestions);
  const latest = useLatest(props);
  const frame = useRef<HTMLIFrameElement>(null);
  const bridge = useRef<Bridge>(undefined);
  const [height, setHeight] = useState(FIRST_HEIGHT);
  // While the person is asked, the view must not be able to move Approve under their pointer.
  const isAsking = useStore(questions.store, (all) => all.length > 0);
  const [heldHeight, setHeldHeight] = useState(height);
  if (!isAsking && heldHeight !== height) setHeldHeight(height);

  useLayoutEffect(() => {
    const advice = "The view's frame did not load. Check that the page's Content Security Policy allows the Runtime.";
    const timer = setTimeout(() => latest.current.onFailure(new CopilotError("ui_failed", advice)), FRAME_TIMEOUT_MS);
    // A frame that is moved, as into a modal, loads again and so says this again.
    function connect({ source, data }: MessageEvent): void {
      const proxy = frame.current?.contentWindow;
      if (!proxy || source !== proxy || data?.method !== "ui/notifications/sandbox-proxy-ready") return;
      clearTimeout(timer);
      const { call, fresh, loaded, theme, locale } = latest.current;
      const kept = call.result as Required<McpAppCall>;
      bridge.current?.close();
      bridge.current = loaded.openBridge(proxy, {
        theme,
        locale,
        html: loaded.html,
        args: call.args as JsonObject,
        result: kept.result,
        requests: viewRequests({ ...call, copilot, runtime, ask: questions.ask, isRestored: !fresh.delete(kept) }),
        onHeight: setHeight,
      });
    }
    addEventListener("message", connect);
    return () => {
      clearTimeout(timer);
      removeEventListener("message", connect);
      bridge.current?.close();
      bridge.current = undefined;
    };
  }, [copilot, runtime, questions, latest]);
  useEffect(() => bridge.current?.update({ theme, locale }), [theme, locale]);

  return (
    <>
      <iframe
        ref={frame}
        className="sl-app-frame"
        title={(call.result as McpAppCall).title}
        src={frameAddress(runtime.url("/mcp-apps/frame"), loaded.domains, location.href)}
        sandbox="allow-scripts allow-forms"
        referrerPolicy="no-referrer"
        style={{ height: heldHeight }}
      />
      <ViewQuestionCard questions={questions} onAnswer={() => frame.current?.focus({ preventScroll: true })} />
    </>
  );
}
