import { createElement } from "../element/dom.ts";
import { drawScene } from "./canvas.ts";
import type { ExportLayout } from "./export-layout.ts";

export function encodePng(layout: ExportLayout, accent: string): Promise<Blob> {
  const canvas = createElement("canvas", { width: layout.width, height: layout.height });
  const context = canvas.getContext("2d")!;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, layout.width, layout.height);
  for (const { x, y, width, height, colors, outline } of layout.rectangles) {
    const gradient = context.createLinearGradient(x, 0, x + width, 0);
    for (const [index, color] of colors.entries()) gradient.addColorStop(index / (colors.length - 1 || 1), color);
    Object.assign(context, { fillStyle: colors.length > 1 ? gradient : colors[0], strokeStyle: outline, lineWidth: 3 });
    context.fillRect(x, y, width, height);
    if (outline) context.strokeRect(x, y, width, height);
  }
  for (const { scene, x, y, width, height } of layout.scenes) {
    context.setTransform(1, 0, 0, 1, x, y);
    drawScene(context, scene, width, height, accent);
  }
  context.resetTransform();
  for (const { content, x, y, fontSize, anchor, color } of layout.texts) {
    Object.assign(context, {
      fillStyle: color,
      font: `${fontSize}px sans-serif`,
      textAlign: anchor.replace("middle", "center"),
    });
    context.fillText(content, x, y);
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The image is too large for this browser to save.")),
    ),
  );
}
