// Writes the npm package into package/. Its wasm is inlined, so that Node and every bundler load it with no set-up.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { bundleModules } from "./bundles.ts";

/** The declarations that the entry point refers to. */
const PUBLIC_MODULES = ["som-grid", "api/som-grid", "api/table-summary", "element/element", "generated/catalog"];

rmSync("package", { recursive: true, force: true });
await bundleModules("package", true);
cpSync("dist/som-grid.standalone.js", "package/som-grid.standalone.js");

execFileSync("npx", ["tsc", "--project", "www", "--noEmit", "false", "--outDir", "target/types"], { stdio: "inherit" });
for (const name of PUBLIC_MODULES) cpSync(`target/types/${name}.d.ts`, `package/types/${name}.d.ts`);
