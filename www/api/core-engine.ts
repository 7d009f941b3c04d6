// The core engine, which is enough for a plain figure.
import { initSync } from "../generated/core_engine.js";
import source from "../generated/core_engine_bg.wasm";
import { compileWasm } from "./wasm.ts";

export { Engine } from "../generated/core_engine.js";

export async function instantiate(): Promise<void> {
  initSync({ module: await compileWasm(source) });
}
