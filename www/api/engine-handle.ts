import type { Engine, SettingEntry } from "../generated/core_engine.js";

export type Pixels = Pick<ImageData, "data" | "width" | "height">;

/** Data that a program has loaded. Rows from an array have neither field. */
export interface ProgramData {
  table?: { text: string; options: SettingEntry[] };
  picture?: Pixels;
}

/** What a `SomGrid` operates on: an engine of its own, or that of a figure. */
export interface EngineHandle {
  getEngine(): Engine;
  /** Called after the weights have changed. */
  notifyChange?(data?: ProgramData): void;
  free?(): void;
}

export function createOwningHandle(ownedEngine: Engine): EngineHandle {
  let engine: Engine | undefined = ownedEngine;
  return {
    getEngine() {
      if (!engine) throw new Error("this SomGrid has been freed");
      return engine;
    },
    free() {
      engine?.free();
      engine = undefined;
    },
  };
}

/** The key under which a figure passes its handle to the `SomGrid` constructor. */
export const HANDLE = Symbol();
