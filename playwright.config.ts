import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium.mjs";

/** The main jobs, which are as much as fits in the ten minutes of `npm test`. */
const MAIN = [
  "apps/lab/tests/lab-{invoices,server}.spec.ts",
  "tests/browser/{history-reload,page-actions,page-actions-safety,page-actions-refusals,page-capture,page-masks,widget-faults,widget-guest}.spec.ts",
];

/** The suites under `tests` that have a config of their own start from this. */
export const base = defineConfig({
  testDir: ".",
  tsconfig: "./tsconfig.json",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: findChromium(), args: ["--disable-background-networking", "--disable-quic"] },
  },
});

export default defineConfig({
  ...base,
  projects: [
    { name: "main", testMatch: MAIN },
    { name: "more", testMatch: ["tests/browser/*.spec.ts", "apps/lab/tests/*.spec.ts"], testIgnore: MAIN },
  ],
});
