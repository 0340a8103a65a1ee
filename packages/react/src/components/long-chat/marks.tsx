import type { ReactNode } from "react";
import type { AssistantMessage, UserMessage } from "#core/messages";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { chunk, useChunk } from "../chunk.js";

export interface MarksProps {
  message: UserMessage | AssistantMessage;
  /** `before` shows a summary and where the request begins. `after` shows what it leaves out of this message. */
  place: "before" | "after";
}

const marksChunk = chunk(() => import("./mark-views.js"));

/** Shows what the model is no longer given. Its code loads only in a chat that has been shortened. */
export function Marks(props: MarksProps): ReactNode {
  const isShortened = useCopilotState(({ leftOut, omit }) => Boolean(leftOut || omit));
  const views = useChunk(marksChunk, isShortened);
  if (!isShortened || !views) return null;
  return props.place === "before" ? <views.Dividers {...props} /> : <views.LeftOutParts {...props} />;
}
