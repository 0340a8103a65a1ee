import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Each run builds its pages into a new folder, so none is stale. `.ci/run` gives all of its runs the same one. */
export default function makeFolderForPages() {
  if (process.env.PAGE_BUILDS) return undefined;
  const folder = mkdtempSync(join(tmpdir(), "sightline-pages-"));
  process.env.PAGE_BUILDS = folder;
  return () => {
    delete process.env.PAGE_BUILDS;
    rmSync(folder, { recursive: true });
  };
}
