import { yieldToEventLoop } from "../element/event-loop.ts";
import type { Job } from "./job.ts";

/** How long a job may block the page. */
const SLICE_MS = 20;

/** One load or export: its progress, and the signal that aborts all of it. */
export class Task {
  progress = 0;
  #sliceEnd = 0;
  readonly #controller = new AbortController();
  readonly #onProgress: () => void;

  constructor(onProgress: () => void) {
    this.#onProgress = onProgress;
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  abort(): void {
    this.#controller.abort();
  }

  /** Lets the page run if the current slice is over, and throws if the task has been aborted. */
  async yieldIfDue(progress: number): Promise<void> {
    this.progress = progress;
    if (performance.now() >= this.#sliceEnd) {
      this.#onProgress();
      await yieldToEventLoop();
      this.#sliceEnd = performance.now() + SLICE_MS;
    }
    this.signal.throwIfAborted();
  }

  /** Runs a job in slices, and moves the progress on to `finalProgress`. */
  async runJob<T>(job: Job<T>, finalProgress = 1): Promise<T> {
    const initialProgress = this.progress;
    try {
      for (let next: IteratorResult<number, T> = { value: 0 }; ; next = job.next()) {
        if (next.done) return next.value;
        await this.yieldIfDue(initialProgress + (finalProgress - initialProgress) * next.value);
        // The task may have been aborted in another microtask since then.
        this.signal.throwIfAborted();
      }
    } finally {
      job.return(undefined as T);
    }
  }
}
