// "Watch me". A recording is in sessionStorage until it is saved or discarded, so it belongs to one tab and outlives a page.
import { parseJson } from "#core/json";
import type { Copilot } from "../../copilot/api.js";
import { attempt } from "../../history/browser/local-store.js";
import { currentPath } from "../../page/actions/plan-state.js";
import { inChat } from "../../page/outline/stop-button.js";
import { maskFinder } from "../../page/privacy/masks.js";
import { maskedValues, redactor } from "../../page/privacy/redact.js";
import { permissionStore } from "../../tools/permission-store.js";
import { draftOf } from "../draft.js";
import type { DraftStep } from "../draft-step.js";
import { discardRecording, RECORDING_KEY, routinesOf } from "../state.js";
import { type SignWords, showSign } from "./sign.js";
import { watchPage } from "./watch-page.js";
import { wayTo } from "./way-back.js";

const IDLE_MS = 3_600_000;
/** A page that begins to load later than this after a step is not that step's doing. */
const CAUSE_MS = 3000;

interface Recording {
  /** The scope of the storage, so that the next user of the tab finds nothing. */
  owner?: string;
  words: SignWords;
  steps: DraftStep[];
  /** Where the person is. */
  address: string;
  changedAt: number;
  isFinished?: boolean;
}

function keep(recording: Recording): void {
  attempt(() => sessionStorage.setItem(RECORDING_KEY, JSON.stringify(recording)));
}

/** Empty if it repeats something masked. */
function addressNow(copilot: Copilot): string {
  const path = currentPath();
  return redactor(maskedValues(maskFinder(undefined, copilot.notes)()))(path) === path ? path : "";
}

/** The person has come to this page by Back, Forward or its address. */
function noteVisit(copilot: Copilot, { steps, address }: Recording): void {
  const way = wayTo(addressNow(copilot), steps);
  steps.push(...way.map((step) => ({ from: address, ...step })));
}

export function startRecording(copilot: Copilot, words: SignWords): void {
  discardRecording(copilot);
  const steps = wayTo(addressNow(copilot), []);
  record(copilot, { owner: permissionStore.getState().owner, words, steps, address: "", changedAt: Date.now() });
}

export async function resumeRecording(copilot: Copilot, isFromCache = false): Promise<void> {
  // Whose page this is shows once their storage is open.
  await copilot.openRecords("routine");
  const { shipped, recorder } = routinesOf(copilot);
  const recording = parseJson(attempt(() => sessionStorage.getItem(RECORDING_KEY)) ?? "") as Recording | undefined;
  if (!recording || recorder || shipped.size === 0) return;
  const isOwn = recording.owner === permissionStore.getState().owner && Date.now() - recording.changedAt < IDLE_MS;
  if (!isOwn) return discardRecording(copilot);
  if (recording.isFinished) return review(copilot, recording);
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const sinceStep = performance.timeOrigin - recording.changedAt;
  // The person went back, or typed an address.
  const isUnprompted =
    arrival?.type === "back_forward" || (arrival?.type === "navigate" && sinceStep > CAUSE_MS && !document.referrer);
  if (isFromCache || (isUnprompted && sinceStep > 0)) noteVisit(copilot, recording);
  record(copilot, recording);
}

function review(copilot: Copilot, { steps }: Recording): void {
  routinesOf(copilot).store.setState({ view: { kind: "review", draft: draftOf("", steps) } });
}

function record(copilot: Copilot, recording: Recording): void {
  const context = routinesOf(copilot);
  const listening = new AbortController();
  const { signal } = listening;
  const { steps } = recording;
  recording.address = addressNow(copilot);

  function onChange(): void {
    for (const step of steps) step.from ??= recording.address;
    recording.changedAt = Date.now();
    keep(recording);
    context.store.setState({ view: { kind: "recording", steps: [...steps] } });
  }

  function leave(): void {
    listening.abort();
    context.recorder = undefined;
  }

  function finish(): void {
    endTyping();
    leave();
    keep({ ...recording, isFinished: true });
    review(copilot, recording);
    inChat(".sl-launcher:not([hidden])")[0]?.click();
  }

  function onRoute({ navigationType }: NavigationCurrentEntryChangeEvent): void {
    if (navigationType === "traverse") {
      endTyping();
      noteVisit(copilot, recording);
    }
    recording.address = addressNow(copilot);
    onChange();
  }

  function onPageShow({ persisted }: PageTransitionEvent): void {
    if (!persisted) return;
    // This page comes out of the browser's cache, and the recording has gone on elsewhere.
    leave();
    context.store.setState({ view: undefined });
    void resumeRecording(copilot, true);
  }

  const endTyping = watchPage({ steps, notes: copilot.notes, onChange, signal });
  window.navigation?.addEventListener("currententrychange", onRoute, { signal });
  addEventListener("pageshow", onPageShow, { signal });
  showSign(recording.words, finish, signal);
  context.recorder = { finish, leave };
  onChange();
}
