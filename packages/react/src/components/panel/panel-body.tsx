// All that a popup or sidebar can do without until it opens, or until the page has time to fetch it.
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { type Following, followModals } from "../../host/follow-modals.js";
import { fillsScreen, followViewport, keepFocusInside } from "../../host/full-screen.js";
import type { Layer } from "../../host/portal.js";
import { clearModal, makeRoom } from "../../host/room.js";
import { type Aside, asked, stepAside } from "../../host/step-aside.js";
import { ChatBody } from "../chat/chat.js";
import { clampWidth, Resizer, type Sizing } from "./resizer.js";

export { preloadTranscript } from "../transcript/transcript.js";
export type { Aside, Sizing };

interface FollowModalsProps {
  layer: Layer;
  open: boolean;
  onModal: (modal: Element | undefined) => void;
}

export function FollowModals({ layer, open, onModal }: FollowModalsProps): null {
  const following = useRef<Following>(undefined);
  useEffect(() => {
    if (!layer.home) return;
    following.current = followModals(layer.element, layer.home, onModal);
    return following.current.stop;
  }, [layer, onModal]);
  useEffect(() => following.current?.setOpen(open));
  return null;
}

interface PanelBodyProps {
  panel: RefObject<HTMLElement | null>;
  /** The host's modal that the chat is in. */
  modal: Element | undefined;
  sizing: Sizing | undefined;
  dir: string | undefined;
  setAside: (aside: Aside | undefined) => void;
  onClose: () => void;
}

export function PanelBody({ panel, modal, sizing, dir, setAside, onClose }: PanelBodyProps): ReactNode {
  const width = sizing && clampWidth(sizing.width);
  const lastModal = useRef(modal);

  useEffect(() => {
    if (!panel.current) return;
    const stops = [followViewport(panel.current), keepFocusInside(panel.current), stepAside(panel.current, setAside)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [panel, setAside]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another direction moves the panel to the other edge
  useEffect(() => (panel.current && width ? makeRoom(panel.current, width) : undefined), [panel, width, dir]);

  useEffect(
    () => (panel.current && modal && !width ? clearModal(panel.current, modal) : undefined),
    [panel, modal, width],
  );

  // On a phone there is no room for both, and a modal that has just opened wants to be seen.
  useEffect(() => {
    const element = panel.current;
    if (element && modal !== lastModal.current && fillsScreen(element))
      setAside(modal ? "covers-modal" : asked(element));
    lastModal.current = modal;
  }, [panel, modal, setAside]);

  return (
    <>
      <ChatBody onClose={onClose} />
      {sizing && width && <Resizer width={width} setWidth={sizing.setWidth} />}
    </>
  );
}
