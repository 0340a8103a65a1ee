// Weighs the built package as a host's bundler would ship it: gzip, with React and the capture library apart.
import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";

const UP_FRONT_KB = 45;

const entry = ".data/size/entry.js";
mkdirSync(".data/size", { recursive: true });
writeFileSync(
  entry,
  `export { browserStorage, CopilotPopup, CopilotProvider, useCopilot, useCopilotContext, useScreenshotTool, useThreads, useTool } from "sightline/react";`,
);

const { output } = (await build({
  configFile: false,
  logLevel: "error",
  build: {
    write: false,
    modulePreload: false,
    rolldownOptions: {
      input: entry,
      external: /^(react|react-dom|@zumer\/snapdom)($|\/)/,
      preserveEntrySignatures: "allow-extension",
    },
  },
})) as Rolldown.RolldownOutput;
const chunks = output.filter((file) => file.type === "chunk");

const upFront = new Set(chunks.filter((chunk) => chunk.isEntry));
for (const chunk of upFront) for (const other of chunks) if (chunk.imports.includes(other.fileName)) upFront.add(other);

const holds = (chunk: Rolldown.OutputChunk, name: string): boolean => chunk.moduleIds.some((id) => id.includes(name));
const weigh = (some: Iterable<Rolldown.OutputChunk>): number =>
  [...some].reduce((sum, chunk) => sum + gzipSync(chunk.code).length / 1000, 0);

function check(label: string, size: number, limit: number): void {
  console.log(`${label}: ${size.toFixed(1)} kB of ${limit}`);
  if (size > limit) process.exitCode = 1;
}

if (process.argv.includes("--chunks")) {
  for (const chunk of chunks)
    console.log(weigh([chunk]).toFixed(1).padStart(6), upFront.has(chunk) ? "*" : " ", chunk.name);
}
check("Up front", weigh(upFront), UP_FRONT_KB);

for (const name of ["dist/server/", "@ai-sdk/", "zod/v4/classic"]) {
  if (chunks.some((chunk) => holds(chunk, name))) throw new Error(`The browser bundle holds code from ${name}`);
}
