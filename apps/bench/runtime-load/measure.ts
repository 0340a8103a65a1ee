import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import pg from "pg";
import { build } from "vite";
import { sourceAliases } from "../../../scripts/source-aliases.js";
import { applyLoad, type Load } from "./load.js";
import { protocols } from "./protocols.js";
import { deltasFor, REPLIES, WARM_UP } from "./workload.js";

export type Server = Exclude<keyof typeof protocols, "provider">;

export interface Setup {
  /** Where the built processes are. */
  folder: string;
  deltaMs: number;
  /** Node's flags for the server under test. */
  flags: string[];
}

export interface Figures extends Load {
  /** User and system time of all the process's threads, the garbage collector's among them. */
  microsecondsADelta: number;
  peakMB: number;
}

/** Builds for plain Node, since a TypeScript loader would count towards the memory. Gives the folder. */
export async function buildProcesses(): Promise<string> {
  const here = fileURLToPath(new URL(".", import.meta.url));
  const outDir = await mkdtemp(join(tmpdir(), "runtime-load-"));
  const input = Object.keys(protocols).map((name) => join(here, name === "provider" ? "" : "servers", `${name}.ts`));
  const output = { entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" };
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: sourceAliases },
    build: { ssr: true, outDir, rollupOptions: { input, output } },
  });
  await symlink(join(here, "../../../node_modules"), join(outDir, "node_modules"), "junction");
  return outDir;
}

/** The load sent straight to the provider. */
export function measureDirect({ folder, deltaMs }: Setup): Promise<Load> {
  return withProcess(join(folder, "provider.mjs"), [String(deltaMs)], [], async (port) => {
    const target = { ...protocols.provider, port, deltaMs };
    await applyLoad(target, "warm", WARM_UP);
    return applyLoad(target, "reply", REPLIES);
  });
}

export function measureServer(server: Server, { folder, deltaMs, flags }: Setup, database = ""): Promise<Figures> {
  async function measure(port: number, child: ChildProcess): Promise<Figures> {
    const target = { ...protocols[server], port, deltaMs };
    await applyLoad(target, "warm", WARM_UP);
    const before = await usageOf(child);
    const load = await applyLoad(target, "reply", REPLIES);
    const after = await usageOf(child);
    const cpu = after.userCPUTime + after.systemCPUTime - before.userCPUTime - before.systemCPUTime;
    const deltas = REPLIES * deltasFor("reply", deltaMs).length;
    return { ...load, microsecondsADelta: cpu / deltas, peakMB: (after.maxRSS * 1024) / 1e6 };
  }

  return withProcess(join(folder, "provider.mjs"), [String(deltaMs)], [], (providerPort) =>
    withProcess(join(folder, `${server}.mjs`), [String(providerPort), database], flags, measure),
  );
}

/** In a schema of its own. A reply that is not saved whole counts as lost. */
export async function measureWithPostgres(address: string, setup: Setup): Promise<Figures> {
  const schema = `runtime_load_${process.pid}`;
  const url = new URL(address);
  url.searchParams.set("options", `-c search_path=${schema}`);
  const pool = new pg.Pool({ connectionString: url.href });
  await pool.query(`create schema ${schema}`);
  try {
    const figures = await measureServer("sightline", setup, url.href);
    const { rows } = await pool.query(
      "select user_id, search_text from sightline_messages where role = 'assistant' and user_id like 'reply%'",
    );
    const saved = rows.filter((row) => row.search_text === deltasFor(row.user_id, setup.deltaMs).join("")).length;
    return { ...figures, lost: Math.max(figures.lost, REPLIES - saved) };
  } finally {
    await pool.query(`drop schema ${schema} cascade`);
    await pool.end();
  }
}

async function withProcess<Result>(
  file: string,
  args: string[],
  execArgv: string[],
  work: (port: number, child: ChildProcess) => Promise<Result>,
): Promise<Result> {
  const child = fork(file, args, { execArgv });
  const exited = once(child, "exit");
  try {
    return await work(await nextMessage<number>(child), child);
  } finally {
    // Not killed, so that `--cpu-prof` writes its file.
    if (child.connected) child.disconnect();
    await exited;
  }
}

function usageOf(child: ChildProcess): Promise<NodeJS.ResourceUsage> {
  child.send("usage");
  return nextMessage(child);
}

async function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  const [message] = await once(child, "message", { signal: AbortSignal.timeout(60_000) });
  return message;
}
