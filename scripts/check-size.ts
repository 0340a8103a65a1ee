// Weighs the built package as a host's bundler would ship it: gzip, with React apart.
import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build, type Rolldown } from "vite";

type Chunk = Rolldown.OutputChunk;
/** A budget in kB, and the modules that are asked for. */
type Feature = [budget: number, ...modules: string[]];

const UP_FRONT_KB = 30;
const TYPICAL_USE =
  "browserStorage, CopilotPopup, CopilotProvider, useCopilot, useCopilotContext, useScreenshotTool, useThreads, useTool";

/** Fetched once the page is idle. */
const OPEN_CHAT: Feature = [40, "panel-body", "browser-backend", "client-call"];

/** Beside the open chat. The tool cards are fetched ahead of need, so that an approval never waits for them. */
const FIRST_REPLY: Feature = [108, "markdown/markdown", "call-view"];

/** What each feature loads when it is first used, beyond the open chat. */
const FEATURES: Record<string, Feature> = {
  Markdown: [31, "markdown/markdown"],
  "Code colours": [10, "markdown/highlight"],
  Maths: [62, "typeset"],
  "Tool cards": [8, "call-view"],
  "Thread list, export and import": [6, "thread-browser", "transfer"],
  Screenshots: [121, "share-screenshot", "draw-page", "consent-card"],
  "Page outline and actions": [94, "share-page", "run-plan", "plan-card"],
  "Other AG-UI servers": [18, "agent-reply"],
  "Pictures and PDFs": [8, "files/attach"],
  "Text files": [830, "guess-encoding.worker"],
  "Excel and Word files": [50, "read-office-file.worker"],
  "Encrypted PDFs": [255, "decrypt-pdf.worker"],
};

async function bundle(exported: string, more = ""): Promise<Chunk[]> {
  const input = ".data/size/entry.js";
  mkdirSync(".data/size", { recursive: true });
  writeFileSync(input, `export ${exported} from "sightline/react"; ${more}`);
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

/** These chunks, and all that they import at once. */
function withImports(chunks: Chunk[], wanted: (chunk: Chunk) => boolean): Chunk[] {
  const loaded = new Set(chunks.filter(wanted));
  for (const chunk of loaded) for (const other of chunks) if (chunk.imports.includes(other.fileName)) loaded.add(other);
  return [...loaded];
}

function weigh(chunks: Chunk[]): number {
  return chunks.reduce((sum, chunk) => sum + gzipSync(chunk.code).length / 1000, 0);
}

function check(label: string, chunks: Chunk[], budget: number): void {
  console.log(`${label}: ${weigh(chunks).toFixed(1)} kB of ${budget}`);
  if (weigh(chunks) > budget) process.exitCode = 1;
}

const isEntry = (chunk: Chunk): boolean => chunk.isEntry;
check("Up front", withImports(await bundle(`{ ${TYPICAL_USE} }`), isEntry), UP_FRONT_KB);

const all = await bundle(`{ ${TYPICAL_USE}, usePageActions, usePageTools }`);
const upFront = withImports(all, isEntry);
if (process.argv.includes("--chunks"))
  for (const chunk of all) console.log(weigh([chunk]).toFixed(1).padStart(6), chunk.name);

/** The chunks that a feature adds to those that have loaded before it. */
function addedBy([, ...names]: Feature, before: Chunk[]): Chunk[] {
  // A worker is kept with the embed, and has a hash after its name.
  const holds = (chunk: Chunk, name: string): boolean =>
    chunk.moduleIds.some((id) => id.endsWith(`/${name}.js`) || id.includes(`/embed/${name}-`));
  const eager = names.filter((name) => !all.some((chunk) => holds(chunk, name) && !before.includes(chunk)));
  if (eager.length) throw new Error(`No chunk of its own holds ${eager.join(" or ")}.`);
  const wanted = withImports(all, (chunk) => names.some((name) => holds(chunk, name)));
  return wanted.filter((chunk) => !before.includes(chunk));
}

const openChat = addedBy(OPEN_CHAT, upFront);
const withOpenChat = [...upFront, ...openChat];
check("The open chat", openChat, OPEN_CHAT[0]);
for (const [label, feature] of Object.entries(FEATURES)) check(label, addedBy(feature, withOpenChat), feature[0]);
check("In all, by the first formatted reply", [...withOpenChat, ...addedBy(FIRST_REPLY, withOpenChat)], FIRST_REPLY[0]);

for (const name of ["dist/server/", "@ai-sdk/", "zod/v4/classic"]) {
  const holdsIt = (chunk: Chunk): boolean => chunk.moduleIds.some((id) => id.includes(name));
  if (all.some(holdsIt)) throw new Error(`The browser bundle holds code from ${name}`);
}

async function withDevtools(name: string): Promise<Chunk[]> {
  return bundle(`{ ${TYPICAL_USE}, usePageActions, usePageTools }`, `export { ${name} } from "sightline/devtools";`);
}

// All that is left of the component is a function that returns null. The one that stays shows that this check can fail.
const bytesOf = (chunks: Chunk[]): number => chunks.reduce((sum, { code }) => sum + code.length, 0);
const [dropped, kept] = [await withDevtools("CopilotDevtools"), await withDevtools("CopilotDevtoolsInProduction")];
const holdsDevtools = ({ code }: Chunk): boolean => code.includes("sightline-devtools");
const addedBytes = bytesOf(dropped) - bytesOf(all);
console.log(`CopilotDevtools in a production build: ${addedBytes} bytes, in ${dropped.length - all.length} more files`);
console.log(`CopilotDevtoolsInProduction: ${(weigh(kept) - weigh(all)).toFixed(1)} kB`);
if (addedBytes > 100 || dropped.some(holdsDevtools) || !kept.some(holdsDevtools)) {
  throw new Error("A production build must hold the devtools only if it asks for them.");
}
