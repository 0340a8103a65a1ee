import { type ClipboardEvent, type ReactNode, type SyntheticEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { commandsOf } from "../../hooks/use-command.js";
import { useCopilotEngine, useCopilotState } from "../../hooks/use-copilot.js";
import { mentionSourcesOf } from "../../hooks/use-mentions.js";
import { useNames } from "../../hooks/use-names.js";
import { fieldKeys } from "../controls/keys.js";
import { TextBox } from "../controls/text-box.js";
import { useLabels } from "../labels/labels.js";
import { chunk, useChunk } from "../loading/chunk.js";
import { useChatRefs } from "../root/chat-refs.js";
import { composerLabels } from "./labels.js";
import type { MenuKeys, TextBoxProps } from "./menu.js";
import { type Trigger, triggerAt } from "./triggers.js";
import type { Choice } from "./use-choices.js";

const menuChunk = /* @__PURE__ */ chunk(() => import("./menu.js"));

/** The composer's text box, and the list that `@` and `/` open above it. */
export function DraftBox({ submit }: { submit: () => void }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(composerLabels);
  const { textBox } = useChatRefs();
  const draft = useCopilotState((state) => state.draft);
  const context = useCopilotState((state) => state.draftContext);
  const [caret, setCaret] = useState<number>();

  const trigger = caret === undefined ? undefined : triggerAt(draft, Math.min(caret, draft.length));
  const isChosen =
    trigger &&
    context.some(
      ({ description }) =>
        `@${trigger.query}`.startsWith(description) && draft[trigger.start + description.length] === " ",
    );
  // Fetched as soon as the app offers something, so that it is there before the first `@` or `/`.
  const isOffered = useNames(commandsOf(engine)) + useNames(mentionSourcesOf(engine)) !== "";
  const menu = useChunk(menuChunk, isOffered);
  const menuKeys = useRef<MenuKeys>(null);
  const [textBoxProps, setTextBoxProps] = useState<TextBoxProps>();

  function choose({ label, mention }: Choice, { start, end }: Trigger, completeOnly: boolean): void {
    const box = textBox.current;
    // A tap on the list can come while an IME still holds the query, which it would otherwise write again.
    box?.blur();
    box?.focus({ preventScroll: true });
    const word = mention ? `@${label}` : label;
    const place = start + word.length + 1;
    flushSync(() => {
      engine.setDraft(`${draft.slice(0, start)}${word} ${draft.slice(end).replace(/^ /, "")}`);
      if (mention)
        engine.addDraftContext({
          description: word,
          value: mention.data ?? { id: mention.id, description: mention.description },
        });
      setCaret(place);
    });
    box?.setSelectionRange(place, place);
    if (!mention && !completeOnly) submit();
  }

  function followCaret({ currentTarget }: SyntheticEvent<HTMLTextAreaElement>): void {
    setCaret(currentTarget.selectionStart === currentTarget.selectionEnd ? currentTarget.selectionEnd : undefined);
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied cells or words beside the text itself.
    if (!files.length || (types.includes("text/html") && types.includes("text/plain"))) return;
    event.preventDefault();
    void engine.attach([...files]);
  }

  return (
    <>
      {menu && (
        <menu.Menu
          typed={isChosen ? undefined : trigger}
          choose={choose}
          keys={menuKeys}
          setTextBoxProps={setTextBoxProps}
        />
      )}
      <TextBox
        {...textBoxProps}
        ref={textBox}
        aria-label={labels.message}
        placeholder={labels.placeholder}
        enterKeyHint="send"
        value={draft}
        onChange={(event) => {
          engine.setDraft(event.target.value);
          followCaret(event);
          if (menu === null && trigger) menuChunk.load();
        }}
        onSelect={followCaret}
        onBlur={() => setCaret(undefined)}
        onKeyDown={(event) => menuKeys.current?.(event) || fieldKeys(submit)(event)}
        onPaste={onPaste}
      />
    </>
  );
}
