// The training workloads that run in the browser. som-grid's use the public SomGrid of the built module.
import Som from "ml-som";
import type { Settings } from "../../www/som-grid.ts";
import type { MapErrors, Photo, TrainingCase } from "../python.ts";
import { loadLibrary } from "./library.ts";
import { trainPlainClassic } from "./plain-classic.ts";
import { measureMilliseconds } from "./timing.ts";

const { SomGrid } = await loadLibrary();

/** Returns a function that constructs a grid and trains it to completion. Every `missingInterval`th value is NaN. */
function createTrainer({ demo, side, steps, rows }: TrainingCase, settings: Settings, missingInterval = Infinity) {
  const values = Float64Array.from(rows.flat(), (value, index) => ((index + 1) % missingInterval ? value : NaN));
  return () => {
    const grid = new SomGrid({ demo, seed: 1, columns: side, rows: side, iterations: steps, ...settings });
    if (demo === "table") grid.loadRows(values, rows[0].length);
    grid.step(grid.iterations);
    return grid;
  };
}

const DEFAULT_SIZE: Settings = { columns: undefined, rows: undefined, iterations: undefined };

export const workloads = {
  timeKohonen: (trainingCase: TrainingCase, settings: Settings = {}, missingInterval?: number) =>
    measureMilliseconds(createTrainer(trainingCase, settings, missingInterval)),

  timeMlSom: ({ side, steps, rows }: TrainingCase) =>
    // ml-som's `iterations` counts epochs.
    measureMilliseconds(() =>
      new Som(side, side, { fields: rows[0].length, iterations: steps / rows.length, torus: false }).train(rows),
    ),

  timeClassic: (stepCount: number) => measureMilliseconds(() => new SomGrid({ seed: 1 }).step(stepCount)),

  timePlainClassic: (stepCount: number) => measureMilliseconds(() => trainPlainClassic(stepCount)),

  timeArticleClassic(stepCount: number, source: string) {
    const createGrid = new Function(source);
    return measureMilliseconds(() => createGrid().run(stepCount));
  },

  /** Returns one result per seed. With `useDefaultSize`, som-grid selects the map size and the step count. */
  computeMapErrors: (
    trainingCase: TrainingCase,
    seeds: number[],
    useDefaultSize: boolean,
  ): (MapErrors & { size: string })[] =>
    seeds.map((seed) => {
      const grid = createTrainer(trainingCase, { seed, ...(useDefaultSize ? DEFAULT_SIZE : {}) })();
      return { ...grid.quality(), size: `${grid.columns}×${grid.rows}` };
    }),

  /** Returns, per seed, the mean distance from a pixel to its BMU's colour, which is rounded to bytes as in Pillow. */
  computeColorErrors({ width, height, rgbaBase64 }: Photo, side: number, seeds: number[]): number[] {
    const data = new Uint8ClampedArray(Uint8Array.fromBase64(rgbaBase64).buffer);
    return seeds.map((seed) => {
      const grid = new SomGrid({ demo: "picture", seed, columns: side, rows: side });
      grid.loadPicture({ data, width, height });
      grid.step(grid.iterations);
      grid.setWeights(grid.weights().map(Math.round));
      return grid.quality().quantization;
    });
  },
};
