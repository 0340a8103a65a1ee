// npx tsx apps/bench/long-chat/run.ts, from the root. Set DATABASE_URL to use a PostgreSQL server in place of PGlite.
import { cpus, loadavg } from "node:os";
import type { Database } from "sightline/postgres";
import { openDatabase } from "#support/runtime/database";
import { measurePrefix } from "./prefix.js";
import { playChat, type TurnCost } from "./turn-cost.js";

const STRETCH = 25;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** A turn's cost rises until the next summary and then falls, so 500 is compared with the dearest stretch before 5,000. */
async function compare(history: string, db?: Database): Promise<object[]> {
  const short = await playChat({ turns: 250, db });
  const long = await playChat({ messages: 4400, turns: 300, db });
  return (["bytesUploaded", "rowsRead", "runtimeCpuMs"] as const).flatMap((measure) => {
    const before = (turn: number, costs: TurnCost[]): number =>
      Math.round(median(costs.slice(turn - STRETCH, turn).map((cost) => cost[measure])));
    const at500 = before(250, short);
    const stretches = Array.from({ length: 300 / STRETCH }, (_, at) => before((at + 1) * STRETCH, long));
    const dearest = Math.max(...stretches);
    const ratio = Number((dearest / at500).toFixed(2));
    return at500 ? { history, measure, at500, at5000: stretches.at(-1), dearest, ratio, target: "1.5 at most" } : [];
  });
}

const { db, close } = await openDatabase();
try {
  console.log({ cpu: cpus()[0]?.model, load: loadavg()[0], node: process.version });
  console.log({ ...(await measurePrefix()), target: "0.8 at least" });
  console.table([...(await compare("browser")), ...(await compare("server", db))]);
} finally {
  await close();
}
