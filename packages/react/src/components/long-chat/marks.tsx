import type { ReactNode } from "react";
import { useCopilotState } from "../../hooks/use-copilot.js";
import { chunk, useChunk } from "../loading/chunk.js";
import type { MarksProps } from "./mark-views.js";

const marksChunk = chunk(() => import("./mark-views.js"));

/** Shows what the model is no longer given. Its code loads only in a chat that has been shortened. */
export function Marks(props: MarksProps): ReactNode {
  const isShortened = useCopilotState(({ leftOut, omit }) => Boolean(leftOut || omit));
  const views = useChunk(marksChunk, isShortened);
  if (!isShortened || !views) return null;
  return props.place === "before" ? <views.Dividers {...props} /> : <views.LeftOutParts {...props} />;
}
