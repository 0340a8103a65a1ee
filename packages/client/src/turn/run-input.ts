import { applyBudget } from "#core/budget";
import { toCopilotError, type Warning } from "#core/errors";
import { filesOf, loadFiles } from "#core/files";
import { newId } from "#core/ids";
import type { Message } from "#core/messages";
import { applyOmissions } from "#core/omissions";
import { declareTool, type ToolDeclaration } from "#core/tool";
import type { ResumeEntry, RunInput } from "#core/wire/protocol";
import { toWireMessage } from "#core/wire/to-wire";
import { type Chat, type Engine, report, warn } from "../chat.js";
import { limitsOf } from "../copilot/options.js";
import { fileLoader } from "../files/load-file.js";
import { messageRecord } from "../record.js";
import { branchOf } from "../snapshot.js";
import { readContext } from "./context.js";

export async function buildRunInput(engine: Engine, chat: Chat, resume: ResumeEntry[]): Promise<RunInput> {
  const onWarning = (warning: Warning): void => warn(engine, chat, warning);
  const serverOwns = engine.history.owner === "server";
  const leafId = (serverOwns && chat.leafId) || undefined;
  // Files are slow to write, and a reload must not lose one that the model has been given.
  if (!serverOwns && branchOf(chat).messages.slice(-1).flatMap(filesOf).length) await engine.saver.flush(chat.id);
  const messages = serverOwns ? await unsaved(engine, chat) : withinBudget(engine, chat, onWarning);
  return {
    threadId: chat.id,
    runId: newId(),
    protocolVersion: "1.0",
    messages: (await loadFiles(messages, fileLoader(engine, chat), onWarning)).map(toWireMessage),
    tools: declarations(engine),
    context: readContext(engine),
    state: {},
    forwardedProps: {
      sightline: { model: engine.options.model, omit: chat.view.omit, leafId },
    },
    ...(resume.length > 0 && { resume }),
  };
}

async function unsaved({ saver }: Engine, chat: Chat): Promise<Message[]> {
  await saver.flush(chat.id);
  return branchOf(chat).messages.filter((message) => saver.isDirty(chat.id, messageRecord(message)));
}

function withinBudget(engine: Engine, chat: Chat, onWarning: (warning: Warning) => void): Message[] {
  const { totalBytes, totalFiles } = limitsOf(engine.options);
  const messages = applyOmissions(branchOf(chat).messages, chat.view.omit)
    .filter((message) => message.role !== "assistant" || message.content.length)
    // The display copy stays here: a mapper may exist to keep part of the raw result from leaving the browser.
    .map((message) => (message.role === "tool" ? { ...message, result: undefined } : message));
  return applyBudget(messages, { requestBytes: totalBytes, requestFiles: totalFiles }, onWarning);
}

/** One tool that cannot be declared must not take the chat down with it. */
function declarations(engine: Engine): ToolDeclaration[] {
  return engine.tools.entries().flatMap(([name, definition]) => {
    try {
      return [declareTool(name, definition)];
    } catch (thrown) {
      report(engine, toCopilotError(thrown, "invalid_usage"));
      return [];
    }
  });
}
