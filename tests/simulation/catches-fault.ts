// Run by vitest.config.ts beside it, with one fix taken out of the source.
import { expect, test } from "vitest";
import { runSchedule } from "./test-support/schedule.js";

test("the simulation catches it", { timeout: 0 }, async () => {
  let failure: string | undefined;
  for (let seed = 1; !failure && seed <= 1000; seed++) failure = await runSchedule(seed);
  console.log(failure?.split("\n")[0]);
  expect(failure).toBeDefined();
});
