// The full engine: loaded by `init()`, and by any figure that has more than one plain view and its keys.
import { compileWasm } from "./api/wasm.ts";
import { initSync } from "./generated/full_engine.js";
import source from "./generated/full_engine_bg.wasm";

export { importPicture, importRows, importTable, summarizeTable } from "./data/imports.ts";
export { checkPictureHeader, checkPictureSize, Engine } from "./generated/full_engine.js";

export async function instantiate(): Promise<void> {
  initSync({ module: await compileWasm(source) });
}
