import { VIEWS } from "../generated/catalog.ts";
import { getDevicePixelWidth, paintScene, setAspectRatio } from "../render/canvas.ts";
import type { FigureContext, Part } from "./context.ts";
import { createChangeDetector, createElement } from "./dom.ts";

/** One view, with nothing around it. */
export function createPlainView(figure: FigureContext): Part {
  const [view] = figure.spec.views;
  const canvas = createElement("canvas", {
    part: "canvas",
    role: "img",
    "aria-label": `Self-organizing map, as a ${view}`,
  });
  const hasChanged = createChangeDetector();
  return {
    slot: "views",
    node: canvas,
    render(state) {
      const { engine, spec } = figure;
      if (VIEWS[view].hasCells) setAspectRatio(canvas, state?.cellAspectRatio ?? spec.placeholderAspectRatio);
      if (!state || !engine) return;
      const [width, accent] = [getDevicePixelWidth(canvas), figure.getAccentColor()];
      const scene = hasChanged(engine, state.version, width, accent) && engine.renderView(view, 0, width, false);
      if (scene) paintScene(canvas, scene, width, accent);
    },
  };
}
