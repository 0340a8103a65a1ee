import { CopilotError } from "#core/errors";
import type { Message } from "#core/messages";
import { openCalls, type Ticket } from "#core/tools/calls";
import { checkCall } from "#core/tools/run-tool";
import type { LoopOptions, TicketAnswer } from "../contract.js";
import { toolForCall } from "../tools/server-calls.js";
import type { ApprovalAnswer } from "./generation.js";

/**
 * `generateText` keeps no tickets: its caller vouches for `messages`, so the last step's open calls get theirs anew.
 * Throws unless each of those that needs approval has exactly one answer.
 */
export async function readApprovals(
  approvals: readonly ApprovalAnswer[],
  messages: readonly Message[],
  options: Pick<LoopOptions, "tools">,
): Promise<{ tickets: Ticket[]; answers: TicketAnswer[] }> {
  const tickets: Ticket[] = [];
  const answers: TicketAnswer[] = [];
  for (const call of openCalls(messages, []).filter(({ runnable }) => runnable)) {
    const { stepId, toolCallId, part } = call;
    const given = approvals.find((answer) => answer.toolCallId === toolCallId);
    const checked = given
      ? undefined
      : await checkCall(toolForCall({ ...options, messages }, call), part).catch(() => {});
    const ticket: Ticket = { stepId, toolCallId, kind: checked?.needsApproval === false ? "server" : "approval" };
    tickets.push(ticket);
    if (given) answers.push({ ticket, decision: { approved: given.approved === true, reason: given.reason } });
  }
  const asked = tickets.filter(({ kind }) => kind === "approval").map(({ toolCallId }) => toolCallId);
  if (answers.length !== asked.length || answers.length !== approvals.length) {
    const ids = asked.join(", ") || "there are none";
    throw new CopilotError(
      "invalid_usage",
      `\`approvals\` must answer each waiting call of the last step in \`messages\` once (${ids}), with no new prompt.`,
    );
  }
  return { tickets, answers };
}
