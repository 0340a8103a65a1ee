import { type ReactNode, type RefObject, useEffect } from "react";
import { clearModal, makeRoom } from "../../host/room.js";
import { clampWidth, Resizer, type Sizing } from "./resizer.js";

export interface RoomProps {
  panel: RefObject<HTMLElement | null>;
  /** The host's modal that the chat is in. */
  modal: Element | undefined;
  sizing: Sizing | undefined;
  dir: string | undefined;
}

/** Keeps the page clear of a sidebar, whose edge it draws, and a modal clear of a popup. */
export function Room({ panel, modal, sizing, dir }: RoomProps): ReactNode {
  const width = sizing && clampWidth(sizing.width);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another direction moves the panel to the other edge
  useEffect(() => (panel.current && width ? makeRoom(panel.current, width) : undefined), [panel, width, dir]);

  useEffect(
    () => (panel.current && modal && !width ? clearModal(panel.current, modal) : undefined),
    [panel, modal, width],
  );

  return sizing && width ? <Resizer width={width} setWidth={sizing.setWidth} /> : null;
}
