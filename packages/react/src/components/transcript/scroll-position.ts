/**
 * The log is a reversed column, so its scroll origin is the bottom: it follows a stream with no script at all, and
 * older messages are added above without moving anything. Offsets are zero at the bottom and negative above it.
 */
const AT_BOTTOM_PX = 12;

export function isScrolledUp(log: HTMLElement): boolean {
  return log.scrollTop < -AT_BOTTOM_PX;
}

export function isNearTop(log: HTMLElement): boolean {
  return log.scrollHeight + log.scrollTop < log.clientHeight * 2;
}

/** Keeps what the person reads in place while the reply grows beneath it, in browsers that do not (Safari). */
export function holdPosition(log: HTMLElement, rows: Element): (() => void) | undefined {
  if (CSS.supports("overflow-anchor", "auto")) return;
  const depthOf = (row: Element): number => rows.getBoundingClientRect().bottom - row.getBoundingClientRect().top;
  let anchor: Element | undefined;
  let depth = 0;

  function settle(): void {
    const growth = anchor?.isConnected ? Math.round(depthOf(anchor) - depth) : 0;
    if (growth && isScrolledUp(log)) log.scrollTop -= growth;
    const { top } = log.getBoundingClientRect();
    const next = [...rows.children].find((row) => row.getBoundingClientRect().bottom > top);
    // Carrying the fraction over keeps rounding from adding up to a drift.
    depth = next === anchor ? depth + growth : next ? depthOf(next) : 0;
    anchor = next;
  }

  const observer = new ResizeObserver(settle);
  observer.observe(rows);
  log.addEventListener("scroll", settle);
  return () => {
    observer.disconnect();
    log.removeEventListener("scroll", settle);
  };
}
