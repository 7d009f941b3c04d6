import type { FullFigureContext } from "../element/context.ts";
import { type ViewName, VIEWS } from "../generated/catalog.ts";
import type { NodeCoordinates } from "../generated/full_engine.js";

const ARROW_KEYS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function getViewPoint({ target, clientX, clientY }: MouseEvent): [x: number, y: number] {
  const { left, top, width, height } = (target as Element).getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height];
}

const clampIndex = (index: number, length: number) => Math.min(Math.max(index, 0), length - 1);

/** The node that the reader points at, in any view. A click or an arrow key pins it. */
export class Selection {
  /** Set while the reader draws on a view. */
  onDraw?: (x: number, y: number, startsStroke: boolean) => void;
  /** Whether the keyboard has moved it since it was last announced. */
  needsAnnouncement = false;
  /** Coordinates, which keep their meaning when the map's size changes. */
  #pinned?: NodeCoordinates;
  #hovered?: NodeCoordinates;
  readonly #figure: FullFigureContext;

  constructor(figure: FullFigureContext) {
    this.#figure = figure;
  }

  /** The node's index. */
  get node(): number | undefined {
    const [coordinates, { engine }] = [this.#hovered ?? this.#pinned, this.#figure];
    if (!coordinates || !engine || coordinates.column >= engine.columns || coordinates.row >= engine.rows)
      return undefined;
    return coordinates.row * engine.columns + coordinates.column;
  }

  get isPinned(): boolean {
    return !!this.#pinned;
  }

  /** The listeners for a canvas of `view`. */
  createListeners(view: ViewName): Record<string, (event: never) => void> {
    const findNode = (event: MouseEvent) =>
      this.#getCoordinates(this.#figure.engine?.findNode(view, ...getViewPoint(event)));
    const getOnDraw = () => (VIEWS[view].isDrawable ? this.onDraw : undefined);
    return {
      pointerdown: (event: PointerEvent) => {
        if (getOnDraw()) (event.target as Element).setPointerCapture(event.pointerId);
        getOnDraw()?.(...getViewPoint(event), true);
      },
      pointermove: (event: PointerEvent) => {
        if (!getOnDraw()) this.#select(event.pointerType === "touch" ? undefined : findNode(event), this.#pinned);
        else if ((event.target as Element).hasPointerCapture(event.pointerId))
          getOnDraw()?.(...getViewPoint(event), false);
      },
      pointerleave: () => this.#select(undefined, this.#pinned),
      click: (event: MouseEvent) => getOnDraw() || this.#select(undefined, findNode(event)),
      keydown: (event: KeyboardEvent) => this.#handleKey(event),
    };
  }

  #getCoordinates(node: number | undefined): NodeCoordinates | undefined {
    const columns = this.#figure.engine?.columns;
    return node === undefined || !columns ? undefined : { column: node % columns, row: Math.floor(node / columns) };
  }

  #select(hovered?: NodeCoordinates, pinned?: NodeCoordinates): void {
    [this.#hovered, this.#pinned] = [hovered, pinned];
    this.#figure.requestUpdate();
  }

  #handleKey(event: KeyboardEvent): void {
    const [offset, current, { engine }] = [ARROW_KEYS[event.key], this.#getCoordinates(this.node), this.#figure];
    if (!engine || event.ctrlKey || event.metaKey || event.altKey || !(offset || (event.key === "Escape" && current)))
      return;
    event.preventDefault();
    event.stopPropagation();
    if (!offset) return this.#select();
    this.needsAnnouncement = true;
    this.#select(undefined, {
      column: current ? clampIndex(current.column + offset[0], engine.columns) : 0,
      row: current ? clampIndex(current.row + offset[1], engine.rows) : 0,
    });
  }
}
