import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Part } from "../element/context.ts";
import type { AttributeName } from "../generated/catalog.ts";
import { formatCount } from "../render/format.ts";
import type { PanelContext } from "./context.ts";
import { createPanel, renderButton, renderFieldset, renderRow } from "./widgets.ts";

const SLIDER_SETTINGS: AttributeName[] = ["radius", "final-radius", "rate", "iterations", "columns", "rows"];

export function createParametersPanel({ figure }: PanelContext): Part {
  const names = SLIDER_SETTINGS.filter(figure.spec.supportsSetting);
  const generateSeed = () =>
    figure.changeAttributes({ seed: `${crypto.getRandomValues(new Uint32Array(1))[0] % 100_000}` });
  const restoreDefaults = () =>
    figure.changeAttributes(Object.fromEntries([...names, "final-rate"].map((name) => [name, undefined])));

  function renderSlider(name: AttributeName) {
    const range = figure.engine?.getSliderRange(name);
    const { min = 0, max = 1, step = 1, value = 0 } = range ?? {};
    const title = name[0].toUpperCase() + name.slice(1).replace("-", " ");
    // A range that shrank with the value would move away from the pointer.
    const focused = figure.root.querySelector<HTMLInputElement>(`[name=${name}]:focus`);
    const handleInput = (event: Event) => figure.changeAttributes({ [name]: (event.target as HTMLInputElement).value });
    return html`<label class="slider"><span>${title}</span><input type="range" name=${name} aria-label=${title}
      min=${min} max=${Math.max(max, Number(focused?.max ?? 0))} step=${step} .value=${live(`${value}`)}
      @input=${handleInput}><b>${range && (range.isAdaptive ? "auto" : formatCount(value))}</b></label>`;
  }

  return createPanel("side", () =>
    renderFieldset("parameters", "Parameters", [
      names.map(renderSlider),
      renderRow(renderButton("New seed", generateSeed), renderButton("Defaults", restoreDefaults)),
    ]),
  );
}
