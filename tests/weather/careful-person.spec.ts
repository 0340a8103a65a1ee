// Shows that the plans can be done in their weather, and that the referee blames nobody who does them right.
import { expect, test } from "@playwright/test";
import { carefulPerson } from "./support/careful-person.js";
import { faultsOf, summaryOf } from "./support/describe-runs.js";
import { runSeeds, seedsIn } from "./support/run-seeds.js";

test("a careful person makes no fault, and finishes every plan that can succeed", async ({ context }) => {
  // Each run has a limit of its own.
  test.setTimeout(0);
  const runs = await runSeeds(context, seedsIn(process.env.SEEDS ?? "1-8"), carefulPerson);
  console.log(summaryOf(runs));

  expect(faultsOf(runs)).toEqual([]);
  expect(runs.filter((run) => run.canSucceed !== run.hasSucceeded).map(({ seed }) => seed)).toEqual([]);
});
