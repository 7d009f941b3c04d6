// The first lines of a table as they were understood, and a control for each guess.
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { type Attributes, parseAttribute } from "../api/attributes.ts";
import { createChangeDetector } from "../element/dom.ts";
import type { AttributeName } from "../generated/catalog.ts";
import type { Preview, TableInfo } from "../generated/full_engine.js";
import { truncateText } from "../render/format.ts";
import type { PanelContext } from "./context.ts";
import { renderSelect } from "./widgets.ts";

type ApplyChanges = (changes: Attributes) => void;
type Labels = Record<string, string>;

const DELIMITERS: Labels = { ",": "comma", ";": "semicolon", tab: "tab", space: "spaces", "|": "bar" };
const DECIMAL_SEPARATORS: Labels = { point: "point: 1.5", comma: "comma: 1,5" };
const ENCODINGS: Labels = {
  "windows-1252": "Western (Windows-1252)",
  macintosh: "Western (Mac Roman)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1257": "Baltic (Windows-1257)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-874": "Thai (Windows-874)",
  gb18030: "Chinese, simplified (GB 18030)",
  big5: "Chinese, traditional (Big5)",
  shift_jis: "Japanese (Shift JIS)",
  "euc-kr": "Korean (EUC-KR)",
  "utf-16le": "UTF-16",
};

/** Its first option removes the attribute. */
function renderOptionSelect(
  label: string,
  name: AttributeName,
  defaultText: string,
  labels: Labels,
  options: Attributes,
  apply: ApplyChanges,
) {
  const value = options[name] ?? "";
  const entries = Object.entries(labels);
  if (value && !Object.hasOwn(labels, value)) entries.push([value, truncateText(value)]);
  return renderSelect(label, [["", defaultText], ...entries], value, (selected) =>
    apply({ [name]: selected || undefined }),
  );
}

export const renderEncodingSelect = (label: string, options: Attributes, apply: ApplyChanges): TemplateResult =>
  renderOptionSelect(label, "encoding", "UTF-8", ENCODINGS, options, apply);

function renderControls(
  preview: Preview | undefined,
  table: TableInfo | undefined,
  options: Attributes,
  apply: ApplyChanges,
) {
  const describeGuess = (name: AttributeName, guess: string | number | undefined) =>
    options[name] === undefined && guess !== undefined ? `auto (${guess})` : "auto";
  const renderField = (label: string, control: unknown) => html`<label><span>${label}</span>${control}</label>`;
  const renderSelectField = (label: string, name: AttributeName, guess: string | undefined, labels: Labels) =>
    renderField(label, renderOptionSelect(label, name, describeGuess(name, guess), labels, options, apply));
  const renderTextField = (label: string, name: AttributeName, placeholder: string) => {
    const handleChange = (event: Event) =>
      apply({ [name]: (event.target as HTMLInputElement).value.trim() || undefined });
    return renderField(
      label,
      html`<input type="text" placeholder=${placeholder} .value=${live(options[name] ?? "")} @change=${handleChange}>`,
    );
  };
  const includesTotals = parseAttribute("include-totals", options["include-totals"] ?? "false") === true;
  const names = (table?.columns ?? []).map(({ name }) => name);
  const nameGuess = table && truncateText(names[table.nameColumn ?? -1] ?? "none");
  // The values are JSON, so that an absent attribute differs from an empty one.
  const createNameOption = (name: string | undefined, text: string): [string, string] => [
    JSON.stringify(name ?? null),
    text,
  ];
  const nameColumnSelect = renderSelect(
    "Row names",
    [
      createNameOption(undefined, describeGuess("name-column", nameGuess)),
      createNameOption("", "none"),
      ...names.map((name) => createNameOption(name, truncateText(name))),
    ],
    JSON.stringify(options["name-column"] ?? null),
    (selected) => apply({ "name-column": (JSON.parse(selected) as string | null) ?? undefined }),
  );
  return html`<div class="fields">
    ${renderSelectField("Delimiter", "delimiter", preview && (DELIMITERS[preview.delimiter] ?? preview.delimiter), DELIMITERS)}
    ${renderSelectField("Decimal separator", "decimal-separator", preview?.decimalSeparator, DECIMAL_SEPARATORS)}
    ${renderTextField("Header line, or none", "header-line", describeGuess("header-line", preview && (preview.headerLine ?? "none")))}
    ${renderTextField("First data line", "first-data-line", describeGuess("first-data-line", preview?.firstDataLine))}
    ${renderTextField("Last data line", "last-data-line", describeGuess("last-data-line", preview?.lastDataLine))}
    ${renderTextField("Also missing", "missing-values", options["missing-values"] === "" ? "no codes" : "e.g. -200, n.d.")}
    ${renderField("Row names", nameColumnSelect)}
    ${renderField("Encoding", renderEncodingSelect("Encoding", options, apply))}
    <label class="checkbox"><input type="checkbox" .checked=${live(includesTotals)}
      @change=${() => apply({ "include-totals": includesTotals ? undefined : "" })}>Train on totals</label>
  </div>`;
}

function renderPreview({ lines }: Preview) {
  const rows = lines.map(
    ({ lineNumber, role, cells }) =>
      html`<tr class=${role}><th scope="row">${lineNumber}</th><td>${role}</td>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div part="preview" class="scroll" tabindex="0" role="group" aria-label="Lines of the file"><table>${rows}</table></div>`;
}

/** Returns a template function. The options are of the file that failed, if one did, or else of the loaded table. */
export function createImportOptions({ figure, loader }: PanelContext): () => unknown {
  const hasFailureChanged = createChangeDetector();
  let isOpen = false;
  // Counts edits, so that a rejected value is replaced with the current one.
  let editCount = 0;

  function applyChanges(changes: Attributes): void {
    editCount++;
    loader.changeOptions(changes);
  }

  function handleToggle(event: Event): void {
    isOpen = (event.target as HTMLDetailsElement).open;
    figure.requestUpdate();
  }

  return () => {
    const failure = loader.rejectedFile ?? loader.failure;
    const isRows = !!loader.data && !loader.data.table;
    if (figure.spec.fileInput !== "table" || (failure ? !failure.blob : isRows)) return nothing;
    if (hasFailureChanged(failure) && failure) isOpen = true;
    const [table, options] = [
      failure ? undefined : loader.data?.table,
      loader.rejectedFile?.request.options ?? figure.attributes,
    ];
    const preview = failure?.preview ?? table?.preview;
    const renderContent = () =>
      isOpen ? [renderControls(preview, table, options, applyChanges), preview && renderPreview(preview)] : nothing;
    const title = failure ? `Import options for ${truncateText(failure.request.source.name)}` : "Import options";
    return html`<details part="import" .open=${isOpen} @toggle=${handleToggle}><summary>${title}</summary>
      ${guard([isOpen, preview, options, editCount], renderContent)}</details>`;
  };
}
