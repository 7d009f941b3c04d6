/** Long work that yields its progress, from 0 to 1, wherever it can be paused or aborted. */
export type Job<T> = Generator<number, T, void>;

/** Runs a job without pausing. */
export function finishJob<T>(job: Job<T>): T {
  for (;;) {
    const next = job.next();
    if (next.done) return next.value;
  }
}
