// The one frame loop that all figures share.
import { yieldToEventLoop } from "./event-loop.ts";

/** The training time per frame, for all figures together. */
export const FRAME_BUDGET_MS = 11;
const POLL_INTERVAL_MS = 200;

/** When a figure is updated next: at an animation frame, as soon as possible, or after a delay. */
export type UpdateTiming = "frame" | "task" | "poll";

interface Updatable {
  update(timeMs: number, budgetMs: number): void;
}

const scheduled = new Map<Updatable, UpdateTiming>();
/** The function that cancels each pending callback. */
const pending = new Map<UpdateTiming, () => void>();

function runUpdates(timing: UpdateTiming, timeMs = performance.now()): void {
  pending.delete(timing);
  const figures = [...scheduled.keys()].filter((figure) => scheduled.get(figure) === timing);
  for (const figure of figures) scheduled.delete(figure);
  for (const figure of figures) {
    try {
      figure.update(timeMs, FRAME_BUDGET_MS / figures.length);
    } catch (error) {
      // One figure's failure must not stop the others.
      reportError(error);
    }
  }
}

function requestCallback(timing: UpdateTiming): () => void {
  if (timing === "frame") {
    const id = requestAnimationFrame((timeMs) => runUpdates(timing, timeMs));
    return () => cancelAnimationFrame(id);
  }
  if (timing === "poll") {
    const id = setTimeout(() => runUpdates(timing), POLL_INTERVAL_MS);
    return () => clearTimeout(id);
  }
  void yieldToEventLoop().then(() => runUpdates(timing));
  return () => {};
}

/** Without `timing`, removes `figure` from the loop. */
export function scheduleUpdate(figure: Updatable, timing?: UpdateTiming): void {
  if (timing) scheduled.set(figure, timing);
  else scheduled.delete(figure);
  if (timing && !pending.has(timing)) pending.set(timing, requestCallback(timing));
  const needed = new Set(scheduled.values());
  for (const [kind, cancel] of pending) {
    if (needed.has(kind)) continue;
    cancel();
    pending.delete(kind);
  }
}
