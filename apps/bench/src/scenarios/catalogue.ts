import { type Contender, PEERS } from "../contenders.js";
import type { Bench, Figures } from "../tab.js";
import type { Reply } from "../workload.js";
import { measureCapture } from "./capture.js";
import { measureHeap } from "./heap.js";
import { measureOpen } from "./open.js";
import { measureRestore } from "./restore.js";
import { measureSize } from "./size.js";
import { measureRenders, measureStream } from "./stream.js";
import { LAYOUTS, measureViewport } from "./viewport.js";

export interface Scenario {
  /** A run for each contender, by name. */
  runs: Record<string, (bench: Bench) => Promise<Figures>>;
  /** Its figures do not depend on timing, so one round is enough. */
  once?: boolean;
}

const CHATS: Contender[] = ["sightline", ...PEERS];

function each(
  contenders: Contender[],
  run: (bench: Bench, contender: Contender) => Promise<Figures>,
): Scenario["runs"] {
  return Object.fromEntries(contenders.map((name) => [name, (bench: Bench) => run(bench, name)]));
}

function stream(contenders: Contender[], length: number, reply: Reply): Scenario {
  return { runs: each(["floor", ...contenders], (bench, name) => measureStream(bench, name, length, reply)) };
}

export const SCENARIOS: Record<string, Scenario> = {
  size: { runs: each(["sightline", "assistant-ui", "use-chat"], (_, name) => measureSize(name)), once: true },
  open: { runs: { sightline: measureOpen } },
  empty: stream(CHATS, 0, "answer"),
  "500": stream(CHATS, 500, "answer"),
  // The peers mount every message, which takes minutes at this length.
  "5000": stream(["sightline"], 5000, "answer"),
  list: stream(CHATS, 0, "list"),
  table: stream(CHATS, 0, "table"),
  code: stream(CHATS, 0, "code"),
  renders: { runs: each(CHATS, measureRenders), once: true },
  restore: { runs: each(["sightline", "assistant-ui", "use-chat"], measureRestore) },
  capture: {
    runs: {
      sightline: (bench) => measureCapture(bench, "sightline"),
      snapdom: (bench) => measureCapture(bench, "snapdom"),
    },
  },
  ...Object.fromEntries(
    LAYOUTS.map((layout) => [
      `view-${layout}`,
      { runs: each(["sightline"], (bench) => measureViewport(bench, layout)) },
    ]),
  ),
  heap: { runs: { sightline: measureHeap }, once: true },
};
