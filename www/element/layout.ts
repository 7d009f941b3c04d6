import type { PlayerState } from "../generated/core_engine.js";
import type { PanelHost } from "../panels/host.ts";
import { formatCount, formatSignificant } from "../render/format.ts";
import type { FigureContext, Part, SlotName } from "./context.ts";
import {
  createButton,
  createChangeDetector,
  createElement,
  createSwatch,
  getStyleSheet,
  setChildren,
  setText,
} from "./dom.ts";
import { createKeysPanel, isKeyForControl } from "./keys.ts";
import { createPlainView } from "./plain-view.ts";
import css from "./style.css";

/** A figure's shadow DOM: a fixed frame, and the parts that the attributes put into its slots. */
export class Layout {
  readonly root: HTMLElement;
  readonly #figure: FigureContext;
  readonly #shadowRoot: ShadowRoot;
  readonly #slots: Record<SlotName, HTMLElement> = {
    top: createElement("div"),
    views: createElement("div", { part: "views" }),
    under: createElement("div"),
    actions: createElement("span"),
    below: createElement("div"),
    side: createElement("div", { class: "side" }),
    alert: createElement("div"),
  };
  readonly #readout = createElement("span", { part: "readout" });
  readonly #status = createElement("span", { role: "status" });
  readonly #error = createElement("p", { part: "error", role: "alert" });
  readonly #startButton: HTMLElement;
  readonly #havePartsChanged = createChangeDetector();
  #parts: Part[] = [];
  #listeners?: AbortController;

  constructor(figure: FigureContext) {
    this.#figure = figure;
    const { top, views, under, actions, below, side, alert } = this.#slots;
    const buttons = (["start", "stop", "reset"] as const).map((verb) =>
      createButton(verb[0].toUpperCase() + verb.slice(1), () => figure[verb](), { part: `button ${verb}` }),
    );
    this.#startButton = buttons[0];
    const buttonRow = createElement("div", { part: "buttons" }, ...buttons, actions, this.#readout);
    const stage = createElement("div", { part: "stage" }, views, under, buttonRow);
    const body = createElement("div", { part: "figure" }, top, stage, below, side);
    this.root = createElement(
      "div",
      {
        class: "frame",
        role: "group",
        "aria-label": "Self-organizing map",
        keydown: (event: KeyboardEvent) => this.#handleKey(event),
        // The accent color has a transition only for this event: no other reports that the page has changed it.
        transitionend: () => figure.requestUpdate(),
      },
      createElement("div", {}, body, createElement("div", { class: "alert" }, this.#error, alert)),
      this.#status,
    );
    this.#shadowRoot = figure.host.attachShadow({ mode: "open" });
    this.#shadowRoot.append(this.root, createElement("slot"));
  }

  /** Follows the figure's spec. Without `panelHost`, shows its first view alone. */
  arrange(panelHost: PanelHost | undefined): void {
    const figure = this.#figure;
    const { demoName, demo, views, panels } = figure.spec;
    // The linked views follow a change of `view` themselves, which preserves the focus.
    if (this.#havePartsChanged(demoName, panels.join(), panelHost ?? views[0])) {
      this.#parts = panelHost?.createParts() ?? [createPlainView(figure)];
      if (demo.inputColors.length) {
        const attributes = { part: "inputs", role: "img", "aria-label": "The ten input colours" };
        this.#parts.push({
          slot: "views",
          node: createElement("div", attributes, ...demo.inputColors.map(createSwatch)),
        });
      }
      if (panels.includes("keys")) this.#parts.push(createKeysPanel(figure));
      for (const [name, slot] of Object.entries(this.#slots)) {
        setChildren(slot, ...this.#parts.map((part) => part.slot === name && part.node));
      }
      const hasSide = this.#parts.some((part) => part.slot === "side");
      this.root.className = ["frame", panelHost && "rich", hasSide && "has-side", panels.length && "has-panels"]
        .filter(Boolean)
        .join(" ");
      // So that a click anywhere in the figure gives it the keys.
      if (panels.length) this.root.tabIndex = -1;
      else this.root.removeAttribute("tabindex");
    }
    // Each time, because moving to another document drops both.
    const sheets = [css, ...(panelHost ? [panelHost.css] : [])].map((text) =>
      getStyleSheet(figure.host.ownerDocument, text),
    );
    if (sheets.at(-1) !== this.#shadowRoot.adoptedStyleSheets.at(-1)) this.#shadowRoot.adoptedStyleSheets = sheets;
    this.removeListeners();
    const { signal } = (this.#listeners = new AbortController());
    for (const part of this.#parts) part.listen?.(signal);
  }

  /** Listeners on the document would keep a removed figure alive. */
  removeListeners(): void {
    this.#listeners?.abort();
  }

  getAccentColor(): string {
    return getComputedStyle(this.#slots.views).outlineColor;
  }

  /** Returns whether every part is up to date. */
  render(state: PlayerState | undefined, progress: number | undefined, errors: Error[]): boolean {
    setText(this.#error, [...new Set(errors.map((error) => error.message))].join("\n"));
    this.root.classList.toggle("has-error", errors.length > 0);
    this.root.classList.toggle("broken", errors.length > 0 && !state);
    const isComplete = this.#parts.filter((part) => part.render?.(state) === false).length === 0;
    setText(this.#readout, this.#formatReadout(state, progress));
    this.#startButton.part.toggle("running", !!state?.isRunning);
    return isComplete;
  }

  announceStatus(text: string): void {
    setText(this.#status, text);
  }

  #formatReadout(state: PlayerState | undefined, progress: number | undefined): string {
    const { engine, spec } = this.#figure;
    if (!state || !engine) return "Loading…";
    if (progress !== undefined) return `Working… ${Math.floor(100 * progress)}%`;
    if (!spec.panels.length) return "";
    const iteration = `Iteration ${formatCount(engine.iteration)}`;
    if (engine.iterations === Infinity) return iteration;
    const rate = formatSignificant(Number(state.rate.toFixed(3)));
    return `${iteration} of ${formatCount(engine.iterations)} · radius ${state.radius.toFixed(2)} · rate ${rate}`;
  }

  #handleKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.#parts.some((part) => part.handleKey?.(event))) event.preventDefault();
    if (event.defaultPrevented || isKeyForControl(event)) event.stopPropagation();
  }
}
