import { ATTRIBUTE_NAMES } from "../api/attributes.ts";
import type { SomGrid } from "../api/som-grid.ts";
import { Figure } from "./figure.ts";

/** Importing the package must work where there is no DOM. */
const BaseElement: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<som-grid>`. Dispatches `som-finish` when a run reaches its end, and `som-error` with the error as `detail`. */
export class SomGridElement extends BaseElement {
  static readonly observedAttributes: readonly string[] = ATTRIBUTE_NAMES;
  readonly #figure = new Figure(this);

  /** Resolves once the attributes have taken effect: wasm and data loaded, the step reached, the map drawn. */
  get ready(): Promise<void> {
    return this.#figure.waitUntilReady();
  }

  /** The map, once the figure is ready. */
  get grid(): SomGrid | undefined {
    return this.#figure.getGrid();
  }

  get running(): boolean {
    return this.#figure.isRunning;
  }

  /** Trains. At the end of a run, plays it again. */
  start(): void {
    this.#figure.start();
  }

  /** Pauses. */
  stop(): void {
    this.#figure.stop();
  }

  /** Goes back to step 0, paused. */
  reset(): void {
    this.#figure.reset();
  }

  connectedCallback(): void {
    this.#figure.connect();
  }

  disconnectedCallback(): void {
    this.#figure.disconnect();
  }

  attributeChangedCallback(): void {
    this.#figure.invalidateSettings();
  }
}
