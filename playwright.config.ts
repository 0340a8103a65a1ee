import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium.mjs";

export default defineConfig({
  testDir: ".",
  testMatch: ["tests/browser/*.spec.ts", "apps/lab/tests/*.spec.ts"],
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
