// The table of user-visible latencies.
import { formatDuration, printTable } from "./markdown.ts";
import type { Runner } from "./runner.ts";
import type { Selection } from "./selection.ts";

/** Long tasks and memory are Chromium's, because Firefox does not report long tasks. */
export async function printLatencies(chromium: Runner, firefox: Runner, { latency }: Selection) {
  const rows = [];
  for (const { labels, measure } of latency) {
    const { durationMs, longestTaskMs, wasmByteCount } = await measure(chromium);
    rows.push([
      ...labels,
      formatDuration(durationMs),
      longestTaskMs ? `${longestTaskMs} ms` : "",
      `${Math.ceil(wasmByteCount / 1e6)} MB`,
      formatDuration((await measure(firefox)).durationMs),
    ]);
  }
  printTable("Latency", ["Operation", "Input", "Chromium", "Task over 50 ms", "Wasm memory", "Firefox"], rows);
}
