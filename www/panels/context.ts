import type { Exporter } from "../data/exporter.ts";
import type { Loader } from "../data/loader.ts";
import type { FullFigureContext } from "../element/context.ts";
import type { Selection } from "./selection.ts";

/** What a panel may use. */
export interface PanelContext {
  figure: FullFigureContext;
  loader: Loader;
  exporter: Exporter;
  selection: Selection;
}

export function getDimensionNames({ figure, loader }: PanelContext): string[] {
  const { dimensionNames } = figure.spec.demo;
  if (dimensionNames.length) return dimensionNames;
  const table = loader.data?.table;
  if (table) return table.featureColumns.map((index) => table.columns[index].name);
  return Array.from({ length: figure.engine?.dimensionCount ?? 0 }, (_, index) => `column ${index + 1}`);
}

/** Whether the weights are RGB channels. */
export const trainsOnColors = ({ figure }: PanelContext): boolean =>
  figure.spec.demo.input !== "distribution" && figure.spec.demo.input !== "table";
