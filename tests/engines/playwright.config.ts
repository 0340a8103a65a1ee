import { defineConfig } from "@playwright/test";

// Only Playwright's runner is used: it cannot drive a stock Firefox or WebKit.
export default defineConfig({
  testMatch: "*.spec.ts",
  tsconfig: "../../tsconfig.json",
  outputDir: "../../test-results/engines",
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
