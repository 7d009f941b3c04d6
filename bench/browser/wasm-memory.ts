declare global {
  var wasmMemories: WebAssembly.Memory[];
}

/** Preload script: records the memory of every wasm instance in `wasmMemories`. It is serialized, so it imports nothing. */
export function trackWasmMemories() {
  globalThis.wasmMemories = [];
  if (!globalThis.WebAssembly) return;
  const recordMemory = ({ exports }: WebAssembly.Instance) => wasmMemories.push(exports.memory as WebAssembly.Memory);
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(target, args) {
      const instance = Reflect.construct(target, args);
      recordMemory(instance);
      return instance;
    },
  });
  for (const name of ["instantiate", "instantiateStreaming"] as const) {
    const instantiate = WebAssembly[name];
    Reflect.set(WebAssembly, name, async (...args: unknown[]) => {
      // The result is an instance if the argument is a module, and { module, instance } otherwise.
      const result = await Reflect.apply(instantiate, WebAssembly, args);
      recordMemory(result.instance ?? result);
      return result;
    });
  }
}
