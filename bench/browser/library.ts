/** Imports the build under test from the server, so that it is not bundled with the benchmark, and loads its wasm. */
export async function loadLibrary() {
  const library: typeof import("../../www/som-grid.ts") = await import(`${location.origin}/som-grid.js`);
  await library.init();
  return library;
}
