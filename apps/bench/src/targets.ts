import { PEERS } from "./contenders.js";
import { format, median, type Run, table, valuesOf } from "./results.js";
import { LAYOUTS, READINGS } from "./scenarios/viewport.js";

interface Target {
  measure: string;
  limit: number;
  atLeast?: boolean;
  of(contender: string): number;
}

/** Each target beside Sightline's figure and the best peer's. What was not run shows as a dash. */
export function targets(runs: Run[]): string {
  const get = (scenario: string, figure: string) => (who: string) => median(valuesOf(runs, scenario, who, figure));
  const worst = (scenario: string, figure: string) => (who: string) =>
    Math.max(get(scenario, figure)(who), ...valuesOf(runs, scenario, who, figure));
  const best = (of: Target["of"], atLeast?: boolean): number =>
    PEERS.map(of)
      .filter((value) => !Number.isNaN(value))
      .sort((a, b) => (atLeast ? b - a : a - b))[0] ?? Number.NaN;
  const cpu = (scenario: string): Target["of"] => get(scenario, "cpu");
  const against = (of: Target["of"], other: string) => (who: string) => of(who) / of(other);
  const heapGrowth = (who: string): number => {
    const samples = Object.values(runs.find((run) => run.scenario === "heap" && run.contender === who)?.figures ?? {});
    return (samples.at(-1) ?? Number.NaN) / (samples.at(-3) ?? Number.NaN);
  };

  const rows: Target[] = [
    { measure: "JS up front, kB gzip", limit: 30, of: get("size", "upFront") },
    { measure: "Opening the popup, ms", limit: 100, of: get("open", "ms") },
    { measure: "CPU, 500 messages, × floor", limit: 0.68, of: against(cpu("500"), "floor") },
    { measure: "CPU, 500 messages, × best peer", limit: 0.5, of: (who) => cpu("500")(who) / best(cpu("500")) },
    { measure: "Screen updates, 500 messages", limit: 140, atLeast: true, of: get("500", "updates") },
    ...["500", "5000"].map((length) => ({
      measure: `CPU, ${length} messages, × empty thread`,
      limit: 1.15,
      of: (who: string) => cpu(length)(who) / cpu("empty")(who),
    })),
    ...["empty", "500", "5000", "list", "table", "code"].map((scenario) => ({
      measure: `Tasks over 50 ms, worst run: ${scenario}`,
      limit: 0,
      of: worst(scenario, "longTasks"),
    })),
    { measure: "Renders of old messages", limit: 0, of: get("renders", "old") },
    { measure: "Renders of a host with useTool", limit: 0, of: get("renders", "host") },
    { measure: "Restore 500 messages, × assistant-ui", limit: 0.1, of: against(get("restore", "ms"), "assistant-ui") },
    { measure: "First capture, × bare snapdom", limit: 1.3, of: against(get("capture", "first"), "snapdom") },
    { measure: "Later captures, × bare snapdom", limit: 1.3, of: against(get("capture", "later"), "snapdom") },
    ...LAYOUTS.flatMap((layout) =>
      READINGS.map((reading) => ({
        measure: `CPU, ${reading} of 50,000 elements, × 5,000: ${layout}`,
        limit: 2,
        of: (who: string) =>
          get(`view-${layout}`, `${reading} 50000`)(who) / get(`view-${layout}`, `${reading} 5000`)(who),
      })),
    ),
    { measure: "Heap at the end, × heap at three fifths", limit: 1.1, of: heapGrowth },
  ];
  return table([
    ["Measure", "Target", "Sightline", "Best peer", "Met"],
    ...rows.map(({ measure, limit, atLeast, of }) => {
      const value = of("sightline");
      const met = Number.isNaN(value) ? "–" : (atLeast ? value >= limit : value <= limit) ? "yes" : "NO";
      return [measure, `${atLeast ? "≥" : "≤"} ${limit}`, format(value), format(best(of, atLeast)), met];
    }),
  ]);
}
