import { forwardRef, type HTMLAttributes, type ReactNode, useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { toCopilotError } from "#core/errors";
import { FeatureButtons, FeatureOffers } from "../../features/chat.js";
import { aboveComposer, composerButtons } from "../../hooks/slots.js";
import { useAssist } from "../../hooks/use-assist.js";
import { commandsOf } from "../../hooks/use-command.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { IconButton } from "../controls/icon.js";
import { isRepeatClick } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { Lazy } from "../loading/lazy.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { DraftBox } from "./draft-box.js";
import { composerLabels } from "./labels.js";
import { Pending, type Problem } from "./pending.js";
import { commandIn, folded } from "./triggers.js";

export interface ChatComposerProps extends Omit<HTMLAttributes<HTMLDivElement>, "children"> {
  /** Buttons after the ones that attach. */
  leading?: ReactNode;
  /** Buttons before Send. */
  trailing?: ReactNode;
}

const dictationChunk = /* @__PURE__ */ chunk(() => import("./dictation.js"));

const attachmentsChunk = /* @__PURE__ */ chunk(() => import("./attachments.js"));

function Microphone({ onProblem }: { onProblem: (problem: Problem | undefined) => void }): ReactNode {
  const assist = useAssist();
  useEffect(() => void assist.discover(), [assist]);
  const offered = useStore(assist.store, ({ offers }) => offers?.transcription === true);
  const module = useChunk(dictationChunk, offered);
  return offered && module && <module.Dictation onProblem={onProblem} />;
}

function AttachButton(): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const focusComposer = useFocusComposer();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        className="sl-picker"
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void engine.attach([...(target.files ?? [])]);
          // Or picking the same file again would not count as a change.
          target.value = "";
          focusComposer();
        }}
      />
      <IconButton icon="clip" label={labels.attach} onClick={() => picker.current?.click()} />
    </>
  );
}

/** The text box, with attachments and the messages that wait for the reply to end. */
export const ChatComposer = /* @__PURE__ */ forwardRef<HTMLDivElement, ChatComposerProps>(function ChatComposer(
  { leading, trailing, className = "", ...props },
  ref,
): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const commands = commandsOf(engine);
  const focusComposer = useFocusComposer();
  const running = useCopilotState((state) => state.status === "running");
  const canSend = useCopilotState(({ draft, attachments, attaching }) =>
    Boolean(draft.trim() || attachments.length || attaching),
  );
  const hasAttachments = useCopilotState(({ attachments, attaching, draftContext }) =>
    Boolean(attachments.length || attaching || draftContext.length),
  );
  const [problem, setProblem] = useState<Problem>();

  async function submit(): Promise<void> {
    focusComposer();
    setProblem(undefined);
    const { draft } = engine.store.getState();
    const typed = commandIn(draft);
    const command = typed && commands.entries().find(([name]) => folded(name) === folded(typed.name))?.[1];
    if (!command) return engine.send();
    try {
      // A prompt goes out as the draft, so that the files and mentions go with it.
      const { prompt = "", run } = command;
      engine.setDraft(typeof prompt === "function" ? prompt(typed.text) : prompt && `${prompt} ${typed.text}`);
      await (run ? run(typed.text) : engine.send());
    } catch (thrown) {
      engine.reportError(toCopilotError(thrown, "ui_failed", `The command /${typed.name} failed: `));
      if (!engine.store.getState().draft) engine.setDraft(draft);
      setProblem({ text: labels.actionFailed });
    }
  }

  function stop(): void {
    focusComposer();
    engine.stop();
  }

  return (
    <div {...props} className={`sl-composer ${className}`} ref={ref}>
      <Pending problem={problem} onDismiss={() => setProblem(undefined)} />
      <FeatureOffers onProblem={setProblem} />
      <aboveComposer.Parts />
      <div className="sl-box">
        {hasAttachments && <Lazy code={attachmentsChunk} show={(code) => <code.Attachments />} />}
        <DraftBox submit={submit} />
        <div className="sl-toolbar">
          <AttachButton />
          <FeatureButtons />
          <composerButtons.Parts />
          {leading}
          <span className="sl-spacer" />
          {trailing}
          <Microphone onProblem={setProblem} />
          {running && (
            <IconButton
              icon="stop"
              className="sl-stop"
              label={labels.stop}
              onClick={(event) => isRepeatClick(event) || stop()}
            />
          )}
          {(canSend || !running) && (
            <IconButton
              icon="up"
              className="sl-primary sl-send"
              label={labels.send}
              disabled={!canSend}
              onClick={submit}
            />
          )}
        </div>
      </div>
    </div>
  );
});
