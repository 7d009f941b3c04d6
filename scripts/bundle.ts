// Bundles www/ with the wasm that Trunk has built. Trunk runs it as a hook, on its staging directory.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { bundleModules, bundlePages, bundleStandalone, WASM_NAMES } from "./bundles.ts";

const stagingDirectory = process.env.TRUNK_STAGING_DIR;
if (!stagingDirectory) throw new Error("TRUNK_STAGING_DIR is not set: run `make build` or `trunk build`");

for (const [binary, publishedName] of Object.entries(WASM_NAMES)) {
  copyFileSync(`${stagingDirectory}/${binary}_bg.wasm`, `${stagingDirectory}/${publishedName}`);
  for (const suffix of [".js", ".d.ts", "_bg.wasm"]) {
    copyFileSync(`${stagingDirectory}/${binary}${suffix}`, `www/generated/${binary}${suffix}`);
    rmSync(`${stagingDirectory}/${binary}${suffix}`);
  }
}
writeFileSync(
  "www/generated/catalog.ts",
  execFileSync("cargo", ["run", "--quiet", "--locked", "--example", "catalog"]),
);

await Promise.all([
  bundleModules(stagingDirectory, false),
  bundleStandalone(stagingDirectory),
  bundlePages(stagingDirectory),
]);
