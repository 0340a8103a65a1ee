import { useEffect } from "react";
import { useStore } from "zustand";
import { type Assist, assistOf } from "#client/assist/assist";
import { useProvider } from "./context.js";
import { useCopilotState } from "./use-copilot.js";

const NONE: readonly string[] = [];

export function useAssist(): Assist {
  const { copilot, binding } = useProvider();
  return assistOf(copilot, () => binding.options);
}

/** Has new chats named, if the Runtime has a model for `titles`. */
export function useTitles(): void {
  const assist = useAssist();
  useEffect(() => assist.write("titles"), [assist]);
}

/** What the person might ask after the last reply. Empty unless the Runtime has a model for `followUps`. */
export function useFollowUps(): readonly string[] {
  const assist = useAssist();
  useEffect(() => assist.write("followUps"), [assist]);
  const lastId = useCopilotState(({ messages, status }) => (status === "idle" ? messages.at(-1)?.id : undefined));
  return useStore(assist.store, ({ followUps }) =>
    lastId && followUps?.replyId === lastId ? followUps.prompts : NONE,
  );
}
