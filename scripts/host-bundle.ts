// The built package as a host's bundler would ship it, with React apart, and which of its chunks load when.
import { mkdirSync, writeFileSync } from "node:fs";
import { build, type Rolldown } from "vite";

export type Chunk = Rolldown.OutputChunk;

export const TYPICAL_USE =
  "browserStorage, CopilotPopup, CopilotProvider, useCopilot, useCopilotContext, useScreenshotTool, useThreads, useTool";
export const WITH_PAGE_HOOKS = `${TYPICAL_USE}, usePageActions, usePageTools`;

/** Fetched once the page is idle. */
export const OPEN_CHAT = ["panel-body", "browser-backend"];
/**
 * All that is fetched by the first formatted reply, with what `useThreads` and `usePageActions` read storage with.
 * tests/package/weight.spec.ts compares this with a browser's requests.
 */
export const FIRST_REPLY = [...OPEN_CHAT, "markdown/markdown", "list-threads", "src/history/records"];

export async function bundle(exported: string, more = ""): Promise<Chunk[]> {
  const input = ".data/size/entry.js";
  mkdirSync(".data/size", { recursive: true });
  writeFileSync(input, `export { ${exported} } from "sightline/react"; ${more}`);
  const rolldownOptions = {
    input,
    external: /^(react|react-dom)($|\/)/,
    preserveEntrySignatures: "allow-extension" as const,
  };
  const built = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, modulePreload: false, rolldownOptions },
  });
  return (built as Rolldown.RolldownOutput).output.filter((file) => file.type === "chunk");
}

/** A worker is kept with the embed, and has a hash after its name. */
export function holds(chunk: Chunk, name: string): boolean {
  return chunk.moduleIds.some((id) => id.endsWith(`/${name}.js`) || id.includes(`/embed/${name}-`));
}

/** The entry, the chunks that hold these modules, and all that they import at once. */
export function loadedWith(chunks: Chunk[], names: string[] = []): Chunk[] {
  const loaded = new Set(chunks.filter((chunk) => chunk.isEntry || names.some((name) => holds(chunk, name))));
  for (const chunk of loaded) for (const other of chunks) if (chunk.imports.includes(other.fileName)) loaded.add(other);
  return [...loaded];
}
