import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { LoadedData } from "../data/load.ts";
import type { Part } from "../element/context.ts";
import { createChangeDetector, createElement } from "../element/dom.ts";
import { acceptsText } from "../element/keys.ts";
import { formatCount, pluralize, truncateText } from "../render/format.ts";
import { SCALING_LABELS } from "./columns.ts";
import type { PanelContext } from "./context.ts";
import { createImportOptions, renderEncodingSelect } from "./import-options.ts";
import { getQuestion, renderSuggestions } from "./load-errors.ts";
import { createPanel, renderButton, renderRow } from "./widgets.ts";

const MAX_LISTED_NAMES = 8;

const listNames = (names: string[]) =>
  names.slice(0, MAX_LISTED_NAMES).join(", ") +
  (names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : "");

function describeData({ figure }: PanelContext, { table, picture }: LoadedData): string {
  if (picture) return `${formatCount(picture.width)} × ${formatCount(picture.height)} pixels.`;
  if (!table) return "";
  const { rows, used, missing, unused } = figure.module.summarizeTable(table);
  const emptyRows = table.emptyRowCount
    ? ` (${formatCount(table.emptyRowCount)} with no values, so not on the map)`
    : "";
  const excluded = unused.map(({ name, reason }) => `${truncateText(name)} (${reason})`);
  return [
    `${pluralize(rows, "row")}${emptyRows}.`,
    `Trained on ${listNames(used.map((name) => truncateText(name)))}.`,
    `Scaling: ${SCALING_LABELS[figure.engine!.getChoices().scale]}.`,
    `${pluralize(missing, "missing cell")}.`,
    ...(excluded.length ? [`Left out: ${listNames(excluded)}.`] : []),
  ].join(" ");
}

function renderSummary(context: PanelContext) {
  const { figure, loader } = context;
  const data = loader.hasStaleData ? undefined : loader.data;
  const { name, credit } = data?.request.source ?? {};
  const applyChanges = (changes: Record<string, string>) => loader.changeAttributes(changes);
  const warnings = (data?.table?.warnings ?? []).map(
    ({ message, suggestions }) => html`<li>${message} ${renderSuggestions(suggestions, applyChanges)}</li>`,
  );
  if (data?.table?.hasUndecodableCharacters) {
    const select = renderEncodingSelect("Read the file as", figure.attributes, applyChanges);
    warnings.unshift(
      html`<li>Some characters could not be read, and show as “\ufffd”. Try another encoding: ${select}</li>`,
    );
  }
  const description = data && describeData(context, data);
  return html`<p part="summary"><b>${name && `${truncateText(name)}:`}</b> <span>${description}</span> <small>${credit && `(${credit})`}</small></p>
    <ul>${warnings}</ul>`;
}

/** The file picker, drop and paste, and how the file was understood. */
export function createSourcePanel(context: PanelContext): Part {
  const { figure, loader, exporter } = context;
  const input = figure.spec.fileInput!;
  const renderImportOptions = createImportOptions(context);
  const [hasDataChanged, hasQuestionChanged] = [createChangeDetector(), createChangeDetector()];
  const openFile = (file: File | undefined) => file && loader.openFile(file);
  const picker: HTMLInputElement = createElement("input", {
    type: "file",
    hidden: "",
    accept: input === "picture" && "image/*",
    change() {
      openFile(picker.files?.[0]);
      picker.value = "";
    },
  });

  function handleDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    figure.root.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") openFile(event.dataTransfer.files[0]);
  }

  function handlePaste(event: ClipboardEvent): void {
    const focused = figure.host.shadowRoot?.activeElement;
    if (!focused || (acceptsText(focused) && focused.matches(":read-write"))) return;
    // A spreadsheet puts an image of the cells on the clipboard beside their text.
    const [text, file] = [
      input === "table" && event.clipboardData?.getData("text/plain"),
      event.clipboardData?.files[0],
    ];
    const pasted = text && (!file || file.type.startsWith("image/")) ? new File([text], "Pasted table") : file;
    if (pasted) event.preventDefault();
    openFile(pasted);
  }

  function cancelWork(): void {
    figure.runAction(() => {
      loader.cancel();
      loader.rejectedFile = undefined;
      exporter.cancel();
    });
  }

  const panel = createPanel("top", () => {
    const question = getQuestion(figure, loader);
    const controls = renderRow(
      renderButton(`Choose a ${input}…`, () => picker.click()),
      (loader.task ?? exporter.task ?? loader.rejectedFile) ? renderButton("Cancel", cancelWork) : nothing,
      loader.undoStack.length && !loader.task && !loader.rejectedFile
        ? renderButton("Undo", () => loader.undo())
        : nothing,
      html`<span>or drop or paste one. It stays on this device.</span>`,
    );
    const answers =
      question && renderRow(renderSuggestions(question.suggestions!, (changes) => loader.changeOptions(changes)));
    return html`<div part="source">${controls}
      <div part="question" role="alert" ?hidden=${!question}><p>${question?.error.message}</p>${answers}</div>
      ${loader.rejectedFile ? renderImportOptions() : nothing}
      ${guard([loader.data, loader.hasStaleData, figure.attributes], () => renderSummary(context))}
      ${loader.rejectedFile ? nothing : renderImportOptions()}${picker}</div>`;
  });

  return {
    ...panel,
    render(state) {
      panel.render?.(state);
      const { name, isLocal } = loader.data?.request.source ?? {};
      if (hasDataChanged(loader.data) && isLocal && name)
        figure.announceStatus(figure.root.querySelector("[part=summary]")?.textContent ?? "");
      // A drop or a paste can happen far below the panel.
      if (hasQuestionChanged(loader.rejectedFile) && loader.rejectedFile)
        figure.root.querySelector("[part=question]")?.scrollIntoView({ block: "nearest" });
    },
    listen(signal) {
      for (const type of ["dragover", "dragleave", "drop"] as const)
        figure.root.addEventListener(type, handleDrag, { signal });
      // Browsers send a paste to the body when the focus is not in a text field.
      figure.host.ownerDocument.addEventListener("paste", handlePaste, { signal });
    },
  };
}
