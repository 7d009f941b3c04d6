// What a reader can do about a failed load.
import { nothing, type TemplateResult } from "lit-html";
import { formatAttribute } from "../api/attributes.ts";
import type { LoadFailure } from "../data/load.ts";
import type { Loader } from "../data/loader.ts";
import type { FullFigureContext, Part } from "../element/context.ts";
import type { Suggestion } from "../generated/full_engine.js";
import type { PanelContext } from "./context.ts";
import { createPanel, renderButton, renderRow } from "./widgets.ts";

/** A failure that a choice resolves, if there is a data panel to ask in. */
export function getQuestion({ spec }: FullFigureContext, loader: Loader): LoadFailure | undefined {
  const failure = loader.rejectedFile ?? loader.failure;
  return spec.panels.includes("data") && failure?.suggestions?.length ? failure : undefined;
}

export const renderSuggestions = (
  suggestions: Suggestion[],
  apply: (changes: Record<string, string>) => void,
): TemplateResult[] =>
  suggestions.map(({ label, setting, value }) =>
    renderButton(label, () => apply({ [setting]: formatAttribute(value) })),
  );

/** The buttons beside the figure's error message. */
export function createLoadErrorActions({ figure, loader }: PanelContext): Part {
  return createPanel("alert", () => {
    const { failure } = loader;
    if (!failure || failure === getQuestion(figure, loader)) return nothing;
    if (!failure.blob) return renderRow(renderButton("Retry", () => figure.runAction(() => loader.retry())));
    return failure.suggestions?.length
      ? renderRow(renderSuggestions(failure.suggestions, (changes) => loader.changeAttributes(changes)))
      : nothing;
  });
}
