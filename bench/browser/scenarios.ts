// The operations whose latency is measured. Node imports this file too, for the names.
import type { Settings, SomGrid } from "../../www/som-grid.ts";
import {
  createFigure,
  createLoadedFigure,
  downloadFile,
  playToEnd,
  seekToEnd,
  uploadFile,
  waitForRender,
} from "./figure-actions.ts";
import { createPhoto, createTable } from "./inputs.ts";
import { loadLibrary } from "./library.ts";
import { MIN_BATCH_MS } from "./timing.ts";

/** One timed round. In a batched scenario, it returns its call count. */
type Operation = () => Promise<number | void>;
/** Untimed preparation. */
type Setup = () => Promise<Operation>;
type FileSetup = (file: File) => Promise<Operation>;
type SetupsByInput = Record<string, Setup>;

interface Scenario {
  name: string;
  roundCount?: number;
  isBatched?: boolean;
  inputs: SetupsByInput;
}

const MAX_SIZE = "columns=512&rows=512";

const createReplaySetup =
  (query: string): Setup =>
  async () => {
    const figure = await createFigure(`at=end&${query}`);
    let seed = 0;
    return () => {
      figure.setAttribute("seed", `${++seed}`);
      return waitForRender(figure);
    };
  };

function createRenderInputs(query: string): SetupsByInput {
  const createSetup =
    (query: string): Setup =>
    async () => {
      const figure = await createFigure(`at=200&controls=none&${query}`);
      return () => {
        figure.grid!.step();
        return waitForRender(figure);
      };
    };
  return { "default size": createSetup(query), "512×512": createSetup(`${query}&${MAX_SIZE}`) };
}

function createCallInputs(callMethod: (grid: SomGrid) => unknown): SetupsByInput {
  const createSetup =
    (settings: Settings): Setup =>
    async () => {
      const grid = new (await loadLibrary()).SomGrid(settings);
      return async () => {
        let callCount = 0;
        const deadline = performance.now() + MIN_BATCH_MS;
        while (performance.now() < deadline) {
          do callMethod(grid);
          while (++callCount % 100);
        }
        return callCount;
      };
    };
  return { classic: createSetup({}), "512×512": createSetup({ columns: 512, rows: 512 }) };
}

const createTableInputs = (setUp: FileSetup, ...shapes: Parameters<typeof createTable>[]): SetupsByInput =>
  Object.fromEntries(
    shapes.map(([rowCount, columnCount, missingFraction]) => [
      `${rowCount.toLocaleString("en")} × ${columnCount}${missingFraction ? `, ${100 * missingFraction}% missing` : ""}`,
      () => setUp(createTable(rowCount, columnCount, missingFraction)),
    ]),
  );

const createPhotoInputs = (setUp: FileSetup): SetupsByInput => ({
  "12 megapixels": async () => setUp(await createPhoto(4000, 3000)),
  "96 megapixels": async () => setUp(await createPhoto(12_000, 8000)),
});

const createUploadSetup =
  (demo: string): FileSetup =>
  async (file) => {
    const figure = await createFigure(`demo=${demo}`);
    return () => uploadFile(figure, file);
  };

const createTrainingSetup =
  (train: typeof seekToEnd): FileSetup =>
  async (file) => {
    const figure = await createLoadedFigure("table", file);
    return () => train(figure);
  };

const createExportSetup =
  (demo: string, buttonText: string): FileSetup =>
  async (file) => {
    const figure = await createLoadedFigure(demo, file);
    await seekToEnd(figure);
    return () => downloadFile(figure, buttonText);
  };

function createImageExportInputs(buttonText: string): SetupsByInput {
  const createSetup =
    (query: string): Setup =>
    async () => {
      const figure = await createFigure(`controls=share&${query}`);
      return () => downloadFile(figure, buttonText);
    };
  return {
    lines: createSetup("demo=lines&at=end"),
    "512×512 hex": createSetup(`demo=colors&at=200&lattice=hex&${MAX_SIZE}`),
  };
}

export const SCENARIOS: Scenario[] = [
  { name: "`step(1)`", roundCount: 9, isBatched: true, inputs: createCallInputs((grid) => grid.step()) },
  { name: "`pixels()`", roundCount: 5, isBatched: true, inputs: createCallInputs((grid) => grid.pixels()) },
  {
    name: "Replay and render a run",
    roundCount: 21,
    inputs: {
      colors: createReplaySetup("demo=colors"),
      lines: createReplaySetup("demo=lines"),
      "lines, with error curves": createReplaySetup("demo=lines&controls=errors"),
      penguins: createReplaySetup("demo=table"),
    },
  },
  { name: "Render the grid", roundCount: 9, inputs: createRenderInputs("demo=colors") },
  { name: "Render hexagons", roundCount: 9, inputs: createRenderInputs("demo=colors&lattice=hex") },
  { name: "Render the net", roundCount: 9, inputs: createRenderInputs("demo=lines") },
  { name: "Render the U-matrix", roundCount: 9, inputs: createRenderInputs("demo=colors&view=umatrix") },
  { name: "Render three planes", roundCount: 9, inputs: createRenderInputs("demo=colors&view=planes") },
  {
    name: "Count and render hits and labels",
    roundCount: 5,
    inputs: createRenderInputs("demo=table&view=hits+labels"),
  },
  {
    name: "Load a table, until training starts",
    inputs: createTableInputs(createUploadSetup("table"), [10_000, 20], [100_000, 20], [1_000_000, 12], [2000, 999]),
  },
  {
    name: "Train on a table and map every row",
    inputs: createTableInputs(createTrainingSetup(seekToEnd), [10_000, 20], [10_000, 20, 0.1], [100_000, 20]),
  },
  {
    name: "Play a table at the default speed",
    inputs: createTableInputs(createTrainingSetup(playToEnd), [100_000, 20]),
  },
  { name: "Export rows", inputs: createTableInputs(createExportSetup("table", "Rows"), [10_000, 20], [100_000, 20]) },
  { name: "Export weights", inputs: createTableInputs(createExportSetup("table", "Weights"), [10_000, 20]) },
  { name: "Load a photo, until training starts", inputs: createPhotoInputs(createUploadSetup("picture")) },
  { name: "Quantize and save a photo", inputs: createPhotoInputs(createExportSetup("picture", "Save picture")) },
  { name: "Save PNG", inputs: createImageExportInputs("Save PNG") },
  { name: "Save SVG", inputs: createImageExportInputs("Save SVG") },
];
