import type { Part } from "../element/context.ts";
import { type ViewName, VIEWS } from "../generated/catalog.ts";
import type { PanelContext } from "./context.ts";
import { createPanel, renderChip, renderFieldset, renderRow } from "./widgets.ts";

export function createViewChooser({ figure }: PanelContext): Part {
  const supported = (Object.keys(VIEWS) as ViewName[]).filter(
    (view) => !figure.spec.demo.unsupportedViews.includes(view),
  );
  const toggleView = (view: ViewName, isShown: boolean) => {
    const others = figure.spec.views.filter((other) => other !== view);
    figure.changeAttributes({ view: (isShown || !others.length ? [...others, view] : others).join(" ") });
  };
  return createPanel("side", () => {
    const chips = supported.map((view) =>
      renderChip(VIEWS[view].title, figure.spec.views.includes(view), (isShown) => toggleView(view, isShown)),
    );
    return renderFieldset("chooser", "Views", renderRow(chips));
  });
}
