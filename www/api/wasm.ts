// Downloads and compiles wasm, with a message for each way that this can fail.

/** How long a download may go without a response. */
export const LOAD_TIMEOUT_MS = 20_000;

/** The URL of this script. A classic script can only read it during its first run. */
export const SCRIPT_URL: string =
  (globalThis.document?.currentScript as HTMLScriptElement | null)?.src || import.meta.url;

/** Waits for a file that belongs beside the script. */
export function awaitWithTimeout<T>(fileName: string, download: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const fail = ({ message }: Error) =>
      reject(
        new Error(`Could not load ${fileName} (${message}). Put it beside som-grid.js, or use som-grid.standalone.js.`),
      );
    const timer = setTimeout(fail, LOAD_TIMEOUT_MS, new Error("no answer"));
    void download.then(resolve, fail).then(() => clearTimeout(timer));
  });
}

async function downloadWasm(fileName: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(fileName, SCRIPT_URL));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const bytes = await response.arrayBuffer();
  // Single-page hosts answer every URL with their page.
  if (new Uint8Array(bytes)[0] !== 0) throw new Error("not WebAssembly");
  return bytes;
}

function decompressWasm(base64: string): Promise<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Compiles from bytes instead of a stream, so that the host's MIME type does not matter.
 * @param source The file's name or, where the build inlines it, its gzipped bytes in base64.
 */
export async function compileWasm(source: string): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is turned off. Turn it on, or use another browser.");
  const bytes = await (INLINED ? decompressWasm(source) : awaitWithTimeout(source, downloadWasm(source)));
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error(
      WebAssembly.validate(bytes)
        ? "This page blocks WebAssembly. Add 'wasm-unsafe-eval' to script-src in its Content-Security-Policy."
        : "This browser lacks WebAssembly SIMD, or the wasm file is damaged. Update the browser, or upload the file again.",
    );
  });
}

/** The engine checks its large allocations. Any other failed allocation traps, with no message. */
export function convertTrap(error: unknown): Error {
  return globalThis.WebAssembly && error instanceof WebAssembly.RuntimeError
    ? new Error("out of memory: free other grids, or use a smaller map or less data", { cause: error })
    : (error as Error);
}
