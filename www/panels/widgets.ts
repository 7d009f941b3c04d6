// Templates that several panels use.
import { html, nothing, render, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Part, SlotName } from "../element/context.ts";
import { createElement } from "../element/dom.ts";
import type { PlayerState } from "../generated/full_engine.js";
import { formatColor } from "../render/canvas.ts";

/** A part that renders `template` at each update. */
export function createPanel(slot: SlotName, template: (state: PlayerState | undefined) => unknown): Part {
  const node = createElement("div", { class: "contents" });
  return { slot, node, render: (state) => void render(template(state), node) };
}

export const renderFieldset = (partName: string, title: string, content: unknown): TemplateResult =>
  html`<fieldset part="panel ${partName}"><legend>${title}</legend>${content}</fieldset>`;

export const renderRow = (...children: unknown[]): TemplateResult => html`<div class="row">${children}</div>`;

export const renderButton = (label: string, onClick: () => void, isDisabled = false): TemplateResult =>
  html`<button type="button" part="button" ?disabled=${isDisabled} @click=${onClick}>${label}</button>`;

/** Through the style property, because a Content-Security-Policy may forbid the attribute. */
export const renderSwatch = (color: number | string): TemplateResult =>
  html`<i part="swatch" .style=${`background: ${typeof color === "number" ? formatColor(color) : color}`}></i>`;

/** A checkbox or, with `groupName`, a radio button, that looks like a tab. */
export function renderChip(
  label: unknown,
  isChecked: boolean,
  onChange: (isChecked: boolean) => void,
  groupName?: string,
): TemplateResult {
  const handleChange = (event: Event) => onChange((event.target as HTMLInputElement).checked);
  return html`<label part="chip"><input type=${groupName ? "radio" : "checkbox"} name=${groupName ?? nothing}
    .checked=${live(isChecked)} @change=${handleChange}>${label}</label>`;
}

export function renderChoice(
  name: string,
  values: string[],
  selected: string | undefined,
  onSelect: (value: string) => void,
  renderLabel: (value: string) => unknown = (value) => value,
): TemplateResult {
  const chips = values.map((value) => renderChip(renderLabel(value), value === selected, () => onSelect(value), name));
  return html`<div class="row ${name}" role="radiogroup" aria-label=${name}>${chips}</div>`;
}

/** `options` are pairs of a value and its text. */
export function renderSelect(
  label: string,
  options: [string, string][],
  selected: string,
  onSelect: (value: string) => void,
): TemplateResult {
  const handleChange = (event: Event) => onSelect((event.target as HTMLSelectElement).value);
  const items = options.map(
    ([value, text]) => html`<option value=${value} .selected=${live(value === selected)}>${text}</option>`,
  );
  return html`<select aria-label=${label} @change=${handleChange}>${items}</select>`;
}

export function renderTable(label: string, header: unknown[], rows: unknown[][]): TemplateResult {
  const headerCells = header.map((cell) => (cell ? html`<th>${cell}</th>` : html`<td></td>`));
  const bodyRows = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<table aria-label=${label}><thead><tr>${headerCells}</tr></thead><tbody>${bodyRows}</tbody></table>`;
}
