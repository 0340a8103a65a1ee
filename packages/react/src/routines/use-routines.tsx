import { type ReactNode, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import { addRoutines, type RoutineOptions, type RunOptions, startRoutine } from "#client/routines/add-routines";
import type { Routine, RoutineRow } from "#client/routines/routine";
import { REPAIR_TOPIC, routinesOf, WALK_TOPIC } from "#client/routines/state";
import type { ToolMessage } from "#core/messages";
import { LazyCard } from "../components/consent/lazy-card.js";
import { chunk, useChunk } from "../components/loading/chunk.js";
import { Lazy } from "../components/loading/lazy.js";
import { aboveComposer, composerButtons } from "../hooks/slots.js";
import { type ToolCallProps, useConsentCard } from "../hooks/tool-looks.js";
import { useCopilotEngine } from "../hooks/use-copilot.js";
import { useTool } from "../hooks/use-tool.js";
import { type EndedPlan, planFoot } from "../page/actions/plan-slot.js";

export interface Routines {
  /** The person's and the app's, by name. Empty until they are read. */
  routines: Routine[];
  /** Runs one in the open chat with no model, for its inputs or for a list of rows. The person approves it first. */
  run(
    name: string,
    inputs?: RoutineRow | readonly RoutineRow[],
    options?: RunOptions,
  ): Promise<ToolMessage | undefined>;
  /** Adds one to the person's, or replaces theirs of that name. It rejects with the cause. */
  save(routine: Routine): Promise<void>;
  remove(name: string): Promise<void>;
}

const entranceChunk = /* @__PURE__ */ chunk(() => import("./entrance.js"));
const panelChunk = /* @__PURE__ */ chunk(() => import("./panel.js"));
const cardChunk = /* @__PURE__ */ chunk(() => import("./cards.js"));

function Entrance(): ReactNode {
  const code = useChunk(entranceChunk);
  return code && <code.RoutinesButton />;
}

function Panel(): ReactNode {
  const view = useStore(routinesOf(useCopilotEngine()).store, (state) => state.view);
  return view && <Lazy code={panelChunk} show={(code) => <code.RoutinesPanel view={view} />} />;
}

function Foot(plan: EndedPlan): ReactNode {
  const code = useChunk(cardChunk);
  return code && <code.PlanOffer {...plan} />;
}

function render(call: ToolCallProps): ReactNode {
  return <Lazy code={cardChunk} show={(code) => <code.PlanCard call={call} />} />;
}

/** Lets the person keep a plan, or a job that they show, and run it again with no model. It needs `usePageActions`. */
export function useRoutines({ routines: shipped, consent, mask }: RoutineOptions = {}): Routines {
  const copilot = useCopilotEngine();
  // Hosts write the list inline.
  const json = JSON.stringify(shipped ?? []);
  useEffect(() => addRoutines(copilot, { routines: JSON.parse(json), consent, mask }), [copilot, json, consent, mask]);
  useTool("run_routine", { render });
  composerButtons.useFill("routines", Entrance);
  aboveComposer.useFill("routines", Panel);
  planFoot.useFill("routines", Foot);
  useConsentCard(REPAIR_TOPIC, (request) => (
    <LazyCard code={cardChunk} request={request} show={(code) => <code.RepairCard request={request} />} />
  ));
  useConsentCard(WALK_TOPIC, (request) => (
    <LazyCard code={cardChunk} request={request} show={(code) => <code.WalkCard request={request} />} />
  ));

  const entries = useStore(routinesOf(copilot).store, (state) => state.entries);
  const actions = useMemo(
    (): Omit<Routines, "routines"> => ({
      run: (...args) => startRoutine(copilot, ...args),
      save: async (routine) => (await import("#client/routines/library")).saveRoutine(copilot, routine),
      remove: async (name) => (await import("#client/routines/library")).removeRoutine(copilot, name),
    }),
    [copilot],
  );
  return useMemo(() => ({ ...actions, routines: entries.flatMap(({ routine }) => routine ?? []) }), [actions, entries]);
}
