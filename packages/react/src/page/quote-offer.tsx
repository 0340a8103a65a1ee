import { type ReactNode, useEffect, useState } from "react";
import { toCopilotError } from "#core/errors";
import { composerLabels } from "../components/composer/labels.js";
import type { Problem } from "../components/composer/pending.js";
import { Button } from "../components/controls/button.js";
import { Icon } from "../components/controls/icon.js";
import { useLabels } from "../components/labels/labels.js";
import { useChatRefs, useFocusComposer } from "../components/root/chat-refs.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { pageLabels } from "./labels.js";

function selectedInPage(): Range | undefined {
  const selection = globalThis.getSelection?.();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const holder = range.commonAncestorContainer;
  const inChat = (holder instanceof Element ? holder : holder.parentElement)?.closest("[data-sightline]");
  return inChat || !/\S/.test(selection.toString()) ? undefined : range.cloneRange();
}

/** Offers to put the text that is selected in the page into the box, where the person sees what will be sent. */
export function QuoteOffer({ onProblem }: { onProblem: (problem: Problem) => void }): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(pageLabels);
  const { actionFailed } = useLabels(composerLabels);
  const { root } = useChatRefs();
  const focusComposer = useFocusComposer();
  const [range, setRange] = useState<Range>();

  useEffect(() => {
    function follow(): void {
      const selected = selectedInPage();
      // Moving into the chat ends the selection, but is how one gets to this button.
      if (selected || !root.current?.matches(":focus-within")) setRange(selected);
    }
    follow();
    document.addEventListener("selectionchange", follow);
    const unsubscribe = engine.store.subscribe((state, before) => {
      if (state.status === "running" && before.status !== "running") setRange(undefined);
    });
    return () => {
      document.removeEventListener("selectionchange", follow);
      unsubscribe();
    };
  }, [engine, root]);

  async function quote(selected: Range): Promise<void> {
    setRange(undefined);
    focusComposer();
    try {
      const { selectedText } = await import("#client/page/quote/selected-text");
      const text = selectedText(selected, engine.notes);
      if (!text) return;
      const draft = engine.store.getState().draft.trimEnd();
      engine.setDraft(`${draft && `${draft}\n\n`}${text.replace(/^/gm, "> ")}\n\n`);
    } catch (thrown) {
      engine.reportError(toCopilotError(thrown, "capture_failed"));
      onProblem({ text: actionFailed, retry: () => void quote(selected) });
    }
  }

  if (!range) return null;
  return (
    // Safari gives a button no focus, so pressing it would end the selection and take the button away.
    <Button className="sl-quote" onMouseDown={(event) => event.preventDefault()} onClick={() => quote(range)}>
      <Icon name="quote" />
      {labels.quote}
    </Button>
  );
}
