import type { Part } from "../element/context.ts";
import { createChangeDetector, createElement, setChildren } from "../element/dom.ts";
import { VIEWS } from "../generated/catalog.ts";
import type { PlayerState } from "../generated/full_engine.js";
import { getDevicePixelWidth, paintScene, setAspectRatio } from "../render/canvas.ts";
import { createLegendNodes, createTextNodes, getTextMarks } from "../render/dom-text.ts";
import type { PanelContext } from "./context.ts";
import { listTiles, type Tile } from "./tiles.ts";

/** The time per update for a table's component planes. The rest are drawn in later updates. */
const SMALL_TILES_BUDGET_MS = 5;
/** More small tiles than this scroll in a box, which keeps the controls near the map. */
const MAX_UNSCROLLED_TILES = 4;

class TileView {
  readonly node: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly tile: Tile;
  readonly #context: PanelContext;
  readonly #texts = createElement("div", { class: "names" });
  readonly #legend = createElement("div", { part: "legend" });
  readonly #hasImageChanged = createChangeDetector();
  readonly #hasTextChanged = createChangeDetector();

  constructor(context: PanelContext, tile: Tile) {
    this.#context = context;
    this.tile = tile;
    // One Tab stop serves all dimensions of a view.
    const isTabStop = tile.dimension === 0;
    this.canvas = createElement("canvas", {
      part: "canvas",
      role: "img",
      "aria-label": `Self-organizing map: ${tile.title}${isTabStop ? ". Arrow keys choose a node" : ""}`,
      tabindex: isTabStop ? 0 : -1,
      "data-view": tile.view,
      "data-drawable": VIEWS[tile.view].isDrawable && "",
      ...context.selection.createListeners(tile.view),
    });
    this.node = createElement(
      "div",
      { part: "view" },
      createElement("p", { part: "caption", title: tile.title }, tile.title),
      createElement("div", { class: "stack" }, this.canvas, this.#texts),
      VIEWS[tile.view].legend !== "none" && this.#legend,
    );
    setAspectRatio(this.node, 1);
  }

  get hasText(): boolean {
    return this.node.classList.contains("has-text");
  }

  render(state: PlayerState, width: number, accent: string): void {
    const { figure, loader, selection } = this.#context;
    const assignmentsVersion = VIEWS[this.tile.view].needsAssignments && state.assignmentsVersion;
    const content = [figure.engine, state.version, assignmentsVersion, loader.data];
    if (!this.#hasImageChanged(...content, width, accent, selection.node)) return;
    const scene = figure.engine?.renderView(this.tile.view, this.tile.dimension, width, false, selection.node);
    if (!scene) return;
    setAspectRatio(this.node, scene.aspectRatio);
    paintScene(this.canvas, scene, width, accent);
    if (!this.#hasTextChanged(...content)) return;
    setChildren(this.#legend, ...createLegendNodes(scene.legend));
    setChildren(this.#texts, ...createTextNodes(scene));
    this.node.classList.toggle("has-text", !!getTextMarks(scene));
  }
}

/** The views of one map, with a shared selection. */
export function createLinkedViews(context: PanelContext): Part {
  const { figure } = context;
  const [largeGrid, smallGrid] = [
    createElement("div", { class: "tiles" }),
    createElement("div", { class: "tiles small" }),
  ];
  const [haveInputsChanged, haveTilesChanged] = [createChangeDetector(), createChangeDetector()];
  let [largeTiles, smallTiles]: TileView[][] = [[], []];
  let nextSmallTile = 0;

  function arrangeTiles(): void {
    const isTable = figure.spec.fileInput === "table";
    if (haveInputsChanged(figure.spec, context.loader.data)) {
      const tiles = listTiles(context);
      if (haveTilesChanged(JSON.stringify(tiles))) {
        const views = tiles.map((tile) => new TileView(context, tile));
        const isSmall = ({ tile }: TileView) => isTable && VIEWS[tile.view].isPerDimension;
        [largeTiles, smallTiles] = [views.filter((view) => !isSmall(view)), views.filter(isSmall)];
        setChildren(largeGrid, ...largeTiles.map((view) => view.node));
        setChildren(smallGrid, ...smallTiles.map((view) => view.node));
        largeGrid.classList.toggle("outlined", figure.spec.fileInput === "picture");
        smallGrid.classList.toggle("many", smallTiles.length > MAX_UNSCROLLED_TILES);
      }
    }
    figure.root.classList.toggle("has-several-views", largeTiles.length > 1 || isTable);
  }

  /** A tile with text takes a row of its own. Returns whether that changed the layout. */
  function updateColumnCount(): boolean {
    const [count, previous] = [`${largeTiles.filter((view) => !view.hasText).length}`, largeGrid.dataset.count];
    if (count !== previous) largeGrid.dataset.count = count;
    return count !== previous;
  }

  return {
    slot: "views",
    node: createElement("div", {}, largeGrid, smallGrid),
    render(state) {
      arrangeTiles();
      updateColumnCount();
      for (const { node, tile } of [...largeTiles, ...smallTiles]) {
        if (VIEWS[tile.view].hasCells)
          setAspectRatio(node, state?.cellAspectRatio ?? figure.spec.placeholderAspectRatio);
      }
      if (!state) return true;
      // All are measured before any is drawn, or each would force another layout.
      const widths = [...largeTiles, ...smallTiles.slice(0, 1)].map((view) => getDevicePixelWidth(view.canvas));
      const accent = figure.getAccentColor();
      for (const [index, view] of largeTiles.entries()) view.render(state, widths[index], accent);
      const deadline = performance.now() + SMALL_TILES_BUDGET_MS;
      for (let remaining = smallTiles.length; remaining > 0; remaining--) {
        if (performance.now() > deadline) return false;
        smallTiles[nextSmallTile++ % smallTiles.length].render(state, widths[largeTiles.length], accent);
      }
      return !updateColumnCount();
    },
  };
}
