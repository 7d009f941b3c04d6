import { html, noChange } from "lit-html";
import type { Part, SlotName } from "../element/context.ts";
import { createChangeDetector, createElement } from "../element/dom.ts";
import type { ErrorReport } from "../generated/full_engine.js";
import { getDevicePixelWidth, paintScene } from "../render/canvas.ts";
import { formatPercent, formatSignificant, pluralize } from "../render/format.ts";
import type { PanelContext } from "./context.ts";
import { createPanel } from "./widgets.ts";

const TITLES = ["Quantization error", "Topographic error"];

function describeStatus({ status, flippedQuadCount, topographic }: ErrorReport, isFinished: boolean): string {
  const advise = (advice: string) => (isFinished ? ` Try ${advice}.` : "");
  const qualifier = isFinished ? "" : " for now";
  return {
    untrained: "Untrained: the weights are where they started.",
    folded: `The net is folded${qualifier}, with ${pluralize(flippedQuadCount, "cell")} facing the wrong way.${advise("a larger radius, more iterations or another seed")}`,
    discontinuous: `The map is torn${qualifier}: many samples’ two best nodes lie apart.${advise("a larger final radius")}`,
    ordered: `The map is ordered: ${formatPercent(1 - topographic)} of samples have their two best nodes side by side.`,
  }[status];
}

export function createErrorsPanel({ figure }: PanelContext, slot: SlotName): Part {
  const canvases = TITLES.map((title) =>
    createElement("canvas", { role: "img", "aria-label": `${title} over the run` }),
  );
  const hasChanged = createChangeDetector();
  const renderReport = (report?: ErrorReport) => {
    const values = report ? [formatSignificant(report.quantization), formatPercent(report.topographic)] : [];
    const charts = TITLES.map(
      (title, index) => html`<div><p part="caption">${title} <b>${values[index]}</b></p>${canvases[index]}</div>`,
    );
    const verdict = report && describeStatus(report, figure.engine!.isFinished);
    return html`<div part="errors">${charts}<p part="verdict" class=${report?.status ?? ""}>${verdict}</p></div>`;
  };
  const panel = createPanel(slot, (state) => {
    if (!state) return renderReport();
    const [width, accent] = [getDevicePixelWidth(canvases[0]), figure.getAccentColor()];
    const report =
      hasChanged(figure.engine, state.version, state.assignmentsVersion, width, accent) &&
      figure.engine?.getErrorReport();
    if (!report) return noChange;
    paintScene(canvases[0], report.quantizationChart, width, accent);
    paintScene(canvases[1], report.topographicChart, width, accent);
    return renderReport(report);
  });
  // The canvases must be in the page before they are measured.
  panel.render?.(undefined);
  return panel;
}
