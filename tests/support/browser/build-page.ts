import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import { sourceAliases } from "../../../scripts/source-aliases.js";

const pages = new Map();

async function bundle(root, settings) {
  // Most workers build nothing, and need not load Vite.
  const { build, mergeConfig } = await import("vite");
  const config = {
    configFile: false,
    logLevel: "error",
    root,
    resolve: { alias: sourceAliases, dedupe: ["react", "react-dom"] },
    build: { write: false, assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  };
  const { output } = await build(mergeConfig(config, settings));
  return new Map(output.map((file) => [`/${file.fileName}`, file.code ?? file.source]));
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The first worker to ask is the builder. */
function builderOf(folder) {
  const claim = join(folder, "builder");
  try {
    writeFileSync(claim, `${process.pid}`, { flag: "wx" });
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
  }
  // A claim that is still being written reads as empty. At worst, the page is then built twice.
  return Number(readFileSync(claim, "utf8")) || process.pid;
}

async function buildOnce(root, settings) {
  const folder = join(process.env.PAGE_BUILDS, encodeURIComponent(relative(".", root)));
  const result = join(folder, "files");
  mkdirSync(folder, { recursive: true });
  // A build that fails ends its worker, so the others then try for themselves and report the same error.
  const builder = builderOf(folder);
  while (!existsSync(result) && builder !== process.pid && isRunning(builder)) await sleep(100);
  if (!existsSync(result)) {
    const draft = join(folder, `draft-${process.pid}`);
    writeFileSync(draft, serialize(await bundle(root, settings)));
    renameSync(draft, result);
  }
  return deserialize(readFileSync(result));
}

/**
 * A production build of `index.html` in a folder, named from `tests/browser/pages`, as a map from URL path to content.
 * All workers of a run share it. `settings` are added to Vite's.
 */
export function buildPage(name, settings = {}) {
  if (!pages.has(name)) pages.set(name, buildOnce(resolve("tests/browser/pages", name), settings));
  return pages.get(name);
}
