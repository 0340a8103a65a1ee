import { CopilotError } from "#core/errors";
import { toBase64 } from "#core/files/base64";
import { shortHash } from "../../providers/create-model.js";
import { connectPage, type TestPage } from "./connect-page.js";
import { followJob, type Trail } from "./follow-job.js";
import type { Outgoing } from "./in-page.js";
import { type JobAnswer, type JobCard, type JobResult, jobResult } from "./job-result.js";
import { type RecordedAsk, readRecording, recordAsk, writeRecording } from "./recording.js";
import { checkReplay, markFor } from "./replay.js";

export interface CopilotFixtureOptions {
  /** The folder of the recordings, which are replayed unless `record` is set. Without it the app's model just answers. */
  recordings?: string;
  /** Saves the model's replies of each test that passes. */
  record?: boolean;
}

export interface AskOptions {
  /** The answer to every card, or a function that answers each. Default "approve". */
  answer?: JobAnswer | ((card: JobCard) => JobAnswer | Promise<JobAnswer>);
  /** Attached to the message. */
  files?: { name: string; mimeType: string; buffer: Uint8Array }[];
}

export interface TestCopilot {
  /** Resolves at the model's last reply. It rejects if the turn fails, or a recording does not fit. */
  ask(text: string, options?: AskOptions): Promise<JobResult>;
}

/** The part of Playwright's `TestInfo` that is used. */
interface TestDetails {
  titlePath: string[];
  status?: string;
  attach(name: string, options: { body: string; contentType: string }): Promise<void>;
}

type Fixture = (
  needs: { page: TestPage },
  use: (copilot: TestCopilot) => Promise<void>,
  test: TestDetails,
) => Promise<void>;

/** A Playwright fixture: `test.extend({ copilot: copilotFixture() })`. */
export function copilotFixture({ recordings, record = false }: CopilotFixtureOptions = {}): Fixture {
  if (record && !recordings) throw new CopilotError("invalid_usage", "`record` needs `recordings`, a folder.");

  return async ({ page }, use, test) => {
    const name = recordingName(test.titlePath);
    const chat = await connectPage(page);
    const results: JobResult[] = [];
    const asks: RecordedAsk[] = [];

    async function ask(text: string, { answer = "approve", files = [] }: AskOptions = {}): Promise<JobResult> {
      const at = results.length;
      const recorded = recordings && !record ? await recordedAsk(recordings, name, at, text) : undefined;
      const trail: Trail = { messages: [], start: 0, cards: [] };
      const firstEvent = chat.events.length;
      const message: Outgoing = {
        text,
        files: files.map(({ buffer, ...file }) => ({ ...file, base64: toBase64(buffer) })),
        context: recorded ? [markFor(name, at)] : [],
      };
      try {
        await followJob(message, {
          chat,
          trail,
          answer: typeof answer === "function" ? answer : () => answer,
          check: (messages) => checkReplay(messages, recorded),
        });
      } catch (error) {
        // If the page has closed, that is the error in hand.
        await chat.call("stop").catch(() => {});
        throw error;
      } finally {
        results.push(jobResult(trail.messages.slice(trail.start), chat.events.slice(firstEvent), trail.cards));
        if (record) asks.push(recordAsk(text, trail.messages, trail.start));
      }
      return results[at] as JobResult;
    }

    await use({ ask });
    if (results.length === 0) return;
    await test.attach("copilot", { body: JSON.stringify(results, null, 2), contentType: "application/json" });
    if (recordings && record && test.status === "passed") await writeRecording(recordings, name, asks);
  };
}

async function recordedAsk(folder: string, name: string, at: number, text: string): Promise<RecordedAsk> {
  const recorded = (await readRecording(folder, name)).asks[at];
  if (recorded?.text === text) return recorded;
  const had = recorded ? JSON.stringify(recorded.text) : "none";
  throw new Error(
    `Message ${at + 1} is ${JSON.stringify(text)}, and ${folder}/${name}.json has ${had}. Record it again.`,
  );
}

/** The test's title, and a checksum that tells it from those of other files. It is the same on every system. */
function recordingName(titlePath: string[]): string {
  const words = (titlePath.at(-1) ?? "").toLowerCase().match(/[a-z\d]+/g) ?? [];
  return `${words.join("-").slice(0, 60) || "test"}-${shortHash(titlePath.join("\n").replaceAll("\\", "/"))}`;
}
