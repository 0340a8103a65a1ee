// Weighs the built package as a host's bundler would ship it: gzip, with React apart.
import { gzipSync } from "node:zlib";
import {
  bundle,
  type Chunk,
  FIRST_REPLY,
  holds,
  loadedWith,
  OPEN_CHAT,
  TYPICAL_USE,
  WITH_PAGE_HOOKS,
} from "./host-bundle.js";

/** A budget in kB, and the modules that are asked for. */
type Feature = [budget: number, ...modules: string[]];

const UP_FRONT_KB = 30;
const OPEN_CHAT_KB = 32;
const FIRST_REPLY_KB = 90;

/** What each feature loads when it is first used, beyond the open chat. */
const FEATURES: Record<string, Feature> = {
  Markdown: [25, "markdown/markdown"],
  "Code colours": [10, "markdown/highlight"],
  Maths: [62, "typeset"],
  "Tool cards, and running a tool": [12, "call-view", "client-call"],
  "The sidebar's room, the / and @ list, and the image viewer": [5, "panel/room", "composer/menu", "image-viewer"],
  "Thread list, export and import": [6, "thread-browser", "transfer"],
  Screenshots: [121, "share-screenshot", "draw-page", "consent-card"],
  "Page outline and actions": [96, "share-page", "run-plan", "plan-card"],
  "Other AG-UI servers": [18, "agent-reply"],
  "Pictures and PDFs": [11, "files/attach", "uploaded-files", "composer/attachments"],
  "Text files": [830, "guess-encoding.worker"],
  "Excel and Word files": [50, "read-office-file.worker"],
  "Encrypted PDFs": [255, "decrypt-pdf.worker"],
};

/** These have hooks of their own, and are weighed beyond the code for tools. */
const VIEWS: Record<string, Feature> = {
  "Views: tables and key figures": [27, "make-view", "view-card"],
  "Views: charts": [69, "views/chart"],
  "MCP Apps": [63, "app-view", "mcp-apps/bridge"],
};

/** Beyond page actions. The list is read as the page loads, and the rest on first use. */
const ROUTINES: Record<string, Feature> = {
  "Routines: the list, forms and cards": [
    12,
    "routines/library",
    "routines/entrance",
    "routines/panel",
    "routines/cards",
  ],
  "Routines: running, teaching and repair": [
    16,
    "run-routine",
    "routines/walk-through",
    "teach/recording",
    "repair-routine",
  ],
};

function weigh(chunks: Chunk[]): number {
  return chunks.reduce((sum, chunk) => sum + gzipSync(chunk.code).length / 1000, 0);
}

function check(label: string, chunks: Chunk[], budget: number): void {
  console.log(`${label}: ${weigh(chunks).toFixed(1)} kB of ${budget}`);
  if (weigh(chunks) > budget) process.exitCode = 1;
}

check("Up front", loadedWith(await bundle(TYPICAL_USE)), UP_FRONT_KB);

const all = await bundle(WITH_PAGE_HOOKS);
if (process.argv.includes("--chunks"))
  for (const chunk of all) console.log(weigh([chunk]).toFixed(1).padStart(6), chunk.name);

/** The chunks that these modules add to those that have loaded before them. */
function addedBy(chunks: Chunk[], names: string[], earlier: string[]): Chunk[] {
  const before = loadedWith(chunks, earlier);
  const added = loadedWith(chunks, names).filter((chunk) => !before.includes(chunk));
  const eager = names.filter((name) => !added.some((chunk) => holds(chunk, name)));
  if (eager.length) throw new Error(`No chunk of its own holds ${eager.join(" or ")}.`);
  return added;
}

function checkFeatures(chunks: Chunk[], features: Record<string, Feature>, earlier: string[]): void {
  for (const [label, [budget, ...names]] of Object.entries(features))
    check(label, addedBy(chunks, names, earlier), budget);
}

check("The open chat", addedBy(all, OPEN_CHAT, []), OPEN_CHAT_KB);
checkFeatures(all, FEATURES, OPEN_CHAT);
checkFeatures(await bundle(`${WITH_PAGE_HOOKS}, useMcpApps, useViews`), VIEWS, [
  ...OPEN_CHAT,
  "call-view",
  "client-call",
]);
checkFeatures(await bundle(`${WITH_PAGE_HOOKS}, useRoutines`), ROUTINES, [
  ...OPEN_CHAT,
  "call-view",
  "client-call",
  "run-plan",
  "plan-card",
]);
check("In all, by the first formatted reply", loadedWith(all, FIRST_REPLY), FIRST_REPLY_KB);

for (const name of ["dist/server/", "@ai-sdk/", "zod/v4/classic"]) {
  const holdsIt = (chunk: Chunk): boolean => chunk.moduleIds.some((id) => id.includes(name));
  if (all.some(holdsIt)) throw new Error(`The browser bundle holds code from ${name}`);
}

async function withDevtools(name: string): Promise<Chunk[]> {
  return bundle(WITH_PAGE_HOOKS, `export { ${name} } from "sightline/devtools";`);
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
