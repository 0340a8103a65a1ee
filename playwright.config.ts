import { defineConfig, type Project } from "@playwright/test";
import { findChromium } from "./scripts/chromium.mjs";

/** The main jobs, which are as much as fits in the ten minutes of `npm test`. */
const MAIN = [
  "apps/lab/tests/lab-{invoices,server}.spec.ts",
  "tests/browser/{history-reload,page-capture,page-masks,widget-faults,widget-guest}.spec.ts",
  "tests/browser/page-actions{,-safety,-refusals}.spec.ts",
];

// These mostly wait, so `.ci/run` gives them more workers or runs them beside others.
const ACTIONS = "tests/browser/page-actions-*.spec.ts";
const ADMIN = "tests/hosts/page-actions-{admin,admin-rest,django,jobs,routines}.spec.ts";

// Only Playwright's runner is used: it cannot drive a stock Firefox or WebKit.
const engine: Project = { testDir: "tests/engines", timeout: 240_000, expect: { timeout: 60_000 }, workers: 1 };

const usual: Project[] = [
  { name: "main", testMatch: MAIN },
  { name: "more", testMatch: ["{tests/browser,apps/lab/tests}/*.spec.ts"], testIgnore: [...MAIN, ACTIONS] },
  { name: "actions", testMatch: ACTIONS, testIgnore: MAIN, fullyParallel: true },
];

/** Each needs an install, or the machine to itself. */
const onRequest: Project[] = [
  { name: "weather", testDir: "tests/weather", use: { viewport: { width: 800, height: 600 } } },
  { name: "hosts", testDir: "tests/hosts", testIgnore: ADMIN },
  { name: "admin", testDir: "tests/hosts", testMatch: ADMIN },
  { name: "scorecard", testDir: "tests/scorecard" },
  { name: "agents", testDir: "tests/agents", workers: 1 },
  { name: "package", testDir: "tests/package", workers: 1, timeout: 900_000, use: { actionTimeout: 120_000 } },
  { name: "firefox", ...engine },
  { name: "webkit", ...engine },
  { name: "bench", testDir: "apps/bench/controls", timeout: 0 },
];

const FEATURES_OFF = [
  // Each new window would load the browser's own pages, for most of a second of CPU.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
  // Chromium reads only the last such flag, so these repeat Playwright's.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
  "LensOverlay,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
].join();

export default defineConfig({
  testMatch: "*.spec.ts",
  tsconfig: "./tsconfig.json",
  globalSetup: "./tests/support/browser/global-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: process.env.CHROMIUM_SHELL ?? findChromium(),
      args: ["--disable-background-networking", "--disable-quic", `--disable-features=${FEATURES_OFF}`],
    },
  },
  // A run empties its projects' output folders, and other projects may be running beside it.
  projects: [...usual, ...onRequest].map((project) => ({
    ...project,
    default: usual.includes(project),
    outputDir: `test-results/${project.name}`,
    respectGitIgnore: true,
  })),
});
