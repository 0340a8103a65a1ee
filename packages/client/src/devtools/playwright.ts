// biome-ignore lint/correctness/noNodejsModules: this entry runs in a test's own process, never in a page
import { readFile } from "node:fs/promises";
// biome-ignore lint/correctness/noNodejsModules: as above
import { createRequire } from "node:module";
import type { CheckOptions } from "./check/check-page.js";
import type { TestFinding } from "./check/in-page.js";

export type { CheckOptions, TestFinding };

/** Lists what will go badly for a copilot on the page of a Playwright test. The app needs no devtools for it. */
export async function checkPage(
  page: { evaluate(script: string): Promise<unknown> },
  options: CheckOptions = {},
): Promise<TestFinding[]> {
  const root = createRequire(import.meta.url).resolve("sightline/package.json");
  const script = await readFile(root.replace(/package\.json$/, "dist/devtools/in-page.js"), "utf8");
  // Evaluated, since the page's Content Security Policy would refuse a script tag.
  const findings = page.evaluate(`(() => {${script}\nreturn sightline.check(${JSON.stringify(options)});})()`);
  return findings as Promise<TestFinding[]>;
}
