// SEEDS=1-1000 runs more seeds, SEEDS=38 replays one and tells its story, and AT_ONCE sets the number of pages.
import { writeFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { assistant } from "./support/assistant.js";
import { faultsOf, storyOf, summaryOf } from "./support/describe-runs.js";
import { runSeeds, seedsIn } from "./support/run-seeds.js";

const seeds = seedsIn(process.env.SEEDS ?? "1-36");
const MAX_STORIES = 5;

test("in bad weather a plan writes only what it should, reports the truth, and mostly succeeds", async ({
  context,
}) => {
  // Each run has a limit of its own.
  test.setTimeout(0);
  const runs = await runSeeds(context, seeds, assistant);
  console.log([...(runs.length <= MAX_STORIES ? runs.map(storyOf) : []), summaryOf(runs)].join("\n\n"));
  const stories = test.info().outputPath("stories.txt");
  await writeFile(stories, runs.map(storyOf).join("\n\n"));
  console.log(`Every run's story: ${stories}`);

  const possible = runs.filter(({ canSucceed }) => canSucceed);
  expect.soft(faultsOf(runs)).toEqual([]);
  expect(possible.filter(({ hasSucceeded }) => hasSucceeded).length).toBeGreaterThanOrEqual(0.95 * possible.length);
});
