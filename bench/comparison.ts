// The table that compares the current build with a baseline build.
import { formatDuration, formatRatio, printTable } from "./markdown.ts";
import type { Runner } from "./runner.ts";
import type { Benchmark, Selection } from "./selection.ts";

/** Interleaved, with each build first in half of the pairs, so that a period of high load affects both equally. */
const MEASUREMENT_ORDER = [
  "baseline",
  "current",
  "current",
  "baseline",
  "current",
  "baseline",
  "baseline",
  "current",
] as const;

export async function printComparison(runners: Record<"baseline" | "current", Runner>, selection: Selection) {
  const benchmarks: Benchmark[] = [
    ...selection.classic,
    ...selection.kohonen,
    ...selection.variants,
    ...selection.latency.map(({ labels, measure }) => ({
      labels,
      measure: async (runner: Runner) => (await measure(runner)).durationMs,
    })),
  ];
  if (benchmarks.length === 0) throw new Error("the filter matches only photos, which have no timed benchmark");
  const rows = [];
  for (const { labels, measure } of benchmarks) {
    const bestMs = { baseline: Infinity, current: Infinity };
    for (const build of MEASUREMENT_ORDER) bestMs[build] = Math.min(bestMs[build], await measure(runners[build]));
    const [label, ratio] = [labels.join(", "), formatRatio(bestMs.current, bestMs.baseline)];
    console.error(`bench: ${label}: ${ratio}`);
    rows.push([label, formatDuration(bestMs.baseline), formatDuration(bestMs.current), ratio]);
  }
  const title = `Comparison with the baseline in ${runners.current.browserTitle}: best of ${MEASUREMENT_ORDER.length / 2}`;
  printTable(title, ["Case", "Baseline", "Current", "Current / baseline"], rows);
}
