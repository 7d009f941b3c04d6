/** Firefox rounds its clock to a millisecond, so short operations are timed in batches of at least this duration. */
export const MIN_BATCH_MS = 50;
const MEASUREMENT_MS = 1000;

/** Returns the mean duration of `operation` in the fastest batch, in milliseconds. Noise can only add time. */
export async function measureMilliseconds(operation: () => unknown): Promise<number> {
  let bestMs = Infinity;
  const deadline = performance.now() + MEASUREMENT_MS;
  while (performance.now() < deadline) {
    let [runCount, elapsedMs] = [0, 0];
    for (const start = performance.now(); elapsedMs < MIN_BATCH_MS; elapsedMs = performance.now() - start) {
      operation();
      runCount++;
    }
    bestMs = Math.min(bestMs, elapsedMs / runCount);
    // Yields, so that the browser can switch to optimized code and finalize unreachable grids.
    await new Promise((resolve) => setTimeout(resolve));
  }
  return bestMs;
}
