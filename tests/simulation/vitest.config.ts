// Takes one fix out of the source at a time. The simulation must then find a schedule that goes wrong.
import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/source-aliases.js";

/** For each fault: the file that holds its fix, the fix, and what takes its place. */
const FAULTS: Record<string, [file: string, fix: RegExp, replacement: string][]> = {
  "Retry runs a server tool twice": [
    ["chat/turn.ts", /await backend\.catchUp\(conversation, signal\);/, ""],
    ["backend/server-backend.ts", /, replies: replies\.length/, ""],
  ],
  "a window shows a finished call as cancelled": [
    [
      "tools/call-status.ts",
      /if \(step\.finishReason !== "tool-calls"\)/,
      'if (step !== leaf || step.finishReason !== "tool-calls")',
    ],
  ],
  "a message sent during an outage is gone after a reload": [
    ["runtime/outbox.ts", /store\.saveMessage\(threadId, message\)/, "message"],
  ],
  "respond approves a server tool": [
    ["copilot/create-copilot.ts", /answer\(call, \{ result \}\)/, "answer(call, { approved: true })"],
  ],
  "a call does not wait for the approval before it": [
    [
      "loop/server-calls.ts",
      /else if \(next\.turn === "server"\) yield\* runTogether\(next\.calls\);/,
      'else if (left.some(({ ticket }) => ticket.kind === "server" || ticket.approved)) yield* runTogether(left.filter(({ ticket }) => ticket.kind === "server" || ticket.approved));',
    ],
  ],
  "a failed save is not tried again": [
    ["runtime/write-queue.ts", /if \(!isOutage\(thrown\)\) throw thrown;/, "throw thrown;"],
  ],
  "two tabs both get a ticket": [["browser/tickets.ts", /return held \|\| found;/, "return true;"]],
  "a lost approval has an unknown outcome": [["backend/browser-backend.ts", /code === "approval_expired"/, "false"]],
};

export default defineConfig({
  test: {
    projects: Object.entries(FAULTS).map(([name, changes]) => ({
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
      test: { name, include: ["tests/simulation/catches-fault.ts"] },
    })),
  },
});
