// Draws a scene on a canvas, except its text marks.
import type { Layer, Scene } from "../generated/core_engine.js";

const MAX_CANVAS_SIDE = 4096;
/** In line units, on each side of a mark. */
export const HALO_WIDTH = 0.8;

/** 0xRRGGBBAA as `#rrggbb`, or as `#rrggbbaa` if it is translucent. */
export const formatColor = (color: number): string => `#${color.toString(16).padStart(8, "0").replace(/ff$/, "")}`;

/** Lines grow more slowly than the view, so that they are visible in a small one and fine in print. */
export const getLineUnit = (width: number): number => Math.max(width ** 0.75 / 80, 0.8);

function resizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

let scratchCanvas: HTMLCanvasElement | undefined;

/** The next call reuses the returned canvas. */
export function copyToCanvas(image: ImageData): HTMLCanvasElement {
  scratchCanvas ??= document.createElement("canvas");
  resizeCanvas(scratchCanvas, image.width, image.height);
  scratchCanvas.getContext("2d")!.putImageData(image, 0, 0);
  return scratchCanvas;
}

function drawMarks(
  context: CanvasRenderingContext2D,
  layer: Layer,
  width: number,
  height: number,
  color: string,
  outset: number,
): void {
  const { marks } = layer;
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = layer.lineWidth * getLineUnit(width) + 2 * outset;
  context.lineCap = layer.halo ? "round" : "butt";
  // One path per mark, because a single self-intersecting path is many times slower to draw.
  if (marks.kind === "lines") {
    for (let index = 0, { lines } = marks; index < lines.length; index += 4) {
      context.beginPath();
      context.moveTo(lines[index] * width, lines[index + 1] * height);
      context.lineTo(lines[index + 2] * width, lines[index + 3] * height);
      context.stroke();
    }
  } else if (marks.kind === "circles") {
    for (let index = 0, { circles, colors } = marks; 3 * index < circles.length; index++) {
      if (colors.length && !outset) context.fillStyle = formatColor(colors[index]);
      context.beginPath();
      context.arc(
        circles[3 * index] * width,
        circles[3 * index + 1] * height,
        circles[3 * index + 2] * width + outset,
        0,
        7,
      );
      context.fill();
    }
  } else if (marks.kind === "polygons") {
    for (const { vertices, color: fill } of marks.polygons) {
      context.fillStyle = formatColor(fill);
      context.beginPath();
      for (let index = 0; index < vertices.length; index += 2)
        context.lineTo(vertices[index] * width, vertices[index + 1] * height);
      context.fill();
    }
  } else if (marks.kind === "image") {
    context.imageSmoothingEnabled = marks.image.width > width;
    context.drawImage(copyToCanvas(marks.image), 0, 0, width, height);
  }
}

export function drawScene(
  context: CanvasRenderingContext2D,
  scene: Scene,
  width: number,
  height: number,
  accent: string,
): void {
  for (const layer of scene.layers) {
    if (layer.halo) drawMarks(context, layer, width, height, formatColor(layer.halo), HALO_WIDTH * getLineUnit(width));
    drawMarks(context, layer, width, height, layer.color ? formatColor(layer.color) : accent, 0);
  }
}

/** A canvas's width in device pixels, after any CSS transform. */
export const getDevicePixelWidth = (canvas: HTMLCanvasElement): number =>
  Math.min(Math.round((canvas.getBoundingClientRect().width || 300) * devicePixelRatio), MAX_CANVAS_SIDE) || 1;

export const setAspectRatio = (element: HTMLElement, ratio: number): void =>
  element.style.setProperty("--aspect", `${ratio}`);

/** Resizes `canvas` to the scene, and replaces its content. */
export function paintScene(canvas: HTMLCanvasElement, scene: Scene, width: number, accent: string): void {
  const height = Math.min(Math.ceil(width / scene.aspectRatio - 0.01), MAX_CANVAS_SIDE);
  setAspectRatio(canvas, scene.aspectRatio);
  resizeCanvas(canvas, width, height);
  canvas.classList.toggle("no-background", !scene.hasBackground);
  const context = canvas.getContext("2d")!;
  context.clearRect(0, 0, width, height);
  drawScene(context, scene, width, height, accent);
}
