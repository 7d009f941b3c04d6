// The tables of map quality. Each value is the median over the seeds.
import { formatNumber, formatRatio, printTable } from "./markdown.ts";
import type { MapErrors, PeerResults } from "./python.ts";
import type { Runner } from "./runner.ts";
import type { Selection } from "./selection.ts";

const computeMedian = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function formatMedianErrors(runs: MapErrors[]): string {
  const quantization = computeMedian(runs.map((run) => run.quantization));
  const topographic = computeMedian(runs.map((run) => run.topographic));
  return `${formatNumber(quantization)} / ${(100 * topographic).toFixed(1)}%`;
}

export async function printMapErrors(runner: Runner, { kohonen }: Selection, { errors, seeds }: PeerResults) {
  const rows = [];
  for (const { trainingCase, labels } of kohonen) {
    const peerRuns = errors[trainingCase.name];
    if (!peerRuns) continue;
    const runs = await runner.runWorkload("computeMapErrors", trainingCase, seeds, false);
    const defaultSizeRuns =
      trainingCase.demo === "table" && (await runner.runWorkload("computeMapErrors", trainingCase, seeds, true));
    rows.push([
      ...labels,
      ...[runs, peerRuns.numbasom, peerRuns.MiniSom].map(formatMedianErrors),
      defaultSizeRuns ? `${defaultSizeRuns[0].size}: ${formatMedianErrors(defaultSizeRuns)}` : "",
    ]);
  }
  const header = ["Case", "som-grid", "numbasom", "MiniSom", "som-grid at its default size"];
  printTable("Maps: quantization error / topographic error", header, rows);
}

export async function printColorErrors(runner: Runner, { photos, seeds }: PeerResults) {
  const rows = [];
  for (const photo of photos) {
    for (const { side, error: pillowError } of photo.palettes) {
      const error = computeMedian(await runner.runWorkload("computeColorErrors", photo, side, seeds));
      rows.push([
        photo.name,
        `${side * side}`,
        formatNumber(error),
        formatNumber(pillowError),
        formatRatio(error, pillowError),
      ]);
    }
  }
  const header = ["Photo", "Colours", "som-grid", "Pillow's median cut", "som-grid / Pillow"];
  printTable("Pictures: mean colour error", header, rows);
}
