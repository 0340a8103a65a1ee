import { type DragEvent, forwardRef, type HTMLAttributes, type ReactNode, useState } from "react";
import { useCopilotEngine } from "../../hooks/use-copilot.js";
import { useLabels } from "../labels/labels.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { chatLabels } from "./labels.js";

/** Stacks the parts in a column, and takes dropped files. */
export const ChatFrame = /* @__PURE__ */ forwardRef<HTMLDivElement, HTMLAttributes<HTMLDivElement>>(function ChatFrame(
  { className = "", ...props },
  ref,
): ReactNode {
  const engine = useCopilotEngine();
  const labels = useLabels(chatLabels);
  const focusComposer = useFocusComposer();
  const [dragging, setDragging] = useState(false);

  function onDrag(event: DragEvent<HTMLDivElement>, given: typeof props.onDrop): void {
    given?.(event);
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    setDragging(event.type === "dragover");
    if (event.type !== "drop") return;
    void engine.attach([...event.dataTransfer.files]);
    focusComposer();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the composer's button is the keyboard's way to attach
    <div
      {...props}
      className={`sl-frame ${className}`}
      ref={ref}
      data-drop={dragging ? labels.dropFiles : undefined}
      onDragOver={(event) => onDrag(event, props.onDragOver)}
      onDragLeave={(event) => onDrag(event, props.onDragLeave)}
      onDrop={(event) => onDrag(event, props.onDrop)}
    />
  );
});
