// The modules that load on first use, once for all figures.
// The full engine and the panels are bundled separately, so they must not import this file.
import type { Engine } from "../generated/core_engine.js";
import { awaitWithTimeout } from "./wasm.ts";

export class LazyModule<T> {
  value?: T;
  #promise?: Promise<T>;
  readonly #import: () => Promise<T>;

  constructor(importModule: () => Promise<T>) {
    this.#import = importModule;
  }

  /** After a failure, the next call tries again. */
  load(): Promise<T> {
    return (this.#promise ??= this.#import().then(
      (value) => (this.value = value),
      (error: unknown) => {
        this.#promise = undefined;
        throw error;
      },
    ));
  }
}

/** What both engines provide. */
export interface EngineModule {
  Engine: new (...parameters: ConstructorParameters<typeof Engine>) => Engine;
  instantiate(): Promise<void>;
}

async function instantiateEngine<T extends EngineModule>(download: Promise<T>): Promise<T> {
  const module = await download;
  await module.instantiate();
  return module;
}

export const fullEngine = new LazyModule(() =>
  instantiateEngine(awaitWithTimeout("som-grid-full.js", import("../som-grid-full.ts"))),
);

/** A build that inlines its wasm holds only the full engine. */
export const coreEngine: LazyModule<EngineModule> = INLINED
  ? fullEngine
  : new LazyModule<EngineModule>(() => instantiateEngine(import("./core-engine.ts")));

export const panels = new LazyModule(() => awaitWithTimeout("som-grid-panels.js", import("../som-grid-panels.ts")));
