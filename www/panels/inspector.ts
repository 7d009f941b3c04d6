import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Part } from "../element/context.ts";
import { createChangeDetector } from "../element/dom.ts";
import type { NodeDetails } from "../generated/full_engine.js";
import { formatColor } from "../render/canvas.ts";
import { formatCount, formatMeasurement, formatNode, pluralize, truncateText } from "../render/format.ts";
import { getDimensionNames, type PanelContext, trainsOnColors } from "./context.ts";
import { createPanel, renderButton, renderSwatch, renderTable } from "./widgets.ts";

/** Cells of a node's rows that are listed at a time. */
const CELLS_PER_PAGE = 600;

/** A table's weights come with their z-scores, the largest first. */
function renderFacts(
  context: PanelContext,
  { coordinates, weights, normalizedWeights, color, hitCount, label }: NodeDetails,
) {
  const isTable = context.figure.spec.fileInput === "table";
  const [names, ranges, dimensions] = [
    getDimensionNames(context),
    context.figure.engine!.getDataRanges(),
    [...weights.keys()],
  ];
  if (isTable) dimensions.sort((a, b) => Math.abs(normalizedWeights[b]) - Math.abs(normalizedWeights[a]));
  const formatScore = (score: number) => (isTable ? ` (${score < 0 ? "−" : "+"}${Math.abs(score).toFixed(1)}σ)` : "");
  const facts = [
    trainsOnColors(context) && [renderSwatch(color), formatColor(color)],
    hitCount !== undefined && pluralize(hitCount, isTable ? "row" : "hit"),
    label && `mostly ${truncateText(label)}`,
    ...dimensions.map(
      (index) =>
        html`${truncateText(names[index])} <b>${formatMeasurement(weights[index], ranges[index])}</b>${formatScore(normalizedWeights[index])}`,
    ),
  ];
  return html`<b>${formatNode(coordinates).replace("c", "C")}</b> ${facts.filter(Boolean).map((fact) => html`<span>${fact}</span> `)}`;
}

/** The selected node's contents. Shown on request, and with any other panel when there are several views. */
export function createInspector(context: PanelContext): Part {
  const { figure, loader, selection } = context;
  const isTable = figure.spec.fileInput === "table";
  const hint = `Point at a node, or use the arrow keys, for its ${isTable ? "values. Click it for its rows" : "weights"}.`;
  const hasNodeChanged = createChangeDetector();
  let pageCount = 1;

  function showMoreRows(): void {
    pageCount++;
    figure.root.querySelector<HTMLElement>("[part=inspector]")?.focus();
    figure.requestUpdate();
  }

  function renderRows(node: number) {
    const table = loader.data?.table;
    const names = table?.columns.map((column) => truncateText(column.name)) ?? [];
    const { rows = [], totalCount = 0 } =
      figure.engine?.getNodeRows(node, pageCount * Math.ceil(CELLS_PER_PAGE / (names.length + 1))) ?? {};
    return [
      rows.length
        ? renderTable(
            "The node’s rows",
            [table ? "Line" : "Row", ...names],
            rows.map(({ id, cells }) => [id, ...cells]),
          )
        : nothing,
      rows.length < totalCount ? renderButton(`Show more of ${formatCount(totalCount)}`, showMoreRows) : nothing,
    ];
  }

  function renderContent() {
    const { node, isPinned } = selection;
    const details = node === undefined ? undefined : figure.engine?.getNodeDetails(node);
    return html`<p class="facts">${details ? renderFacts(context, details) : hint}</p>${details && isTable && isPinned ? renderRows(node!) : nothing}`;
  }

  const panel = createPanel("below", (state) => {
    const { panels, views } = figure.spec;
    const isHidden = !panels.includes("inspect") && (views.length < 2 || !panels.length);
    if (hasNodeChanged(selection.node)) pageCount = 1;
    const dependencies = [
      figure.engine,
      state?.version,
      state?.assignmentsVersion,
      selection.node,
      selection.isPinned,
      pageCount,
      loader.data,
    ];
    const content = guard(dependencies, renderContent);
    return isTable
      ? html`<div part="inspector" class="scroll ${selection.isPinned ? "listing" : ""}" ?hidden=${isHidden}
          tabindex="0" role="group" aria-label="The chosen node">${content}</div>`
      : html`<div part="inspector" ?hidden=${isHidden}>${content}</div>`;
  });
  return {
    ...panel,
    render(state) {
      panel.render?.(state);
      if (selection.needsAnnouncement) figure.announceStatus(figure.root.querySelector(".facts")?.textContent ?? "");
      selection.needsAnnouncement = false;
    },
  };
}
