// Lays out scenes with their captions and legends, for PNG and SVG alike.
import { createElement } from "../element/dom.ts";
import type { Scene } from "../generated/core_engine.js";
import { formatColor } from "./canvas.ts";
import { getTextMarks } from "./dom-text.ts";
import { formatRampEnds } from "./format.ts";

/** Eight inches at 300 dots per inch. */
const EXPORT_WIDTH = 2400;
const TEXT_COLOR = "#222";
const OUTLINE_COLOR = "#bbb";
const BACKGROUND_COLOR = "#f2f2f2";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ExportText {
  content: string;
  x: number;
  /** The baseline. */
  y: number;
  fontSize: number;
  anchor: "start" | "middle" | "end";
  color: string;
}

/** Drawn in this order. */
export interface ExportLayout {
  width: number;
  height: number;
  /** One color is a solid fill; more are a horizontal gradient. */
  rectangles: (Box & { colors: string[]; outline?: string })[];
  scenes: (Box & { scene: Scene })[];
  texts: ExportText[];
}

export interface ExportView {
  title: string;
  /** Takes the longer side, in pixels. */
  render(side: number): Scene | undefined;
}

let measuringContext: CanvasRenderingContext2D | undefined;

function fitText(text: string, maxWidth: number, fontSize: number): string {
  measuringContext ??= createElement("canvas").getContext("2d")!;
  measuringContext.font = `${fontSize}px sans-serif`;
  const characters = Array.from(text.slice(0, 400));
  let fitted = characters.join("");
  while (measuringContext.measureText(fitted).width > maxWidth && characters.pop()) fitted = `${characters.join("")}…`;
  return fitted;
}

/** Adds the legend of `scene` below `box`, and returns its bottom. */
function addLegend(layout: ExportLayout, { legend }: Scene, box: Box, side: number, fontSize: number): number {
  const { x, width } = box;
  let y = box.y + box.height + fontSize / 2;
  const style = { fontSize, color: TEXT_COLOR };
  if (legend?.kind === "ramp") {
    layout.rectangles.push({ x, y, width, height: fontSize / 2, colors: legend.colors.map(formatColor) });
    y += 1.6 * fontSize;
    const [min, max] = formatRampEnds(legend);
    layout.texts.push(
      { content: min, x, y, anchor: "start", ...style },
      { content: max, x: x + width, y, anchor: "end", ...style },
    );
  }
  for (const { name, color } of legend?.kind === "labels" ? legend.labels : []) {
    layout.rectangles.push({ x, y: y + fontSize / 5, width: fontSize, height: fontSize, colors: [formatColor(color)] });
    y += 1.2 * fontSize;
    const content = fitText(name, side - 1.4 * fontSize, fontSize);
    layout.texts.push({ content, x: x + 1.4 * fontSize, y: y - fontSize / 6, anchor: "start", ...style });
  }
  return y + fontSize / 2;
}

function addScene(layout: ExportLayout, scene: Scene, box: Box): void {
  if (scene.hasBackground) layout.rectangles.push({ ...box, colors: [BACKGROUND_COLOR] });
  layout.scenes.push({ ...box, scene });
  for (const mark of getTextMarks(scene) ?? []) {
    const fontSize = mark.fontSize * box.width;
    const content = fitText(mark.content, mark.maxWidth * box.width, fontSize);
    const [x, y] = [box.x + mark.x * box.width, box.y + mark.y * box.height + fontSize / 3];
    layout.texts.push({ content, x, y, fontSize, anchor: "middle", color: mark.color });
  }
}

function addSwatches(layout: ExportLayout, colors: number[], margin: number): void {
  const gap = layout.width / 100;
  const [width, height] = [(layout.width - 2 * margin + gap) / colors.length - gap, Math.round(EXPORT_WIDTH / 24)];
  for (const [index, color] of colors.entries()) {
    const box = { x: margin + index * (width + gap), y: layout.height + gap, width, height };
    layout.rectangles.push({ ...box, colors: [formatColor(color)], outline: OUTLINE_COLOR });
  }
  layout.height += Math.ceil(height + gap + Math.max(margin, gap));
}

/** Without captions, the one view fills the layout. */
export function composeExportLayout(views: ExportView[], hasCaptions: boolean, swatchColors: number[]): ExportLayout {
  const columnCount = views.length < 4 ? views.length : Math.ceil(Math.sqrt(views.length));
  const fontSize = Math.round(EXPORT_WIDTH / 40 / Math.sqrt(columnCount));
  const gap = hasCaptions ? fontSize : 0;
  const side = Math.floor((EXPORT_WIDTH - gap) / columnCount - gap);
  const layout: ExportLayout = { width: EXPORT_WIDTH, height: 0, rectangles: [], scenes: [], texts: [] };
  let rowTop = 0;
  for (const [index, view] of views.entries()) {
    const scene = view.render(side);
    if (!scene) throw new Error("There is nothing to save yet.");
    if (index % columnCount === 0) rowTop = layout.height;
    const [width, height] = [scene.aspectRatio, 1].map(
      (length) => Math.round((side * length) / Math.max(scene.aspectRatio, 1)) || 1,
    );
    const box = { x: gap + (index % columnCount) * (side + gap), y: rowTop + 2 * gap, width, height };
    if (hasCaptions) {
      const content = fitText(view.title, side, fontSize);
      layout.texts.push({ content, x: box.x, y: box.y - fontSize / 2, fontSize, anchor: "start", color: TEXT_COLOR });
      layout.height = Math.max(layout.height, Math.ceil(addLegend(layout, scene, box, side, fontSize)));
    } else {
      Object.assign(layout, { width, height });
    }
    addScene(layout, scene, box);
  }
  if (swatchColors.length) addSwatches(layout, swatchColors, gap || layout.width / 100);
  return layout;
}
