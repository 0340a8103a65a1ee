import type { ReactNode } from "react";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { chunk, useChunk } from "../loading/chunk.js";
import type { MarksProps } from "./mark-views.js";

const marksChunk = chunk(() => import("./mark-views.js"));

/** Shows what the model is no longer given. Its code loads only in a chat that has been shortened. */
export function Marks({ message, place }: MarksProps & { place: "before" | "after" }): ReactNode {
  const isShortened = useCopilotState(({ leftOut, omit }) => Boolean(leftOut || omit));
  const views = useChunk(marksChunk, isShortened);
  if (!isShortened || !views) return null;
  return place === "before" ? <views.Dividers message={message} /> : <views.LeftOutParts message={message} />;
}
