import { saveFile, writePng } from "../data/files.ts";
import type { Part } from "../element/context.ts";
import { formatColor } from "../render/canvas.ts";
import { ClipboardBox } from "./clipboard.ts";
import type { PanelContext } from "./context.ts";
import { createPanel, renderButton, renderChoice, renderFieldset, renderRow } from "./widgets.ts";

/** The map's size for each number of colors. */
const PALETTE_SIZES: Record<string, { columns: string; rows: string }> = {
  4: { columns: "2", rows: "2" },
  8: { columns: "4", rows: "2" },
  16: { columns: "4", rows: "4" },
  64: { columns: "8", rows: "8" },
  256: { columns: "16", rows: "16" },
};

export function createPalettePanel(context: PanelContext): Part {
  const { figure, loader, exporter } = context;
  const clipboard = new ClipboardBox(context);
  const savePicture = () =>
    exporter.exportResult(async (engine, task) => {
      const picture = loader.data!.picture!;
      saveFile("repainted.png", await writePng(engine.createPngExport(picture.width, picture.height), picture, task));
    });
  const copyPalette = () =>
    exporter.exportResult((engine) => clipboard.copyText(engine.getPalette().map(formatColor).join("\n")));
  return createPanel("below", (state) => {
    const nodeCount = figure.engine && `${figure.engine.columns * figure.engine.rows}`;
    const sizes = renderChoice("colours", Object.keys(PALETTE_SIZES), nodeCount, (count) =>
      figure.changeAttributes(PALETTE_SIZES[count]),
    );
    const actions = renderRow(renderButton("Save picture", savePicture), renderButton("Copy palette", copyPalette));
    return renderFieldset("palette", "Colours", [renderRow(sizes, actions), clipboard.render(state)]);
  });
}
