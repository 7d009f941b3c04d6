import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Part, SlotName } from "../element/context.ts";
import { createButton } from "../element/dom.ts";
import type { Message, StepExplanation } from "../generated/full_engine.js";
import { formatMeasurement, formatNode, formatSignificant, pluralize, truncateText } from "../render/format.ts";
import { getDimensionNames, type PanelContext, trainsOnColors } from "./context.ts";
import { createPanel, renderSwatch, renderTable } from "./widgets.ts";

const formatMessage = ({ template, values }: Message) =>
  template.replace(/\{(\d+)\}/g, (_, index: string) => formatSignificant(values[Number(index)]));

function renderExplanation(context: PanelContext, step: StepExplanation) {
  const ranges = context.figure.engine!.getDataRanges();
  const vectors = [step.before, step.sample, step.after];
  const renderColor = (vector: Float64Array) =>
    renderSwatch(`rgb(${vector.map((channel) => (255 * channel) / ranges[0]).join(" ")})`);
  const header = ["Before", "Sample", "After"].map((title, index) => [
    trainsOnColors(context) ? renderColor(vectors[index]) : "",
    title,
  ]);
  const digitCount = vectors.every((vector) => vector.every(Number.isInteger)) ? 3 : 4;
  const rows = [
    ...getDimensionNames(context).map((name, dimension) => [
      truncateText(name),
      ...vectors.map((vector) => formatMeasurement(vector[dimension], ranges[dimension], digitCount)),
    ]),
    ...step.intermediates.map(({ name, values }) => [name, ...values.map((value) => value.toFixed(3))]),
  ];
  const neighborhood = `${pluralize(step.neighborhoodSize, "node")}: ${formatMessage(step.neighborhood)}`;
  return html`<p>The winner, the node nearest to the sample, is at <b>${formatNode(step.bmu)}</b>.</p>
    <p>It reaches ${neighborhood}. An orange dot’s area shows the influence on each.</p>
    <p>The node at <b>${formatNode(step.node)}</b> ${step.influence ? formatMessage(step.update) : "is out of reach"}.</p>
    ${renderTable("Weights in this step", ["", ...header], rows)}`;
}

/** A Step button, and the engine's trace of the step that it took. */
export function createStepPanel(context: PanelContext, slot: SlotName): Part[] {
  const { figure, selection } = context;
  const takeStep = () =>
    figure.runAction((engine) => {
      engine.traceStep();
      figure.announceStatus(`Step ${engine.iteration}: the winner is at ${formatNode(engine.explainStep()!.bmu)}`);
    });
  const renderContent = () => {
    const step = figure.engine?.explainStep(selection.node);
    if (step) return renderExplanation(context, step);
    return figure.engine?.isFinished
      ? "Press Step to start over, a sample at a time."
      : "Press Step to train on one sample, and see what it does.";
  };
  return [
    { slot: "actions", node: createButton("Step", takeStep, { part: "button step" }) },
    createPanel(slot, (state) => {
      const content = guard([figure.engine, state?.version, selection.node], renderContent);
      return html`<div part="explanation" class="scroll" tabindex="0" role="group" aria-label="The last step">${content}</div>`;
    }),
  ];
}
