import type { StoreChange } from "../store.js";
import { keyOf } from "./format.js";

/** What the engines of one scope tell each other, across tabs and within one. */
export type Notice =
  /** It carries the record, because another tab's localStorage shows a write a little later. */
  | { type: "record"; key: string; text: string }
  | { type: "deleted" | "tickets" | "stop"; threadId: string }
  | { type: "shared"; change: StoreChange }
  | { type: "turn"; lock: string; held: boolean }
  | { type: "erased"; at: number };

export interface Channel {
  post(notice: Notice): void;
  close(): void;
}

export function postOnce(scope: string, notice: Notice): void {
  const channel = new BroadcastChannel(keyOf(scope, []));
  channel.postMessage(notice);
  channel.close();
}

export function openChannel(scope: string, hear: (notice: Notice) => void): Channel {
  let channel: BroadcastChannel | undefined = new BroadcastChannel(keyOf(scope, []));
  channel.onmessage = ({ data }) => hear(data);
  return {
    // An engine's last writes finish after it has closed.
    post: (notice) => (channel ? channel.postMessage(notice) : postOnce(scope, notice)),
    close() {
      channel?.close();
      channel = undefined;
    },
  };
}
