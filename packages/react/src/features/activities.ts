// The cards of the kit's own features for work that was done elsewhere. It loads with the first such work.
import type { ComponentType } from "react";
import type { Activity } from "#core/messages";
import { AgentStateCard } from "../state/state-card.js";

type Card = ComponentType<{ activity: Activity; streaming: boolean }>;

export const ACTIVITY_CARDS: Partial<Record<Activity["type"], Card>> = { state: AgentStateCard };
