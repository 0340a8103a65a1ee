"use client";

export { type CheckOptions, checkPage } from "#client/devtools/check/check-page";
export type { Finding, FindingKind } from "#client/devtools/check/finding";
export { CopilotDevtools } from "./development-only.js";
export { Devtools as CopilotDevtoolsInProduction } from "./devtools.js";
export type { DevtoolsProps } from "./shell.js";
