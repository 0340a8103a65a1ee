// The script that a Playwright test runs in the page. The build makes one file of it, with all that it imports.
import { type CheckOptions, checkPage } from "./check-page.js";
import type { Finding } from "./finding.js";

export type TestFinding = Omit<Finding, "element">;

/** This copy of the code knows nothing of the app's own hooks, but it can read the embed's attribute. */
export function check({ mask }: CheckOptions): TestFinding[] {
  const ofEmbeds = [...document.querySelectorAll("sightline-copilot")].map((embed) => embed.getAttribute("mask"));
  const findings = checkPage({ mask: [mask, ...ofEmbeds].filter(Boolean).join(", ") });
  return findings.map(({ element: _, ...finding }) => finding);
}
