const DAY = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?$/;
/** On a phone, the axis has room for this many dates side by side. */
const LABELS_ACROSS = 3.25;

function positionOf(label: string): number {
  return DAY.test(label) ? Date.parse(label) : label.trim() ? Number(label) : Number.NaN;
}

/** Where a line's points lie, if their labels are rising numbers or dates. Spaced evenly, a gap would look like a steep change. */
export function positionsOf(labels: string[]): number[] | undefined {
  const positions = labels.map(positionOf);
  const rises = positions.every((one, at) => Number.isFinite(one) && one > (positions[at - 1] ?? -Infinity));
  return rises && positions.length > 2 ? positions : undefined;
}

/** The points that are far enough apart to have their labels on the axis. */
export function ticksAmong(positions: number[]): number[] {
  const gap = ((positions.at(-1) ?? 0) - (positions[0] ?? 0)) / LABELS_ACROSS;
  const ticks: number[] = [];
  for (const one of positions) if (one - (ticks.at(-1) ?? -Infinity) >= gap) ticks.push(one);
  return ticks;
}
