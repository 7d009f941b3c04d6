// Formats results as Markdown.
import type { TrainingCase } from "./python.ts";

/** Prints nothing if `rows` is empty, as it is when the filter excludes them all. */
export function printTable(title: string, header: string[], rows: string[][]) {
  if (rows.length === 0) return;
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`### ${title}\n\n${lines.join("\n")}\n`);
}

export const formatNumber = (value: number) =>
  value.toLocaleString("en", { maximumSignificantDigits: 3, minimumSignificantDigits: 3 });

export const formatRatio = (numerator: number, denominator: number) => `${formatNumber(numerator / denominator)}×`;

export function formatDuration(durationMs: number): string {
  if (durationMs < 0.1) return `${formatNumber(1000 * durationMs)} µs`;
  return durationMs < 1000 ? `${formatNumber(durationMs)} ms` : `${formatNumber(durationMs / 1000)} s`;
}

export function formatStepsPerSecond(stepCount: number, durationMs: number): string {
  const stepsPerMs = stepCount / durationMs;
  return stepsPerMs < 1000 ? `${formatNumber(stepsPerMs)}k` : `${formatNumber(stepsPerMs / 1000)}M`;
}

export const formatCase = ({ name, side, rows, steps }: TrainingCase) =>
  `${name}, ${side}×${side}×${rows[0].length}, ${steps.toLocaleString("en")} steps`;
