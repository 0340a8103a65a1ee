// Runs the blue image test and the scorecard against each real service that is set. Arguments go to Playwright.
import { execSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { seeBlue } from "./see-blue.js";
import { SERVICES } from "./services.js";

const ready: string[] = [];
for (const { name, needs, model, mayBeBlind } of SERVICES) {
  const unset = needs.filter((variable) => !process.env[variable]);
  if (unset.length) {
    console.log(`skipped  ${name}: set ${unset.join(", ")}`);
    continue;
  }
  ready.push(name);
  if (mayBeBlind) continue;
  try {
    await seeBlue(model());
    console.log(`passed   ${name}`);
  } catch (error) {
    console.error(`FAILED   ${name}:`, error);
    process.exitCode = 1;
  }
}

if (ready.length > 0) execSync("npm run prepare:hosts", { stdio: "inherit" });
const playwright = fileURLToPath(import.meta.resolve("@playwright/test/cli"));
// A real model thinks for a while, and one job at a time keeps within a key's rate limit.
const options = ["--project=scorecard", "--reporter=list,./tests/scorecard/support/reporter.ts", "--workers=1"];
for (const name of ready) {
  const { status } = spawnSync(
    process.execPath,
    [playwright, "test", ...options, "--timeout=300000", ...process.argv.slice(2)],
    {
      env: { ...process.env, LIVE_SERVICE: name },
      stdio: "inherit",
    },
  );
  if (status !== 0) process.exitCode = 1;
}
