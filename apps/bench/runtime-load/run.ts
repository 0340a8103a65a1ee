// npx tsx apps/bench/runtime-load/run.ts [Node's flags for the servers], from the root. DATABASE_URL adds PostgreSQL.
import { rm } from "node:fs/promises";
import { availableParallelism, cpus, loadavg } from "node:os";
import { buildProcesses, type Figures, measureDirect, measureServer, measureWithPostgres } from "./measure.js";
import { REPLIES } from "./workload.js";

const { DATABASE_URL } = process.env;
const flags = process.argv.slice(2);
const rows: Record<string, object> = {};

async function note(name: string, measuring: Promise<Figures>): Promise<Figures> {
  console.log(`Measuring ${name}`);
  const figures = await measuring;
  const { microsecondsADelta, firstTokenMs, peakMB, mostOpen, lost } = figures;
  // The package alone answers only at the end.
  const streamed = mostOpen > 1 && { "first token p95, ms": Math.round(firstTokenMs), "most open": mostOpen };
  rows[name] = { "CPU a delta, µs": Math.round(microsecondsADelta), "peak MB": Math.round(peakMB), lost, ...streamed };
  if (lost) process.exitCode = 1;
  return figures;
}

/** A miss is no failure, since the figures depend on the machine. */
function judge(measure: string, value: number, most: number): void {
  console.log(`${value <= most ? "met   " : "MISSED"} ${measure}: ${Number(value.toPrecision(3))}, target ${most}`);
}

console.log(`Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}, load ${loadavg()[0]}`);
const folder = await buildProcesses();
try {
  const fast = { folder, flags, deltaMs: 50 };
  const alone = await note("50 ms, provider package alone", measureServer("package-alone", fast));
  const runtime = await note("50 ms, Runtime", measureServer("sightline", fast));
  const streamText = await note("50 ms, AI SDK streamText", measureServer("stream-text", fast));
  const fastSaved = DATABASE_URL && (await note("50 ms, with PostgreSQL", measureWithPostgres(DATABASE_URL, fast)));

  const slow = { folder, flags, deltaMs: 250 };
  const saved = DATABASE_URL && (await note("250 ms, with PostgreSQL", measureWithPostgres(DATABASE_URL, slow)));
  const direct = saved && (await measureDirect(slow));

  console.log(`${REPLIES} replies`);
  console.table(rows);
  judge("CPU a delta, × the provider package alone", runtime.microsecondsADelta / alone.microsecondsADelta, 1.2);
  judge("CPU a delta, × streamText", runtime.microsecondsADelta / streamText.microsecondsADelta, 1);
  if (saved && fastSaved && direct) {
    judge("ms added to the first token, PostgreSQL, 250 ms", saved.firstTokenMs - direct.firstTokenMs, 100);
    judge("peak MB, PostgreSQL, either pace", Math.max(saved.peakMB, fastSaved.peakMB), 300);
  } else {
    console.log("Set DATABASE_URL for the first-token and memory targets.");
  }
} finally {
  await rm(folder, { recursive: true });
}
