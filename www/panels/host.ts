import { Exporter } from "../data/exporter.ts";
import { Loader } from "../data/loader.ts";
import type { FullFigureContext, Part } from "../element/context.ts";
import { type PanelName, VIEWS } from "../generated/catalog.ts";
import { createColumnsPanel } from "./columns.ts";
import type { PanelContext } from "./context.ts";
import { createErrorsPanel } from "./errors.ts";
import { createInspector } from "./inspector.ts";
import { createLatticePanel } from "./lattice.ts";
import { createLoadErrorActions, getQuestion } from "./load-errors.ts";
import { createPalettePanel } from "./palette.ts";
import { createParametersPanel } from "./parameters.ts";
import { Selection } from "./selection.ts";
import { createShapesPanel } from "./shapes.ts";
import { createSharePanel } from "./share.ts";
import { createSourcePanel } from "./source.ts";
import { createStepPanel } from "./step.ts";
import css from "./style.css";
import { createTimeline } from "./timeline.ts";
import { createViewChooser } from "./view-chooser.ts";
import { createLinkedViews } from "./views.ts";

const SIDE_PANELS: PanelName[] = ["shapes", "parameters", "lattice", "views", "share", "data"];

/** What a rich figure adds to a plain one. It outlives the parts, which a change of `controls` replaces. */
export class PanelHost {
  readonly css: string = css;
  readonly loader: Loader;
  readonly exporter: Exporter;
  readonly #figure: FullFigureContext;

  constructor(figure: FullFigureContext) {
    this.#figure = figure;
    this.loader = new Loader(figure);
    this.exporter = new Exporter(figure, this.loader);
  }

  /** Follows attributes that the engine has accepted. */
  sync(): void {
    const { engine, spec } = this.#figure;
    const needsCurves = spec.panels.includes("errors");
    engine?.enableAnalyses(
      needsCurves || !!spec.fileInput || spec.views.some((view) => VIEWS[view].needsAssignments),
      needsCurves,
    );
    this.loader.sync();
  }

  /** Whether a panel shows `error`, so that the figure need not. */
  showsError(error: Error): boolean {
    return getQuestion(this.#figure, this.loader)?.error === error;
  }

  createParts(): Part[] {
    const [figure, { loader, exporter }] = [this.#figure, this];
    const { panels, fileInput, supportsSetting } = figure.spec;
    const context: PanelContext = { figure, loader, exporter, selection: new Selection(figure) };
    const hasPanel = (panel: PanelName) => panels.includes(panel);
    // Reports on the run go beside the map, unless settings are there.
    const reportSlot = SIDE_PANELS.some(hasPanel) ? "below" : "side";
    return [
      createLinkedViews(context),
      hasPanel("timeline") && createTimeline(context),
      createInspector(context),
      hasPanel("step") && createStepPanel(context, reportSlot),
      hasPanel("errors") && createErrorsPanel(context, reportSlot),
      fileInput && createLoadErrorActions(context),
      hasPanel("data") &&
        fileInput && [
          createSourcePanel(context),
          fileInput === "table" ? createColumnsPanel(context) : createPalettePanel(context),
        ],
      hasPanel("shapes") && supportsSetting("shape") && createShapesPanel(context),
      hasPanel("parameters") && createParametersPanel(context),
      hasPanel("lattice") && supportsSetting("lattice") && createLatticePanel(context),
      hasPanel("views") && createViewChooser(context),
      hasPanel("share") && createSharePanel(context),
    ].flatMap((part) => part || []);
  }
}
