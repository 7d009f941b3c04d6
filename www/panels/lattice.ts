import type { Part } from "../element/context.ts";
import { CHOICES } from "../generated/catalog.ts";
import type { PanelContext } from "./context.ts";
import { createPanel, renderChip, renderChoice, renderFieldset, renderRow } from "./widgets.ts";

/** Long enough to show how a chain fills a shape. */
const CHAIN_LENGTH = "80";

export function createLatticePanel({ figure }: PanelContext): Part {
  const setChain = (isChain: boolean) =>
    figure.changeAttributes(
      isChain ? { columns: CHAIN_LENGTH, rows: "1", lattice: undefined } : { columns: undefined, rows: undefined },
    );
  return createPanel("side", () => {
    const choices = figure.engine?.getChoices();
    const controls = renderRow(
      renderChoice("cells", CHOICES.lattice, choices?.lattice, (lattice) => figure.changeAttributes({ lattice })),
      renderChip("wrapped", !!choices?.wrap, (wraps) => figure.changeAttributes({ wrap: wraps ? "" : undefined })),
      renderChip("chain", figure.engine?.rows === 1, setChain),
      renderChip("PCA start", choices?.initial === "pca", (usesPca) =>
        figure.changeAttributes({ initial: usesPca ? "pca" : "random" }),
      ),
    );
    return renderFieldset("lattice", "Lattice", controls);
  });
}
