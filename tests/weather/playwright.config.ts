import { defineConfig } from "@playwright/test";
import { base } from "../../playwright.config.js";

export default defineConfig({
  ...base,
  testMatch: "*.spec.ts",
  tsconfig: "../../tsconfig.json",
  use: { ...base.use, viewport: { width: 800, height: 600 } },
});
