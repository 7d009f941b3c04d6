// Usage: node bench/run.ts [FILTER], where FILTER is a case-insensitive regular expression on the cases' labels.
// Prints the tables of docs/performance.md or, if SOM_GRID_BASELINE is another build's dist directory, a comparison
// with that build. `make bench` builds dist/ and installs the Python packages first.
import { execFileSync } from "node:child_process";
import { arch, cpus, type } from "node:os";
import mlSomPackage from "ml-som/package.json" with { type: "json" };
import { printComparison } from "./comparison.ts";
import { printLatencies } from "./latency.ts";
import { printTable } from "./markdown.ts";
import { runPeers } from "./python.ts";
import { printColorErrors, printMapErrors } from "./quality.ts";
import { startRunner, type Runner } from "./runner.ts";
import { selectBenchmarks, type Selection } from "./selection.ts";
import { printClassicThroughput, printKohonenThroughput, printVariantDurations } from "./throughput.ts";

function printMachine(runners: Runner[], peerVersions: Record<string, string> = {}) {
  const versions = {
    Rust: execFileSync("rustc", ["--version"], { encoding: "utf8" }).split(" ")[1],
    ...Object.fromEntries(runners.map(({ browserTitle, browserVersion }) => [browserTitle, browserVersion])),
    ...peerVersions,
  };
  const software = Object.entries(versions).map((entry) => entry.join(" "));
  const hardware = `${cpus()[0].model}, ${cpus().length} cores, ${type()} ${arch()}`;
  printTable("Machine", ["Hardware", "Software"], [[hardware, software.join(", ")]]);
}

async function compareWithPeers(selection: Selection) {
  const peers = runPeers([...selection.kohonen.map(({ trainingCase }) => trainingCase.name), ...selection.photoNames]);
  await using chromium = await startRunner("chromium", "dist");
  await using firefox = await startRunner("firefox", "dist");
  const runners = [chromium, firefox];
  printMachine(runners, { "ml-som": mlSomPackage.version, ...peers.versions });
  await printClassicThroughput(runners, selection);
  await printKohonenThroughput(runners, selection, peers);
  await printVariantDurations(runners, selection);
  await printMapErrors(chromium, selection, peers);
  await printColorErrors(chromium, peers);
  await printLatencies(chromium, firefox, selection);
}

async function compareWithBaseline(selection: Selection, baselineDirectory: string) {
  await using baseline = await startRunner("chromium", baselineDirectory);
  await using current = await startRunner("chromium", "dist");
  printMachine([current]);
  await printComparison({ baseline, current }, selection);
}

const selection = selectBenchmarks(new RegExp(process.argv[2] ?? "", "i"));
const baselineDirectory = process.env.SOM_GRID_BASELINE;
await (baselineDirectory ? compareWithBaseline(selection, baselineDirectory) : compareWithPeers(selection));
