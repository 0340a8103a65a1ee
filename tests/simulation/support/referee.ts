// What must hold at every moment of a schedule, judged from outside: by what tools did, tabs showed and the model read.
import { toolCallStatus } from "sightline/client";
import { callKey } from "#core/messages";
import { TOOLS } from "./world.js";

/** A page or process that dies this soon after a tool has ended may take the result with it. */
const LAST_MOMENT_MS = 100;

export function createReferee(history) {
  const calls = new Map();
  const faults = [];
  const fail = (text) => void faults.push(text);

  const before = (call) => call.step.slice(0, call.step.indexOf(call));
  /** It has been seen to wait for the person, itself or behind another call, and nobody has answered. */
  const isHeldUp = (call) =>
    [...before(call), call].some((one) => TOOLS[one.name].needsApproval && one.seenWaiting && !one.answered);
  const sideBySide = (a, b) =>
    a.step.slice(a.step.indexOf(a), a.step.indexOf(b) + 1).every(({ name }) => name === "lookup");

  function noteClaim(call, who, outcome) {
    if (outcome === "done" && !call.run?.finishedAt) fail(`${who} says that ${call.id} is done, and it is not`);
    if (outcome === "done" && who === "A tab") call.shownDone = true;
    if (outcome === "not run") call.saidNotRun = who;
    if (call.saidNotRun && call.run) fail(`${call.saidNotRun} says that ${call.id} did not run, and it did`);
    if (outcome === "unknown" && isHeldUp(call)) fail(`${who} says that ${call.id} may have run, and it cannot have`);
  }

  function outcomeOf(text) {
    if (/^Did /.test(text)) return "done";
    if (/did not run|Not shared|Declined/.test(text)) return "not run";
    return /Outcome unknown/.test(text) ? "unknown" : undefined;
  }

  return {
    faults,
    calls,
    fail,
    /** `purpose` is equal for calls that the model makes for the same reason. */
    noteStep(made, purpose) {
      const step = made.map((call, at) => ({ ...call, purpose: purpose && `${purpose}/${at}` }));
      for (const call of step) calls.set(call.id, Object.assign(call, { step }));
    },
    noteAnswer(id, approved, tab) {
      if (tab) calls.get(id).answeredIn = new Set(calls.get(id).answeredIn).add(tab);
      Object.assign(calls.get(id), { answered: true }, approved && { approved });
    },
    /** Stop takes back an answer that has not arrived. */
    noteStop() {
      for (const call of calls.values()) call.answeredIn = undefined;
    },
    /** Beside an error a card may offer the question again. Otherwise an answer counts, whatever has failed since. */
    checkAnswers(tab) {
      const { tickets, error } = tab.state();
      const again = tickets.find(({ toolCallId }) => calls.get(toolCallId).answeredIn?.has(tab));
      if (again && !error && history === "server") fail(`A tab asks again about ${again.toolCallId}`);
    },
    onRun(run) {
      const call = calls.get(run.id);
      if (call.run) fail(`${call.id} ran twice`);
      // With server history, not even a retry makes the model ask for the same thing again.
      const twin =
        history === "server" &&
        [...calls.values()].find((one) => one.run && one.purpose && one.purpose === call.purpose);
      if (twin && twin !== call) fail(`${call.id} ran twice, as ${twin.id} too`);
      const { needsApproval, needsConsent } = TOOLS[call.name];
      if ((needsApproval || needsConsent) && !call.approved) fail(`${call.id} ran without approval`);
      for (const earlier of before(call)) {
        const isRunning = earlier.run?.actor.alive && !earlier.run.finishedAt && !earlier.run.signal.aborted;
        if (isRunning && !sideBySide(earlier, call)) fail(`${call.id} began before ${earlier.id} had ended`);
        if (TOOLS[earlier.name].needsApproval && !earlier.answered) fail(`${call.id} did not wait for ${earlier.id}`);
      }
      const later = call.step.find((one) => one.run && before(one).includes(call) && !sideBySide(call, one));
      if (later) fail(`${call.id} began after ${later.id}`);
      call.run = run;
      noteClaim(call, "", undefined);
    },
    /** A tab that is out of touch may be behind, so only one that `isCurrent` must know every ticket. */
    checkScreen(state, isCurrent) {
      for (const { id: stepId, content } of state.messages.filter(({ role }) => role === "assistant")) {
        for (const part of content.filter(({ type }) => type === "tool-call")) {
          const call = calls.get(part.toolCallId);
          const status = toolCallStatus(state, stepId, part);
          const text = state.results.get(callKey(stepId, call.id))?.modelOutput.text;
          // Every tool here ends within the time that the Runtime gives an approved call after Stop.
          if (call.name === "refund" && call.run && /stopped this call/.test(text))
            fail(`${call.id} shows no real result`);
          if (status === "waiting") call.seenWaiting = true;
          const withoutResult = { cancelled: "not run", interrupted: isCurrent ? "unknown" : undefined }[status];
          noteClaim(call, "A tab", text ? outcomeOf(text) : withoutResult);
          if (isCurrent && /waiting|queued/.test(status) && call.run) fail(`A tab says that ${call.id} has yet to run`);
        }
      }
    },
    checkRequest({ messages }) {
      for (const { toolCallId, text } of messages.filter(({ role }) => role === "tool")) {
        noteClaim(calls.get(toolCallId), "The model's request", outcomeOf(text));
      }
    },
    /** `wasCutOff`: it could not reach its storage. */
    noteDeath(actor, now, wasCutOff) {
      for (const { run } of calls.values()) {
        if (run?.actor === actor && (wasCutOff || !(run.finishedAt < now - LAST_MOMENT_MS))) run.mayBeLost = true;
      }
    },
    /** `stored` is all that storage holds, as text. */
    checkResults(stored) {
      for (const { id, name, run, shownDone } of calls.values()) {
        // A result that the browser owns is lost with the connection, unless the tab has shown it.
        const isOwed =
          history === "server" || TOOLS[name].side === "client" ? run?.finishedAt && !run.signal.aborted : false;
        if ((isOwed || shownDone) && !run.mayBeLost && !stored.includes(`Did ${id}.`))
          fail(`The result of ${id} is lost`);
      }
    },
  };
}
