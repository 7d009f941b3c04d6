// The tables of training throughput. Ratios against the Python peers and ml-som use the first runner.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { formatNumber, formatRatio, formatStepsPerSecond, printTable } from "./markdown.ts";
import type { PeerResults } from "./python.ts";
import { measureInEach, type Runner } from "./runner.ts";
import { CLASSIC_STEP_COUNT, type Selection } from "./selection.ts";

/** The article's code belongs to its author, so it is not in this repository. */
async function loadArticleSource(): Promise<string | undefined> {
  const directory = process.env.SOM_GRID_ARTICLE;
  return directory && String((await import(pathToFileURL(resolve(directory, "article.mjs")).href)).source);
}

export async function printClassicThroughput(runners: Runner[], { classic }: Selection) {
  const rows = [];
  for (const { measure } of classic) {
    const source = await loadArticleSource();
    for (const runner of runners) {
      const somGridMs = await measure(runner);
      const plainMs = await runner.runWorkload("timePlainClassic", CLASSIC_STEP_COUNT);
      const articleMs = source && (await runner.runWorkload("timeArticleClassic", CLASSIC_STEP_COUNT, source));
      rows.push([
        runner.browserTitle,
        formatStepsPerSecond(CLASSIC_STEP_COUNT, somGridMs),
        formatStepsPerSecond(CLASSIC_STEP_COUNT, plainMs),
        articleMs ? formatStepsPerSecond(CLASSIC_STEP_COUNT, articleMs) : "not run: set SOM_GRID_ARTICLE",
        formatRatio(plainMs, somGridMs),
        articleMs ? formatRatio(articleMs, somGridMs) : "",
      ]);
    }
  }
  const header = [
    "Browser",
    "som-grid",
    "Plain JavaScript",
    "The article's code",
    "Speedup over plain",
    "Speedup over the article",
  ];
  printTable("Classic: steps per second", header, rows);
}

export async function printKohonenThroughput(runners: Runner[], { kohonen }: Selection, peers: PeerResults) {
  const rows = [];
  for (const { trainingCase, labels, measure } of kohonen) {
    const somGridMs = await measureInEach(runners, measure);
    const { numbasom: numbasomMs, MiniSom: miniSomMs } = peers.durationsMs[trainingCase.name];
    const mlSomMs = await runners[0].runWorkload("timeMlSom", trainingCase);
    rows.push([
      ...labels,
      ...[...somGridMs, numbasomMs, miniSomMs, mlSomMs].map((durationMs) =>
        formatStepsPerSecond(trainingCase.steps, durationMs),
      ),
      formatRatio(numbasomMs, somGridMs[0]),
      formatRatio(mlSomMs, somGridMs[0]),
    ]);
  }
  const browserColumns = runners.map(({ browserTitle }) => `som-grid, ${browserTitle}`);
  const header = [
    "Case",
    ...browserColumns,
    "numbasom",
    "MiniSom",
    "ml-som",
    "Speedup over numbasom",
    "Speedup over ml-som",
  ];
  printTable("Kohonen's rule: steps per second", header, rows);
}

export async function printVariantDurations(runners: Runner[], { variants }: Selection) {
  const rows = [];
  for (const { labels, measure } of variants) {
    rows.push([...labels, ...(await measureInEach(runners, measure)).map(formatNumber)]);
  }
  const header = ["Case", "Variant", ...runners.map(({ browserTitle }) => browserTitle)];
  printTable("Other lattices and data: milliseconds per run", header, rows);
}
