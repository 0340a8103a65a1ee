// Run by vitest.config.ts beside it, with one fix taken out of the source.
import { expect, test } from "vitest";
import { runSchedule } from "./support/schedule.js";

test("the simulation catches it", { timeout: 0 }, async () => {
  const verdict = new RegExp(process.env.VERDICT ?? "");
  let said = "";
  for (let seed = 1; !verdict.test(said) && seed <= 2000; seed++)
    said = (await runSchedule(seed))?.split("\n")[0] ?? "";
  console.log(said);
  expect(said).toMatch(verdict);
});
