import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Part } from "../element/context.ts";
import { formatCount } from "../render/format.ts";
import type { PanelContext } from "./context.ts";
import { createPanel } from "./widgets.ts";

export function createTimeline({ figure }: PanelContext): Part {
  const handleInput = (event: Event) =>
    figure.runAction((engine) => {
      engine.stop();
      engine.requestSeek((event.target as HTMLInputElement).valueAsNumber);
    });
  return createPanel("under", (state) => {
    const { targetStep = 0, timelineLength = 100, progress } = state ?? {};
    return html`<div part="timeline">
      <input type="range" aria-label="Timeline" aria-valuetext="step ${formatCount(targetStep)}"
        max=${timelineLength} .value=${live(`${targetStep}`)} @input=${handleInput}>
      <progress aria-label="Replay" ?hidden=${progress === undefined} .value=${progress ?? 0}></progress>
    </div>`;
  });
}
