// Runs a reader in a worker, so that a large file does not freeze the host's page. The worker is made from a string in
// a blob: that needs nothing of the host's bundler, and works when our scripts come from another origin.
import { type AttachmentCause, refuseAs, Unusable } from "./attachment-error.js";

/** The same function twice. Only one of the two is fetched. */
interface Job<Args extends unknown[], Result> {
  inWorker(): Promise<{ default: new () => Worker }>;
  here(): Promise<(...args: Args) => Result>;
}

type Answer = { result: unknown } | { message: string; reason?: AttachmentCause; limit?: number };

let hasWorkers: Promise<boolean> | undefined;

/** Node has none, and a Content Security Policy may forbid them. */
function tryWorker(): Promise<boolean> {
  const url = URL.createObjectURL(new Blob(["postMessage(0);close()"], { type: "text/javascript" }));
  return new Promise((onmessage, onerror) => Object.assign(new Worker(url), { onmessage, onerror }))
    .then(Boolean, () => false)
    .finally(() => URL.revokeObjectURL(url));
}

export async function offThread<Args extends unknown[], Result>(
  job: Job<Args, Result>,
  ...args: Args
): Promise<Awaited<Result>> {
  hasWorkers ??= tryWorker();
  if (!(await hasWorkers)) return await (await job.here().catch(refuseAs("offline")))(...args);

  const worker = new (await job.inWorker().catch(refuseAs("offline"))).default();
  const answer = await new Promise<Answer>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(args);
  }).finally(() => worker.terminate());
  if ("result" in answer) return answer.result as Awaited<Result>;
  throw answer.reason ? new Unusable(answer.reason, answer.limit) : new Error(answer.message);
}

/** The worker's side. */
export function answerWith<Args extends unknown[]>(read: (...args: Args) => unknown): void {
  self.onmessage = async ({ data }: MessageEvent<Args>) => {
    try {
      self.postMessage({ result: await read(...data) } satisfies Answer);
    } catch (thrown) {
      const { message, reason, limit } = thrown as Unusable;
      self.postMessage({ message, reason, limit } satisfies Answer);
    }
  };
}
