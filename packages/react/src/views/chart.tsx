import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type Scale,
  Tooltip,
} from "chart.js";
import { type ReactNode, useEffect, useRef } from "react";
import type { View } from "#client/views/view";
import { useLabels } from "../components/labels/labels.js";
import { type Theme, useTheme } from "../hooks/use-theme.js";
import { viewLabels } from "./labels.js";
import { positionsOf, ticksAmong } from "./scale.js";
import { useHeadings } from "./use-headings.js";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, LineController, LineElement, PointElement);
Chart.register(Legend, Tooltip);

type ChartData = Extract<View, { type: "bar" | "line" }>;

/** After the theme's accent. Each stands out from both a light and a dark background. */
const COLOURS = ["#d97706", "#0d9488", "#db2777", "#65a30d", "#78839a"];
/** Lines differ by more than their colour. */
const DASHES = [[], [8, 4], [2, 3], [12, 3, 2, 3], [4, 4], [16, 4]];
const LABEL_CHARACTERS = 16;
const MOST_POINTS = 40;

function configure({ type, columns, rows }: ChartData, theme: Theme, locale?: string): ChartConfiguration {
  const { accent, border, muted } = theme.colours;
  const font = { family: theme.font };
  const labels = rows.map(([label]) => String(label ?? ""));
  const datasets = columns.slice(1).map((label, at) => {
    const colour = COLOURS[at - 1] ?? accent;
    const data = rows.map((row) => row[at + 1] as number | null);
    const line = { borderDash: DASHES[at], borderWidth: 2, pointRadius: rows.length > MOST_POINTS ? 1 : 3 };
    const bar = { borderRadius: 3, maxBarThickness: 48 };
    return { label, data, borderColor: colour, backgroundColor: colour, ...(type === "line" ? line : bar) };
  });
  const positions = type === "line" ? positionsOf(labels) : undefined;
  const toScale = positions && {
    type: "linear" as const,
    bounds: "data" as const,
    afterBuildTicks(axis: Scale): void {
      axis.ticks = ticksAmong(positions).map((value) => ({ value }));
    },
  };
  function shortLabel(at: string | number): string {
    const letters = [...(labels[positions?.indexOf(Number(at)) ?? Number(at)] ?? "")];
    return letters.slice(0, LABEL_CHARACTERS).join("") + (letters.length > LABEL_CHARACTERS ? "…" : "");
  }
  const swatch = type === "line" ? { boxWidth: 24, boxHeight: 0 } : { boxWidth: 12 };
  return {
    type,
    data: { labels: positions ?? labels, datasets },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: {
          ...toScale,
          grid: { display: false },
          border: { color: border },
          ticks: { color: muted, font, callback: shortLabel },
        },
        y: { grid: { color: border }, border: { display: false }, ticks: { color: muted, font, maxTicksLimit: 6 } },
      },
      plugins: {
        tooltip: { callbacks: { title: ([point]) => point && labels[point.dataIndex] } },
        legend: { display: datasets.length > 1, labels: { color: muted, font, ...swatch } },
      },
    },
  };
}

export function ChartView({ view }: { view: ChartData }): ReactNode {
  const { viewChart, locale } = useLabels(viewLabels);
  const canvas = useRef<HTMLCanvasElement>(null);
  const columns = useHeadings(view.columns);
  const theme = useTheme(canvas);
  useEffect(() => {
    if (!canvas.current || !theme) return;
    const chart = new Chart(canvas.current, configure({ ...view, columns }, theme, locale));
    return () => chart.destroy();
  }, [view, columns, theme, locale]);
  return <canvas ref={canvas} role="img" aria-label={viewChart(view.title)} />;
}
