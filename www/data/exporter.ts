import { convertTrap } from "../api/wasm.ts";
import type { FullFigureContext } from "../element/context.ts";
import type { Engine, PlayerState } from "../generated/full_engine.js";
import type { Loader } from "./loader.ts";
import { Task } from "./task.ts";

/** It must take what it needs from `engine` before it first awaits. */
type ExportWork = (engine: Engine, task: Task) => Promise<void> | void;

/** Runs exports once the figure shows what they are of. Loads and changes of settings never cancel one. */
export class Exporter {
  readonly #pending = new Map<Task, Promise<void>>();
  readonly #figure: FullFigureContext;
  readonly #loader: Loader;

  constructor(figure: FullFigureContext, loader: Loader) {
    this.#figure = figure;
    this.#loader = loader;
  }

  get task(): Task | undefined {
    return [...this.#pending.keys()].find((task) => !task.signal.aborted);
  }

  async waitUntilDone(): Promise<void> {
    await Promise.all(this.#pending.values());
  }

  cancel(): void {
    for (const task of this.#pending.keys()) task.abort();
    this.#figure.requestUpdate();
  }

  /** Exports once the data is loaded and `isReady` holds. */
  exportWhen(isReady: (state: PlayerState) => boolean, work: ExportWork): void {
    this.#run(async (task) => {
      await this.#figure.waitUntil((state) => task.signal.aborted || (!this.#loader.task && isReady(state)));
      task.signal.throwIfAborted();
      await work(this.#figure.engine!, task);
    });
  }

  /** Exports a paused run as it is. A run that is playing, or has not begun, is first taken to its end. */
  exportResult(work: ExportWork): void {
    if (this.#loader.task)
      return this.exportWhen(
        () => true,
        () => this.exportResult(work),
      );
    this.#figure.runAction((engine) => {
      const { isRunning, targetStep, isExternallyModified } = engine.getState();
      if (!this.#loader.failure && (isRunning || (targetStep === 0 && !isExternallyModified)))
        engine.requestSeek(Infinity);
      const expectedStep = engine.getState().targetStep;
      const expectsEnd = expectedStep === engine.iterations;
      this.exportWhen(
        (state) => !state.isBusy,
        (settledEngine, task) => {
          if (expectsEnd ? settledEngine.isFinished : settledEngine.iteration === expectedStep)
            return work(settledEngine, task);
          throw new Error("Nothing was saved, because the run was stopped or moved to another step.");
        },
      );
    });
  }

  #run(work: (task: Task) => Promise<void>): void {
    const task = new Task(() => this.#figure.requestUpdate());
    const promise = work(task)
      .catch((error: unknown) => {
        if (!task.signal.aborted) this.#figure.reportError(new Error(convertTrap(error).message, { cause: error }));
      })
      .finally(() => {
        this.#pending.delete(task);
        this.#figure.requestUpdate();
      });
    this.#pending.set(task, promise);
  }
}
