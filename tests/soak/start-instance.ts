import { fork } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** Starts instance.ts with a heap of 256 MB. `died` rejects if it ends. `url` is its database. */
export async function startInstance(approvalTimeout = 60_000) {
  const execArgv = ["--import=tsx", "--max-old-space-size=256", "--expose-gc"];
  const instance = fork("tests/soak/instance.ts", [`${approvalTimeout}`], { execArgv });
  onTestFinished(() => instance.connected && instance.disconnect());
  const died = once(instance, "exit").then((status) => Promise.reject(new Error(`The Runtime died: ${status}`)));
  died.catch(() => {});
  const reply = async () => (await Promise.race([once(instance, "message"), died]))[0];
  function measure() {
    instance.send("measure");
    return reply();
  }
  return { ...(await reply()), died, measure };
}
