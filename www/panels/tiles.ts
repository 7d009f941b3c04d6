import { type ViewName, VIEWS } from "../generated/catalog.ts";
import { truncateText } from "../render/format.ts";
import { getDimensionNames, type PanelContext } from "./context.ts";

/** One canvas of a figure. A view that is drawn per dimension has several. */
export interface Tile {
  view: ViewName;
  dimension: number;
  title: string;
}

/** The same on screen and in an export. */
export function listTiles(context: PanelContext): Tile[] {
  const { spec, engine } = context.figure;
  const table = context.loader.data?.table;
  const labelName = table?.columns[table.labelColumn ?? -1]?.name;
  return spec.views.flatMap((view) => {
    const { title, pictureTitle, legend, isPerDimension } = VIEWS[view];
    if (isPerDimension)
      return getDimensionNames(context).map((name, dimension) => ({ view, dimension, title: truncateText(name, 200) }));
    if (legend !== "labels")
      return [{ view, dimension: 0, title: (spec.fileInput === "picture" && pictureTitle) || title }];
    const isEmpty = labelName === undefined && !!engine?.dimensionCount;
    return isEmpty && spec.views.length > 1
      ? []
      : [{ view, dimension: 0, title: truncateText(labelName ?? title, 200) }];
  });
}
