import { setTimeout as sleep } from "node:timers/promises";
import type { MockEvent, MockRequest } from "sightline/testing";
import type { Call } from "./script.js";
import { scriptFor } from "./scripts.js";
import { readTurn, type Turn } from "./turn.js";

const FIRST_TOKEN_MS = 250;
const TOKEN_MS = 20;
/** The first sentence of an error says what happened. The rest tells a model what to do next. */
const FAILURE = /^(?:Error \(\w+\): |(?=Outcome unknown:))(.*?(?:\.(?=\s|$)|$))/m;

/** Stands in for a model behind the mock provider. It knows only what is in the request. */
export async function* demoModel(request: MockRequest): AsyncGenerator<MockEvent, void> {
  const [move] = await Promise.all([nextMove(readTurn(request)), sleep(FIRST_TOKEN_MS)]);
  const isText = typeof move === "string";
  if (!isText) yield { type: "tool-call-start", name: move.name };
  for (const [delta] of (isText ? move : JSON.stringify(move.args ?? {})).matchAll(/.{1,8}/gsu)) {
    yield { type: isText ? "text" : "tool-call-args", delta };
    await sleep(TOKEN_MS);
  }
}

/** Runs the script through the results so far, up to its next call or its answer. */
async function nextMove(turn: Turn): Promise<string | Call> {
  if (turn.request.tools.length === 0 && turn.request.system.startsWith("Summarise")) {
    return "The person has been trying a scripted demo, which remembers nothing of earlier turns.";
  }
  const script = scriptFor(turn)(turn);
  if (typeof script === "string" || script instanceof Promise) return script;
  let step = script.next();
  for (const result of turn.results) {
    if (step.done) break;
    const [, cause] = FAILURE.exec(result.text) ?? [];
    if (cause) return `I stopped there. I was told: “${cause}”`;
    step = script.next(result);
  }
  if (step.done || turn.request.tools.includes(step.value.name)) return step.value;
  return "I cannot do that on this page. Ask “What else can you do?” to see what I can.";
}
