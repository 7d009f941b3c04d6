import type { Latency } from "./page-load.ts";
import { SCENARIOS } from "./scenarios.ts";

/** Lets pending frames and performance entries be delivered outside the timed interval. */
const waitForIdle = () => new Promise((resolve) => setTimeout(resolve, 60));

/** Returns the median latency over the scenario's rounds. */
export async function measureScenario(scenarioIndex: number, inputName: string): Promise<Latency> {
  const { inputs, roundCount = 1, isBatched } = SCENARIOS[scenarioIndex];
  const runOperation = await inputs[inputName]();
  await waitForIdle();
  let longestTaskMs = 0;
  // In a batched scenario the task duration is the batch's, not the library's.
  if (!isBatched) {
    new PerformanceObserver((tasks) => {
      longestTaskMs = Math.max(longestTaskMs, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  }
  const durations = [];
  while (durations.length < roundCount) {
    const start = performance.now();
    const callCount = await runOperation();
    durations.push((performance.now() - start) / (isBatched ? Number(callCount) : 1));
    await waitForIdle();
  }
  return { durationMs: durations.sort((a, b) => a - b)[roundCount >> 1], longestTaskMs };
}
