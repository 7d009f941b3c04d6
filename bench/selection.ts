// Lists the benchmark's cases and filters them by label.
import type { Settings } from "../www/som-grid.ts";
import { SCENARIOS } from "./browser/scenarios.ts";
import { formatCase } from "./markdown.ts";
import { loadCases } from "./python.ts";
import type { LatencyResult, Runner } from "./runner.ts";

export interface Benchmark<Result = number> {
  /** The leading cells of its table row. */
  labels: string[];
  measure: (runner: Runner) => Promise<Result>;
}

export type Selection = ReturnType<typeof selectBenchmarks>;

export const CLASSIC_STEP_COUNT = 100_000;

const VARIANTS: [caseName: string, variantName: string, settings: Settings, missingInterval?: number][] = [
  ["colors", "default", {}],
  ["colors", "hex", { lattice: "hex" }],
  ["colors", "wrapped", { wrap: true }],
  ["colors", "hex, wrapped", { lattice: "hex", wrap: true }],
  ["lines", "default", {}],
  ["lines", "hex", { lattice: "hex" }],
  ["lines", "spiral", { shape: "spiral" }],
  ["digits", "default", {}],
  ["digits", "hex, wrapped", { lattice: "hex", wrap: true }],
  ["digits", "scaled by range", { scale: "range" }],
  ["digits", "one cell in 11 missing", {}, 11],
];

const PAGE_PATHS = { page: "/", "embed.html": "/embed.html", "standalone script": "/standalone.html" };

const CLASSIC_BENCHMARK: Benchmark = {
  labels: [`classic, ${CLASSIC_STEP_COUNT.toLocaleString("en")} steps`],
  measure: (runner) => runner.runWorkload("timeClassic", CLASSIC_STEP_COUNT),
};

const LATENCY_BENCHMARKS: Benchmark<LatencyResult>[] = [
  ...Object.entries(PAGE_PATHS).map(([pageName, path]) => ({
    labels: ["Load, until the first figure is rendered", pageName],
    measure: (runner: Runner) => runner.measurePageLoad(path),
  })),
  ...SCENARIOS.flatMap(({ name, inputs }, scenarioIndex) =>
    Object.keys(inputs).map((inputName) => ({
      labels: [name, inputName],
      measure: (runner: Runner) => runner.measureScenario(scenarioIndex, inputName),
    })),
  ),
];

/** Returns the benchmarks whose labels, joined with ", ", match `filter`. Throws if there is none. */
export function selectBenchmarks(filter: RegExp) {
  const { trainingCases, photoNames } = loadCases();
  const kohonen = trainingCases.map((trainingCase) => ({
    trainingCase,
    labels: [formatCase(trainingCase)],
    measure: (runner: Runner) => runner.runWorkload("timeKohonen", trainingCase),
  }));
  const variants = VARIANTS.map(([caseName, variantName, ...args]): Benchmark => {
    const trainingCase = trainingCases.find(({ name }) => name === caseName)!;
    return {
      labels: [caseName, variantName],
      measure: (runner) => runner.runWorkload("timeKohonen", trainingCase, ...args),
    };
  });
  const isSelected = ({ labels }: { labels: string[] }) => filter.test(labels.join(", "));
  const selection = {
    classic: [CLASSIC_BENCHMARK].filter(isSelected),
    kohonen: kohonen.filter(isSelected),
    variants: variants.filter(isSelected),
    latency: LATENCY_BENCHMARKS.filter(isSelected),
    photoNames: photoNames.filter((name) => filter.test(name)),
  };
  if (Object.values(selection).flat().length === 0) throw new Error(`no benchmark matches ${filter}`);
  return selection;
}
