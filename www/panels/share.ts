import { saveFile } from "../data/files.ts";
import { pickTableOptions } from "../data/request.ts";
import type { Part } from "../element/context.ts";
import { createChangeDetector } from "../element/dom.ts";
import { VIEWS } from "../generated/catalog.ts";
import type { Engine, PlayerState } from "../generated/full_engine.js";
import { encodePng } from "../render/png.ts";
import { composeExportLayout, type ExportLayout } from "../render/export-layout.ts";
import { encodeSvg } from "../render/svg.ts";
import { ClipboardBox } from "./clipboard.ts";
import type { PanelContext } from "./context.ts";
import { listTiles } from "./tiles.ts";
import { createPanel, renderButton, renderFieldset, renderRow } from "./widgets.ts";

type SharedAttributes = Record<string, string>;

/** The attributes that give another reader the same picture at the same step. */
function getSharedAttributes({ figure, loader }: PanelContext, engine: Engine): SharedAttributes {
  const { controls } = figure.attributes;
  const { targetStep } = engine.getState();
  const source = loader.requestedSource;
  const attributes = {
    ...figure.attributes,
    seed: `${engine.seed}`,
    at: targetStep === engine.iterations ? "end" : targetStep ? `${targetStep}` : undefined,
    autoplay: undefined,
    // Every panel at once suits a playground, not a post.
    controls: !controls || controls === "all" ? undefined : controls,
    src: source?.url,
    // Not even the names of a local table's columns leave the browser.
    ...(source?.isLocal && pickTableOptions({})),
  };
  return Object.fromEntries(
    Object.entries(attributes).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

const ENTITIES: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

/** Not through the DOM, where Trusted Types forbids setting a script's `src`. */
function formatTag(tag: string, attributes: Record<string, string | number>): string {
  const escapeValue = (value: string | number) => `${value}`.replace(/[&"<>]/g, (character) => ENTITIES[character]);
  return `<${tag}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escapeValue(value)}"`)
    .join("")}></${tag}>`;
}

function composeViews(context: PanelContext, engine: Engine, isVector: boolean): ExportLayout {
  const [tiles, { cellAspectRatio }] = [listTiles(context), engine.getState()];
  const views = tiles.map(({ view, dimension, title }) => ({
    title,
    render: (side: number) =>
      engine.renderView(
        view,
        dimension,
        Math.round(side * (VIEWS[view].hasCells ? Math.min(cellAspectRatio, 1) : 1)),
        isVector,
        context.selection.node,
      ),
  }));
  return composeExportLayout(
    views,
    tiles.length > 1 || VIEWS[tiles[0].view].legend !== "none",
    context.figure.spec.demo.inputColors,
  );
}

export function createSharePanel(context: PanelContext): Part {
  const { figure, loader, exporter } = context;
  const clipboard = new ClipboardBox(context);
  const hasLinkChanged = createChangeDetector();
  const resolveUrl = (path: string) =>
    new URL(path, new URL(figure.host.dataset.home ?? figure.scriptUrl, figure.host.baseURI)).href;
  const formatQuery = (attributes: SharedAttributes) => new URLSearchParams(attributes).toString();

  const renderCopyButton = (label: string, formatText: (attributes: SharedAttributes) => string) =>
    renderButton(label, () =>
      exporter.exportWhen(
        () => true,
        (engine) => {
          const remark = loader.requestedSource?.isLocal
            ? "Your file is not in it: it opens with the sample instead."
            : "";
          return clipboard.copyText(formatText(getSharedAttributes(context, engine)), remark);
        },
      ),
    );

  // A playing figure is saved as it is, once every view has something to show.
  const areViewsComplete = ({ isRunning, isBusy, isSeeking, assignmentsVersion }: PlayerState) =>
    isRunning
      ? !isSeeking &&
        (assignmentsVersion !== undefined || !figure.spec.views.some((view) => VIEWS[view].needsAssignments))
      : !isBusy;

  const renderSaveButton = (format: "PNG" | "SVG") =>
    renderButton(`Save ${format}`, () =>
      exporter.exportWhen(areViewsComplete, async (engine) => {
        const name = `som-${figure.spec.demoName}-${engine.iteration}.${format.toLowerCase()}`;
        saveFile(
          name,
          await (format === "SVG" ? encodeSvg : encodePng)(
            composeViews(context, engine, format === "SVG"),
            figure.getAccentColor(),
          ),
        );
      }),
    );

  const frame = {
    title: "Self-organizing map",
    width: "100%",
    height: figure.spec.fileInput === "table" ? 980 : 560,
    frameborder: 0,
    loading: "lazy",
  };
  const buttons = renderRow(
    renderCopyButton("Copy link", (attributes) => resolveUrl(`index.html#${formatQuery(attributes)}`)),
    renderCopyButton(
      "Copy embed code",
      (attributes) =>
        `${formatTag("script", { src: resolveUrl("som-grid.standalone.js"), defer: "" })}\n${formatTag("som-grid", attributes)}`,
    ),
    renderCopyButton("Copy iframe", (attributes) =>
      formatTag("iframe", { src: resolveUrl(`embed.html?${formatQuery(attributes)}`), ...frame }),
    ),
    renderSaveButton("PNG"),
    renderSaveButton("SVG"),
  );
  return createPanel("side", (state) => {
    const attributes = figure.engine && getSharedAttributes(context, figure.engine);
    if (attributes && hasLinkChanged(JSON.stringify(attributes))) figure.dispatchEvent("som-change", attributes);
    return renderFieldset("share", "Take it away", [buttons, clipboard.render(state)]);
  });
}
