/** Such as "[Left out: 2 hidden rows, 1 chart]", from counts by noun. Nothing if all are zero. */
export function leftOut(counts: Record<string, number>): string[] {
  const listed = Object.entries(counts).flatMap(([noun, count]) =>
    count ? `${count} ${noun}${count > 1 ? "s" : ""}` : [],
  );
  return listed.length ? [`[Left out: ${listed.join(", ")}]`] : [];
}
