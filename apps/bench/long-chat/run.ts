// npx tsx apps/bench/long-chat/run.ts, from the root. Set DATABASE_URL to use a PostgreSQL server in place of PGlite.
import { cpus, loadavg } from "node:os";
import { openDatabase } from "../../../packages/server/src/runtime/test-support/database.js";
import { measurePrefix } from "./prefix.js";
import { playChat, type TurnCost } from "./turn-cost.js";

const STRETCH = 25;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

/** A turn's cost rises until the next summary and then falls, so the dearest stretch before 5,000 messages is given too. */
function compare(history: string, costs: TurnCost[]): object[] {
  return (["bytesUploaded", "rowsRead", "runtimeCpuMs"] as const).flatMap((measure) => {
    const at = (messages: number): number =>
      median(costs.slice(messages / 2 - STRETCH, messages / 2).map((cost) => cost[measure]));
    const dearest = Math.max(...Array.from({ length: 21 }, (_, step) => at(4000 + step * 50)));
    const ratio = Number((dearest / at(500)).toFixed(2));
    return at(500) ? { history, measure, at500: at(500), at5000: at(5000), dearest, ratio, target: "1.5 at most" } : [];
  });
}

const { db, close } = await openDatabase();
try {
  console.log({ cpu: cpus()[0]?.model, load: loadavg()[0], node: process.version });
  console.log({ ...(await measurePrefix()), target: "0.8 at least" });
  // So that the first 500 messages do not pay for compiling the code.
  await playChat(300, db, 8000);
  console.table([...compare("browser", await playChat(2500)), ...compare("server", await playChat(2500, db))]);
} finally {
  await close();
}
