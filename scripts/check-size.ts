// Prints what a post downloads, and fails past limits that only an accident would reach.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const DOWNLOADS = [
  { name: "a default figure", maxKilobytes: 96, files: ["som-grid.js", "som-grid.wasm"] },
  {
    name: "a figure with panels",
    // The standalone file's limit guards the same code.
    maxKilobytes: Infinity,
    files: ["som-grid.js", "som-grid-panels.js", "som-grid-full.js", "som-grid-full.wasm"],
  },
  { name: "the standalone file", maxKilobytes: 256, files: ["som-grid.standalone.js"] },
];

for (const { name, maxKilobytes, files } of DOWNLOADS) {
  const kilobytes =
    files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`), { level: 9 }).length, 0) / 1000;
  console.log(`${name} (${files.join(" + ")}): ${kilobytes.toFixed(1)} KB gzipped`);
  if (kilobytes > maxKilobytes) {
    console.error(`${name} exceeds the limit of ${maxKilobytes} KB`);
    process.exitCode = 1;
  }
}
