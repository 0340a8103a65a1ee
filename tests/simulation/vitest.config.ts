// Takes one fix out of the source at a time. The simulation must then find a schedule that goes wrong.
import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/source-aliases.js";

interface Fault {
  name: string;
  /** What the simulation must say. */
  verdict: string;
  changes: [file: string, fix: RegExp, replacement: string][];
}

const READY = 'left.filter(({ ticket }) => ticket.kind === "server" || ticket.approved)';

const FAULTS: Fault[] = [
  {
    name: "Retry runs a server tool twice",
    verdict: "ran twice",
    changes: [
      ["chat/run-turn.ts", /await backend\.catchUp\?\.\(access, signal\);/, ""],
      ["server/server-backend.ts", /, replies: replies\.length/, ""],
    ],
  },
  {
    name: "a window shows a finished call as cancelled",
    verdict: "did not run, and it did",
    changes: [["tools/call-status.ts", /if \((?=step\.finishReason !== "tool-calls")/, "if (step !== leaf || "]],
  },
  {
    name: "a message sent during an outage is gone after a reload",
    verdict: "The message .* is lost",
    changes: [["runtime/outbox.ts", /store\.saveMessage\(threadId, message\)/, "message"]],
  },
  {
    name: "respond approves a server tool",
    verdict: "ran without approval",
    changes: [["copilot/create-copilot.ts", /answer\(call, \{ result \}\)/, "answer(call, { approved: true })"]],
  },
  {
    name: "a call does not wait for the approval before it",
    verdict: "did not wait",
    changes: [
      ["tools/server-calls.ts", /\(next\.turn === "server"\) .*/, `(${READY}.length) yield* runTogether(${READY});`],
    ],
  },
  {
    name: "a failed save is not tried again",
    verdict: "The result .* is lost",
    changes: [["runtime/write-queue.ts", /if \(!isOutage\(thrown\)\) throw thrown;/, "throw thrown;"]],
  },
  {
    name: "a rename or deletion in an outage is undone by a reload",
    verdict: "A rename is undone|A deleted chat is back",
    changes: [["runtime/thread-changes.ts", /!scope \|\| !setLocal/, "true || !setLocal"]],
  },
  {
    name: "an answer in an outage is asked for again",
    verdict: "asks again",
    changes: [["server/server-backend.ts", /keepsAnswer: isPlainJson,/, ""]],
  },
  {
    name: "Stop just after Approve hides the tool's result",
    verdict: "shows no real result",
    changes: [["browser/browser-backend.ts", /readForeign, settleStopped/, "readForeign"]],
  },
  {
    name: "two tabs both get a ticket",
    verdict: "ran twice",
    changes: [["browser/ticket-writer.ts", /return held \|\| found;/, "return true;"]],
  },
];

export default defineConfig({
  test: {
    projects: FAULTS.map(({ name, verdict, changes }) => ({
      resolve: { alias: sourceAliases },
      plugins: [
        {
          name: "take-out-fix",
          enforce: "pre" as const,
          transform(code: string, id: string): string | undefined {
            const [file, fix, replacement] = changes.find(([path]) => id.endsWith(path)) ?? [];
            if (!fix || replacement === undefined) return undefined;
            if (!fix.test(code)) throw new Error(`${file} no longer holds ${fix}.`);
            return code.replace(fix, replacement);
          },
        },
      ],
      test: { name, env: { VERDICT: verdict }, include: ["tests/simulation/catches-fault.ts"] },
    })),
  },
});
