import { type ReactNode, useEffect, useRef, useState } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { Copilot } from "#client/internal";
import { toCopilotError } from "#core/errors";
import { MAX_RECORDING_SECONDS } from "#core/wire/assist";
import { perEngine } from "../../hooks/per-engine.js";
import { useAssist } from "../../hooks/use-assist.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { IconButton } from "../controls/icon.js";
import { isKey } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { useChatRefs, useFocusComposer } from "../root/chat-refs.js";
import type { Problem } from "./pending.js";
import { record } from "./record.js";
import { voiceLabels } from "./voice-labels.js";

type Phase = { name: "idle" | "asking" | "transcribing" } | { name: "recording"; finish: () => void };

interface Session {
  phase: Phase;
  running?: AbortController;
  /** Waits here until a composer is there to show it. */
  problem?: Problem;
}

type EditDraft = ReturnType<Copilot["holdDraft"]>;

/** One for each engine, since what was said must outlast a chat that is closed. */
const sessionOf = /* @__PURE__ */ perEngine(() => createStore<Session>(() => ({ phase: { name: "idle" } })));

/** Nothing may record unseen. What has been said is still written down. */
function leave(session: StoreApi<Session>): void {
  const { phase, running } = session.getState();
  if (phase.name === "recording") phase.finish();
  if (phase.name !== "asking") return;
  running?.abort();
  session.setState({ phase: { name: "idle" } });
}

function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts up to the limit, and finishes there or when it is out of sight: nothing may record unseen. */
function Timer({ finish }: { finish: () => void }): ReactNode {
  const [seconds, setSeconds] = useState(0);
  const element = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => {
      const elapsed = Math.floor((Date.now() - start) / 1000);
      setSeconds(Math.min(elapsed, MAX_RECORDING_SECONDS));
      if (elapsed >= MAX_RECORDING_SECONDS || element.current?.checkVisibility?.() === false) finish();
    }, 250);
    return () => clearInterval(timer);
  }, [finish]);
  return (
    <span className="sl-timer" role="timer" dir="ltr" ref={element}>
      {`${clock(seconds)} / ${clock(MAX_RECORDING_SECONDS)}`}
    </span>
  );
}

/** The microphone button. What is said goes into the text box, for the person to check and send. */
export function Dictation({ onProblem }: { onProblem: (problem: Problem | undefined) => void }): ReactNode {
  const engine = useCopilotEngine();
  const assist = useAssist();
  const labels = useLabels(voiceLabels);
  const { textBox } = useChatRefs();
  const focusComposer = useFocusComposer();
  const threadId = useCopilotState((state) => state.threadId);
  const session = sessionOf(engine);
  const { phase, problem } = useStore(session);

  // biome-ignore lint/correctness/useExhaustiveDependencies: leaving the chat ends a recording, as closing it does
  useEffect(() => () => leave(session), [session, threadId]);
  useEffect(() => {
    if (!problem) return;
    session.setState({ problem: undefined });
    const { text, retry } = problem;
    function again(): void {
      onProblem(undefined);
      retry?.();
    }
    onProblem({ text, retry: retry && again });
  }, [session, problem, onProblem]);

  function begin(name: "asking" | "transcribing"): AbortSignal {
    session.getState().running?.abort();
    const running = new AbortController();
    session.setState({ phase: { name }, running });
    return running.signal;
  }

  function end(problem?: Problem): void {
    session.getState().running?.abort();
    session.setState({ phase: { name: "idle" }, problem });
    if (engine.store.getState().threadId === threadId) focusComposer();
  }

  async function listen(): Promise<void> {
    // Browsers offer no microphone to a page that is not served over HTTPS.
    if (!navigator.mediaDevices || !window.MediaRecorder) return end({ text: labels.microphoneUnsupported });
    onProblem(undefined);
    const editDraft = engine.holdDraft();
    const signal = begin("asking");
    try {
      const { finish, audio } = await record(signal);
      session.setState({ phase: { name: "recording", finish } });
      const recording = await audio;
      if (!signal.aborted) void write(recording, editDraft);
    } catch (thrown) {
      const refused = (thrown as Error).name === "NotAllowedError";
      if (!signal.aborted) end({ text: refused ? labels.microphoneRefused : labels.microphoneMissing });
    }
  }

  async function write(recording: Blob, editDraft: EditDraft): Promise<void> {
    const signal = begin("transcribing");
    try {
      const words = recording.size ? await assist.transcribe(recording, signal) : "";
      if (signal.aborted) return;
      if (words) await editDraft((draft) => withWords(draft, words));
      end(words ? undefined : { text: labels.nothingHeard });
    } catch (thrown) {
      if (signal.aborted) return;
      const error = toCopilotError(thrown, "runtime_error");
      engine.reportError(error);
      const text = error.code === "provider_error" ? labels.dictationFailed : labels.error(error);
      // Only this function holds the audio, until the notice goes.
      end({ text, retry: () => void write(recording, editDraft) });
    }
  }

  function withWords(draft: string, words: string): string {
    const at = textBox.current?.value === draft ? textBox.current.selectionEnd : draft.length;
    const [before, after] = [draft.slice(0, at), draft.slice(at)];
    return `${before}${/\S$/.test(before) ? " " : ""}${words}${/^\S/.test(after) ? " " : ""}${after}`;
  }

  const active = phase.name !== "idle";
  const recording = phase.name === "recording";
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears Escape for the buttons inside it
    <span
      className="sl-dictation"
      data-phase={phase.name}
      data-escape={active ? "" : undefined}
      onKeyDown={(event) => {
        if (!active || !isKey(event, "Escape")) return;
        event.stopPropagation();
        end();
      }}
    >
      <span className="sl-dictation-status sl-clip" role={active ? "status" : undefined} aria-live="polite">
        {recording ? labels.recording : phase.name === "transcribing" && labels.transcribing}
      </span>
      {recording && <Timer finish={phase.finish} />}
      {active && <IconButton icon="close" label={labels.cancelDictation} onClick={() => end()} />}
      {/* One button throughout, so that it keeps the focus. */}
      <IconButton
        icon={recording ? "check" : "microphone"}
        className={recording ? "sl-finish" : ""}
        label={recording ? labels.finishDictation : labels.dictate}
        aria-disabled={active && !recording}
        onClick={() => (recording ? phase.finish() : active || listen())}
      />
    </span>
  );
}
