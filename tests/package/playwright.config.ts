import { defineConfig } from "@playwright/test";
import { base } from "../../playwright.config.js";

// It installs from the registry into folders outside the checkout, so it is not part of `npm test`.
export default defineConfig({
  ...base,
  testMatch: "*.spec.ts",
  testDir: ".",
  tsconfig: "../../tsconfig.json",
  workers: 1,
  timeout: 900_000,
  use: { ...base.use, actionTimeout: 120_000 },
});
