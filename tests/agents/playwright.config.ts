import { defineConfig } from "@playwright/test";
import { base } from "../../playwright.config.js";

export default defineConfig({ ...base, testMatch: "agents.spec.ts", workers: 1, tsconfig: "../../tsconfig.json" });
