// Jobs that copy data into the full engine. Each changes the engine only in its last slice.
import { checkArray, type NumberArray, toNumber, toNumberArray } from "../api/arguments.ts";
import type { Pixels } from "../api/engine-handle.ts";
import type { TableSummary } from "../api/table-summary.ts";
import {
  type Engine,
  PictureBuilder,
  type SettingEntry,
  type StartPosition,
  type TableInfo,
} from "../generated/full_engine.js";
import type { Job } from "./job.ts";

/** UTF-16 code units per copy into wasm memory. */
const TEXT_CHUNK_LENGTH = 1 << 20;

/** Frees `builder` if `job` fails or is aborted. Otherwise the engine consumes it. */
function* freeOnFailure(builder: { free(): void }, job: () => Job<void>): Job<void> {
  let isComplete = false;
  try {
    yield* job();
    isComplete = true;
  } finally {
    if (!isComplete) builder.free();
  }
}

export function* importRows(engine: Engine, values: NumberArray, columnCount: number): Job<void> {
  checkArray(values, "values");
  if (!Number.isInteger(columnCount) || columnCount < 1) {
    throw new Error(`dimensions cannot be ${columnCount}: it takes a whole number from 1`);
  }
  const builder = engine.createDatasetBuilder(values.length, columnCount);
  yield* freeOnFailure(builder, function* () {
    const cells = new Float64Array(values.length / columnCount);
    for (let column = 0; column < columnCount; column++) {
      for (let row = 0; row < cells.length; row++) {
        const value = values[row * columnCount + column];
        if (typeof value !== "number" && value !== null && value !== undefined) {
          throw new Error(
            `row ${row}, column ${column} is a ${typeof value}; give a number, or NaN for a missing cell`,
          );
        }
        cells[row] = toNumber(value);
      }
      builder.addColumn(cells);
      yield column / columnCount;
    }
  });
  engine.loadRows(builder);
}

/** Without `text`, selects other columns of the current table. An error carries a `preview` and `suggestions`. */
export function* importTable(
  engine: Engine,
  text: string | undefined,
  options: SettingEntry[],
  position: StartPosition,
): Job<void> {
  const tableImport = engine.createTableImport(options, text === undefined);
  yield* freeOnFailure(tableImport, function* () {
    try {
      for (let start = 0, end; text && start < text.length; start = end) {
        end = start + TEXT_CHUNK_LENGTH;
        // Do not split a surrogate pair.
        if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
        tableImport.pushText(text.slice(start, end));
        yield 0;
      }
      for (let progress; (progress = tableImport.advance()) < 1;) yield progress;
    } catch (error) {
      throw Object.assign(error as Error, {
        preview: tableImport.getPreview(),
        suggestions: tableImport.getSuggestions(),
      });
    }
  });
  engine.loadTable(tableImport, position);
}

/** Returns the pixels, with `data` as bytes. */
export function* importPicture(engine: Engine, imageData: Pixels, position: StartPosition): Job<Pixels> {
  const { data: values, width, height } = imageData ?? {};
  const data = values?.BYTES_PER_ELEMENT === 1 ? values : new Uint8ClampedArray(toNumberArray(values, "data"));
  if (![width, height].every((side) => Number.isInteger(side) && side >= 0)) {
    throw new Error("the picture's `width` and `height` must be whole numbers");
  }
  const builder = new PictureBuilder(width, height, data.length);
  yield* freeOnFailure(builder, function* () {
    for (let start = 0, length = builder.bandByteLength; start < data.length; start += length) {
      builder.addBand(data.subarray(start, start + length));
      yield start / data.length;
    }
  });
  engine.loadPicture(builder, position);
  return { data, width, height };
}

export function summarizeTable({ rowCount, columns, featureColumns, labelColumn, warnings }: TableInfo): TableSummary {
  return {
    rows: rowCount,
    used: featureColumns.map((index) => columns[index].name),
    missing: featureColumns.reduce((sum, index) => sum + columns[index].missingCount, 0),
    unused: columns.flatMap(({ name, exclusionReason }) =>
      exclusionReason ? [{ name, reason: exclusionReason }] : [],
    ),
    label: columns[labelColumn ?? -1]?.name,
    notes: warnings.map((warning) => warning.message),
  };
}
