import { html, noChange, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatAttribute } from "../api/attributes.ts";
import { saveFile, writeCsv } from "../data/files.ts";
import type { Part } from "../element/context.ts";
import { createChangeDetector } from "../element/dom.ts";
import { CHOICES } from "../generated/catalog.ts";
import type { ColumnInfo, CsvExport, Engine, TableInfo } from "../generated/full_engine.js";
import { pluralize, truncateText } from "../render/format.ts";
import type { PanelContext } from "./context.ts";
import { createPanel, renderButton, renderChoice, renderFieldset, renderRow, renderSelect } from "./widgets.ts";

export const SCALING_LABELS: Record<string, string> = { standard: "z-scores", range: "0 to 1", none: "unscaled" };

/** The columns to train on, the label, the scaling, and the CSV exports. */
export function createColumnsPanel({ figure, loader, exporter }: PanelContext): Part {
  const hasChanged = createChangeDetector();
  // Counts edits, so that a rejected one is undone on screen.
  let editCount = 0;

  function handleColumnChange(): void {
    editCount++;
    const names = Array.from(
      figure.root.querySelectorAll<HTMLInputElement>(".columns :checked"),
      (checkbox) => checkbox.value,
    );
    if (names.length) figure.changeAttributes({ train: formatAttribute(names), "exclude-columns": undefined });
    else figure.reportError(new Error("Keep at least one column to train on."));
  }

  function selectLabel({ columns, featureColumns }: TableInfo, label: string): void {
    editCount++;
    // The reader leaves the label out by itself, unless `train` names it.
    const others = featureColumns.map((index) => columns[index].name).filter((name) => name !== label);
    figure.changeAttributes({
      label,
      ...(figure.attributes.train && others.length > 0 && { train: formatAttribute(others) }),
    });
  }

  const renderDownloadButton = (label: string, createExport: (engine: Engine) => CsvExport) =>
    renderButton(label, () =>
      exporter.exportResult(async (engine, task) => {
        const name = `${label.toLowerCase()}${engine.isFinished ? "" : `-at-step-${engine.iteration}`}.csv`;
        saveFile(name, await task.runJob(writeCsv(createExport(engine))));
      }),
    );

  function renderColumn({ name, kind, missingCount, isNumeric, exclusionReason }: ColumnInfo) {
    const remarks = [kind !== "number" && kind, missingCount && `${missingCount} missing`].filter(Boolean).join(", ");
    return html`<label><input type="checkbox" value=${name} ?disabled=${!isNumeric} .checked=${live(!exclusionReason)}
      @change=${handleColumnChange}><span title=${truncateText(name, 200)}>${truncateText(name, 200)}</span><small>${remarks}</small></label>`;
  }

  function renderColumnControls(table: TableInfo) {
    const { columns, featureColumns, labelColumn } = table;
    const labelOptions = columns.map(({ name }): [string, string] => [name, truncateText(name)]);
    return [
      renderFieldset(
        "columns",
        `Train on ${featureColumns.length} of ${pluralize(columns.length, "column")}`,
        html`<div class="columns">${columns.map(renderColumn)}</div>`,
      ),
      renderFieldset(
        "label",
        "Label by",
        renderSelect("Label by", [["", "nothing"], ...labelOptions], columns[labelColumn ?? -1]?.name ?? "", (label) =>
          selectLabel(table, label),
        ),
      ),
    ];
  }

  const downloads = renderRow(
    renderDownloadButton("Rows", (engine) => engine.createRowsExport()),
    renderDownloadButton("Weights", (engine) => engine.createWeightsExport()),
  );
  return createPanel("side", () => {
    const table = loader.data?.table;
    // During a load, the controls keep showing what the reader asked for.
    const columnControls =
      !loader.task && hasChanged(table, editCount) ? (table ? renderColumnControls(table) : nothing) : noChange;
    const scaling = renderChoice(
      "scaling",
      CHOICES.scale,
      figure.engine?.getChoices().scale,
      (scale) => figure.changeAttributes({ scale }),
      (scale) => SCALING_LABELS[scale],
    );
    return html`${columnControls}${renderFieldset("scaling", "Scaling", scaling)}${table ? renderFieldset("downloads", "Download as CSV", downloads) : nothing}`;
  });
}
