import type { Settings, TableOptions } from "../generated/catalog.ts";
import type { Engine } from "../generated/core_engine.js";
import type { Engine as FullEngine } from "../generated/full_engine.js";
import { finishJob } from "../data/job.ts";
import { checkObject, toNumber, toNumberArray } from "./arguments.ts";
import { serializeSettings } from "./attributes.ts";
import { createOwningHandle, type EngineHandle, HANDLE, type ProgramData } from "./engine-handle.ts";
import { fullEngine } from "./modules.ts";
import type { TableSummary } from "./table-summary.ts";
import { convertTrap } from "./wasm.ts";

/** Loads the wasm. It may be called any number of times. */
export async function init(): Promise<void> {
  await fullEngine.load();
}

function createEngine(settings: Settings): Engine {
  if (!fullEngine.value) throw new Error("await init() before making a SomGrid");
  checkObject(settings, "settings", '{ demo: "lines" }');
  try {
    return new fullEngine.value.Engine(serializeSettings(settings ?? {}), false);
  } catch (error) {
    throw convertTrap(error);
  }
}

/** A self-organizing map: a pure function of its settings, its data, its seed and its step. */
export class SomGrid {
  readonly #handle: EngineHandle;

  constructor(settings: Settings = {}) {
    this.#handle =
      (settings as { [HANDLE]?: EngineHandle } | null)?.[HANDLE] ?? createOwningHandle(createEngine(settings));
  }

  /** Trains on the next samples, or as many as are left. */
  step(count: number = 1): void {
    this.#modify((engine) => engine.step(toNumber(count)));
  }

  /** Goes to any step, forward or back, by replay. */
  seek(step: number): void {
    this.#modify((engine) => engine.seek(toNumber(step)));
  }

  /** Goes back to step 0, with a new seed unless one was given. */
  reset(): void {
    this.#modify((engine) => engine.reset());
  }

  /** RGBA, one pixel per node, for `new ImageData(pixels, columns, rows)`. */
  pixels(): Uint8ClampedArray<ArrayBuffer> {
    return this.#call((engine) => engine.pixels()) as Uint8ClampedArray<ArrayBuffer>;
  }

  /** Node by node in row-major order, in the data's units. */
  weights(): Float64Array {
    return this.#call((engine) => engine.getWeights());
  }

  /** Takes the order and units of `weights()`. */
  setWeights(weights: ArrayLike<number>): void {
    this.#modify((engine) => engine.setWeights(toNumberArray(weights, "weights")));
  }

  /** The best matching unit of a sample. */
  winner(sample: ArrayLike<number | null>): { column: number; row: number } {
    return this.#call((engine) => engine.findBmu(toNumberArray(sample, "sample")));
  }

  /** Takes one step on a sample, and returns its best matching unit. Throws once the run has finished. */
  feed(sample: ArrayLike<number | null>): { column: number; row: number } {
    return this.#modify((engine) => engine.trainOnSample(toNumberArray(sample, "sample")));
  }

  /** The errors on the data or, for generated samples, on a fixed set. */
  quality(): { quantization: number; topographic: number } {
    return this.#call((engine) => engine.computeErrors());
  }

  /** Starts again on a row-major array. NaN or `null` marks a missing cell. */
  loadRows(values: ArrayLike<number | null>, dimensions: number): void {
    this.#load("table", (engine, module) => {
      finishJob(module.importRows(engine, values, dimensions));
      return {};
    });
  }

  /** Starts again on delimited text. */
  loadTable(text: string, options: TableOptions = {}): TableSummary {
    this.#load("table", (engine, module) => {
      if (typeof text !== "string") throw new Error("`text` must be a string");
      checkObject(options, "options", '{ delimiter: ";" }');
      const entries = serializeSettings(options ?? {});
      finishJob(module.importTable(engine, text, entries, "zero"));
      return { table: { text, options: entries } };
    });
    return fullEngine.value!.summarizeTable((this.#handle.getEngine() as FullEngine).getTableInfo()!);
  }

  /** Starts again on a picture's pixels. */
  loadPicture(imageData: Pick<ImageData, "data" | "width" | "height">): void {
    this.#load("picture", (engine, module) => ({
      picture: finishJob(module.importPicture(engine, imageData, "zero")),
    }));
  }

  /** Releases its wasm memory now. The garbage collector does so too, but never during one long loop. */
  free(): void {
    this.#handle.free?.();
  }

  get columns(): number {
    return this.#handle.getEngine().columns;
  }

  get rows(): number {
    return this.#handle.getEngine().rows;
  }

  /** Values per sample: 0 until a picture or a table is loaded. */
  get dimensions(): number {
    return this.#handle.getEngine().dimensionCount;
  }

  /** Steps taken. */
  get iteration(): number {
    return this.#handle.getEngine().iteration;
  }

  /** Steps in the run: `Infinity` for `classic`. */
  get iterations(): number {
    return this.#handle.getEngine().iterations;
  }

  get finished(): boolean {
    return this.#handle.getEngine().isFinished;
  }

  get seed(): number {
    return this.#handle.getEngine().seed;
  }

  #call<T>(action: (engine: Engine) => T): T {
    try {
      return action(this.#handle.getEngine());
    } catch (error) {
      throw convertTrap(error);
    }
  }

  #modify<T>(action: (engine: Engine) => T): T {
    const result = this.#call(action);
    this.#handle.notifyChange?.();
    return result;
  }

  #load(
    input: "picture" | "table",
    load: (engine: FullEngine, module: NonNullable<typeof fullEngine.value>) => ProgramData,
  ): void {
    const data = this.#call((engine) => {
      // Only a full engine passes this check.
      engine.checkInput(input);
      return load(engine as FullEngine, fullEngine.value!);
    });
    this.#handle.notifyChange?.(data);
  }
}
