import { html } from "lit-html";
import type { Attributes } from "../api/attributes.ts";
import type { Part } from "../element/context.ts";
import { createChangeDetector, createElement } from "../element/dom.ts";
import { CHOICES, type ViewName, VIEWS } from "../generated/catalog.ts";
import { paintScene } from "../render/canvas.ts";
import type { PanelContext } from "./context.ts";
import { createPanel, renderButton, renderChoice, renderFieldset, renderRow } from "./widgets.ts";

const THUMBNAIL_WIDTH = 96;
/** The shape that samples the `drawing` attribute. */
const DRAWN_SHAPE = "drawn";

export function createShapesPanel({ figure, selection }: PanelContext): Part {
  const thumbnails = new Map(
    CHOICES.shape.map((shape) => [
      shape,
      {
        canvas: createElement("canvas", { role: "img", "aria-label": shape, title: shape }),
        hasChanged: createChangeDetector(),
      },
    ]),
  );
  const undoStack: Attributes[] = [];
  const pushUndoState = () => undoStack.push({ shape: figure.attributes.shape, drawing: figure.attributes.drawing });

  function addPoint(x: number, y: number, startsStroke: boolean): void {
    figure.runAction((engine) => {
      const drawing = engine.extendDrawing(x, y, startsStroke);
      if (startsStroke) pushUndoState();
      figure.changeAttributes({ shape: DRAWN_SHAPE, drawing });
    });
  }

  // Drawing is a mode, because at all other times a swipe over the view must scroll the page.
  function toggleDrawing(): void {
    selection.onDraw = selection.onDraw ? undefined : addPoint;
    const drawableView = (Object.keys(VIEWS) as ViewName[]).find((view) => VIEWS[view].isDrawable);
    figure.changeAttributes({ view: [...new Set([drawableView, ...figure.spec.views])].join(" ") });
  }

  function clearDrawing(): void {
    pushUndoState();
    figure.changeAttributes({ shape: undefined, drawing: undefined });
  }

  function selectShape(shape: string): void {
    selection.onDraw = undefined;
    figure.changeAttributes({ shape });
  }

  return createPanel("side", () => {
    const [{ engine, attributes }, isDrawing] = [figure, !!selection.onDraw];
    for (const [shape, { canvas, hasChanged }] of engine ? thumbnails : []) {
      if (hasChanged(shape === DRAWN_SHAPE && attributes.drawing))
        paintScene(canvas, engine!.renderShapeThumbnail(shape), THUMBNAIL_WIDTH, "");
    }
    figure.root.classList.toggle("drawing", isDrawing);
    const drawingControls = [
      renderButton("Undo", () => figure.changeAttributes(undoStack.pop() ?? {}), !undoStack.length),
      renderButton("Clear", clearDrawing, !attributes.drawing),
      html`<span>Drag over the net.</span>`,
    ];
    return renderFieldset("shapes", "Shape", [
      renderChoice(
        "shape",
        CHOICES.shape,
        engine?.getChoices().shape,
        selectShape,
        (shape) => thumbnails.get(shape)?.canvas,
      ),
      renderRow(renderButton(isDrawing ? "Done" : "Draw your own", toggleDrawing), isDrawing ? drawingControls : []),
    ]);
  });
}
