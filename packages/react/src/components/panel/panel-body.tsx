// All that a popup or sidebar can do without until it opens, or until the page has time to fetch it.
import { type ReactNode, useEffect, useRef } from "react";
import { type Following, followModals } from "../../host/follow-modals.js";
import { fillsScreen, followViewport, keepFocusInside } from "../../host/full-screen.js";
import type { Layer } from "../../host/portal.js";
import { type Aside, asked, stepAside } from "../../host/step-aside.js";
import { ChatBody } from "../chat/chat.js";
import { useChunk } from "../loading/chunk.js";
import { useToolCards } from "../tools/tool-call.js";
import type { RoomProps } from "./room.js";
import { roomChunk } from "./room-chunk.js";

export { markdownChunk } from "../messages/reply-text.js";

interface StandbyProps {
  layer: Layer;
  open: boolean;
  onModal: (modal: Element | undefined) => void;
}

/** What goes on whether or not the panel is open: it follows modals, and has the cards of a saved chat ready. */
export function Standby({ layer, open, onModal }: StandbyProps): null {
  useToolCards();
  const following = useRef<Following>(undefined);
  useEffect(() => {
    if (!layer.home) return;
    following.current = followModals(layer.element, layer.home, onModal);
    return following.current.stop;
  }, [layer, onModal]);
  useEffect(() => following.current?.setOpen(open));
  return null;
}

interface PanelBodyProps extends RoomProps {
  setAside: (aside: Aside | undefined) => void;
  onClose: () => void;
}

export function PanelBody({ panel, modal, sizing, dir, setAside, onClose }: PanelBodyProps): ReactNode {
  const room = useChunk(roomChunk, Boolean(sizing || modal));
  const lastModal = useRef(modal);

  useEffect(() => {
    if (!panel.current) return;
    const stops = [followViewport(panel.current), keepFocusInside(panel.current), stepAside(panel.current, setAside)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [panel, setAside]);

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
      {room && <room.Room panel={panel} modal={modal} sizing={sizing} dir={dir} />}
    </>
  );
}
