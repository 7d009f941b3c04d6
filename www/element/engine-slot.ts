import type { EngineModule } from "../api/modules.ts";
import type { Engine, SettingEntry } from "../generated/core_engine.js";

/** A run that is further than this keeps its engine when it is removed, because a replay would be noticed. */
const MAX_REPLAYED_STEPS = 1e6;

/** With the settings and the data, this determines a run. */
interface Snapshot {
  /** Absent after a reset. */
  seed?: number;
  target: number;
  isRunning: boolean;
}

type SlotState =
  | { kind: "empty" }
  | { kind: "live"; module: EngineModule; entries: SettingEntry[]; engine: Engine }
  | { kind: "released"; module: EngineModule; entries: SettingEntry[]; snapshot: Snapshot };

function takeSnapshot(engine: Engine): Snapshot {
  return { seed: engine.seed, target: engine.target, isRunning: engine.getState().isRunning };
}

function restoreSnapshot(module: EngineModule, entries: SettingEntry[], { seed, target, isRunning }: Snapshot): Engine {
  const engine = new module.Engine(entries, true, seed);
  if (isRunning) engine.start();
  engine.requestSeek(target);
  return engine;
}

/** Owns a figure's engine: creates it, moves it to the full module, frees it and restores it. */
export class EngineSlot {
  #state: SlotState = { kind: "empty" };

  get engine(): Engine | undefined {
    return this.#state.kind === "live" ? this.#state.engine : undefined;
  }

  get module(): EngineModule | undefined {
    return this.#state.kind === "empty" ? undefined : this.#state.module;
  }

  /** The run of a freed engine. Changes to it apply when the engine is restored. */
  get snapshot(): Snapshot | undefined {
    return this.#state.kind === "released" ? this.#state.snapshot : undefined;
  }

  /** Throws if the engine rejects `entries`, and then keeps its run. */
  configure(module: EngineModule, entries: SettingEntry[]): void {
    this.restore();
    const state = this.#state;
    if (state.kind !== "live") {
      this.#state = { kind: "live", module, entries, engine: new module.Engine(entries, true) };
    } else if (state.module === module) {
      state.engine.configure(entries);
      state.entries = entries;
    } else {
      const engine = restoreSnapshot(module, state.entries, takeSnapshot(state.engine));
      if (state.engine.getState().isExternallyModified) engine.setWeights(state.engine.getWeights());
      state.engine.free();
      this.#state = { ...state, module, engine };
      this.configure(module, entries);
    }
  }

  /** Frees the engine if a replay can restore it, because the garbage collector reclaims wasm memory late. */
  release(): void {
    const state = this.#state;
    if (state.kind !== "live") return;
    const { isExternallyModified, targetStep } = state.engine.getState();
    if (isExternallyModified || targetStep > MAX_REPLAYED_STEPS) return;
    this.#state = {
      kind: "released",
      module: state.module,
      entries: state.entries,
      snapshot: takeSnapshot(state.engine),
    };
    state.engine.free();
  }

  /** The restored engine has yet to seek to its step. */
  restore(): void {
    const state = this.#state;
    if (state.kind !== "released") return;
    const { module, entries, snapshot } = state;
    this.#state = { kind: "live", module, entries, engine: restoreSnapshot(module, entries, snapshot) };
  }
}
