// The ways in which www/ is bundled.
import { build, type BuildOptions, transform } from "esbuild";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

/** The published file name of each Cargo binary. */
export const WASM_NAMES: Record<string, string> = { core_engine: "som-grid.wasm", full_engine: "som-grid-full.wasm" };

/** The oldest browsers with wasm SIMD, container queries and constructed style sheets. */
const target = ["chrome111", "firefox113", "safari16.4"];

/** The modules that the main one imports on demand. */
const LAZY_MODULES = ["som-grid-full", "som-grid-panels"];

function createOptions(isInlined: boolean): BuildOptions {
  return {
    bundle: true,
    minify: true,
    target,
    logLevel: "warning",
    loader: { ".csv": "text", ".webp": "binary" },
    define: { INLINED: `${isInlined}` },
    plugins: [
      {
        name: "wasm and css as strings",
        setup(plugin) {
          plugin.onLoad({ filter: /_bg\.wasm$/ }, ({ path }) => ({
            loader: "text",
            contents: isInlined
              ? gzipSync(readFileSync(path), { level: 9 }).toBase64()
              : WASM_NAMES[basename(path, "_bg.wasm")],
          }));
          plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
            loader: "text",
            contents: (await transform(readFileSync(path), { loader: "css", minify: true, target })).code.trim(),
          }));
        },
      },
    ],
  };
}

/** Modules with no shared chunks, so that a plain figure makes one request for script and one for wasm. */
export async function bundleModules(outputDirectory: string, isInlined: boolean): Promise<void> {
  const options = createOptions(isInlined);
  options.plugins?.push({
    name: "lazy modules",
    setup(plugin) {
      plugin.onResolve({ filter: new RegExp(`/(${LAZY_MODULES.join("|")})\\.ts$`) }, ({ path, kind }) =>
        kind === "dynamic-import" ? { path: `./${basename(path, ".ts")}.js`, external: true } : undefined,
      );
    },
  });
  const entryPoints = ["som-grid", ...LAZY_MODULES].map((name) => `www/${name}.ts`);
  await build({ ...options, entryPoints, format: "esm", outdir: outputDirectory });
}

export async function bundleStandalone(outputDirectory: string): Promise<void> {
  const options = createOptions(true);
  await build({
    ...options,
    entryPoints: { "som-grid.standalone": "www/som-grid.ts" },
    // A classic script has no import.meta. The empty URL resolves to the page's.
    define: { ...options.define, "import.meta.url": '""' },
    format: "iife",
    outdir: outputDirectory,
  });
}

export async function bundlePages(outputDirectory: string): Promise<void> {
  const entryPoints = ["www/page/page.ts", "www/page/page.css", "www/page/embed.ts"];
  await build({ entryPoints, bundle: true, minify: true, target, format: "iife", outdir: outputDirectory });
}
