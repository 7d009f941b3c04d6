import { ATTRIBUTE_NAMES, type Attributes, parseAttribute, serializeSettings } from "../api/attributes.ts";
import { type EngineHandle, HANDLE } from "../api/engine-handle.ts";
import { coreEngine, fullEngine, panels } from "../api/modules.ts";
import { SomGrid } from "../api/som-grid.ts";
import { convertTrap, SCRIPT_URL } from "../api/wasm.ts";
import type { Engine, PlayerState } from "../generated/core_engine.js";
import type { PanelHost } from "../panels/host.ts";
import { formatCount } from "../render/format.ts";
import type { FigureContext, FullFigureContext } from "./context.ts";
import { createChangeDetector, prefersReducedMotion } from "./dom.ts";
import { EngineSlot } from "./engine-slot.ts";
import { yieldToEventLoop } from "./event-loop.ts";
import { type LayoutSpec, resolveLayout } from "./layout-spec.ts";
import { Layout } from "./layout.ts";
import { FRAME_BUDGET_MS, scheduleUpdate } from "./loop.ts";
import { VisibilityObserver } from "./visibility.ts";

/** How far the current attributes have got. */
type Lifecycle =
  { kind: "stale" } | { kind: "loading-modules" } | { kind: "applied" } | { kind: "failed"; error: Error };

interface Waiter {
  condition(state: PlayerState, isDrawn: boolean): boolean;
  resolve(): void;
  reject(error: Error): void;
}

/** The controller of one `<som-grid>`. Its attributes are the only settings: the controls write them too. */
export class Figure implements FigureContext {
  attributes: Attributes = {};
  spec: LayoutSpec = resolveLayout({});
  readonly host: HTMLElement;
  readonly scriptUrl = SCRIPT_URL;
  readonly #slot = new EngineSlot();
  readonly #layout: Layout;
  readonly #visibility: VisibilityObserver;
  readonly #waiters = new Set<Waiter>();
  readonly #hasAutoplayChanged = createChangeDetector();
  readonly #hasFinishChanged = createChangeDetector();
  readonly #grid = new SomGrid({ [HANDLE]: this.#createHandle() } as object);
  #lifecycle: Lifecycle = { kind: "stale" };
  #pendingStart?: "now" | "when-visible";
  #actionError?: Error;
  #panelHost?: PanelHost;
  #connection?: AbortController;
  #isUpdateQueued = false;

  constructor(host: HTMLElement) {
    this.host = host;
    this.#layout = new Layout(this);
    this.#visibility = new VisibilityObserver(this.root, () => this.requestUpdate());
  }

  get root(): HTMLElement {
    return this.#layout.root;
  }

  get engine(): Engine | undefined {
    return this.#slot.engine;
  }

  get module(): typeof fullEngine.value {
    return fullEngine.value;
  }

  get isRunning(): boolean {
    return this.host.isConnected && (this.engine?.getState().isRunning ?? this.#pendingStart === "now");
  }

  connect(): void {
    // A document without a window, such as a template's, is never rendered.
    if (!this.#isInPage()) return;
    this.#connection?.abort();
    this.#visibility.observe((this.#connection = new AbortController()).signal);
    this.#layout.arrange(this.spec.isRich ? this.#panelHost : undefined);
    this.invalidateSettings();
    this.#applyAttributes();
  }

  disconnect(): void {
    this.#connection?.abort();
    this.#layout.removeListeners();
    scheduleUpdate(this);
    // A figure that is only being moved is connected again by then.
    queueMicrotask(() => {
      if (this.#isInPage()) return;
      this.engine?.resetClock();
      if (!this.#panelHost?.loader.hasUnrecoverableData) this.#slot.release();
      this.#panelHost?.loader.suspend();
    });
  }

  /** Attributes that change in one task take effect together. */
  invalidateSettings(): void {
    this.#lifecycle = { kind: "stale" };
    this.#actionError = undefined;
    this.requestUpdate();
  }

  requestUpdate(): void {
    if (this.#isUpdateQueued) return;
    this.#isUpdateQueued = true;
    queueMicrotask(() => {
      this.#isUpdateQueued = false;
      this.update();
    });
  }

  getGrid(): SomGrid | undefined {
    this.#applyAttributes();
    return this.#slot.module && this.#grid;
  }

  waitUntil(condition: Waiter["condition"]): Promise<void> {
    this.requestUpdate();
    return new Promise((resolve, reject) => this.#waiters.add({ condition, resolve, reject }));
  }

  async waitUntilReady(): Promise<void> {
    const isSettled = (state: PlayerState, isDrawn: boolean) =>
      !this.#panelHost?.loader.task && (state.isRunning ? !state.isSeeking : !state.isBusy && isDrawn);
    await this.waitUntil(isSettled);
    while (this.#panelHost?.exporter.task) {
      await this.#panelHost.exporter.waitUntilDone();
      await this.waitUntil(isSettled);
    }
  }

  start(): void {
    this.#pendingStart = "now";
    this.#applyAttributes();
    this.#startIfDue();
    this.requestUpdate();
  }

  stop(): void {
    const { snapshot } = this.#slot;
    if (snapshot) snapshot.isRunning = false;
    this.#panelHost?.loader.cancelReplacement();
    this.#pause((engine) => engine.stop());
  }

  reset(): void {
    const { snapshot } = this.#slot;
    if (snapshot) Object.assign(snapshot, { seed: undefined, target: 0, isRunning: false });
    this.#pause((engine) => engine.reset());
  }

  runAction(action: (engine: Engine) => void): void {
    this.#actionError = undefined;
    this.#applyAttributes();
    try {
      if (this.engine) action(this.engine);
    } catch (error) {
      this.reportError(convertTrap(error));
    }
    this.requestUpdate();
  }

  changeAttributes(changes: Attributes): void {
    this.runAction(() => {
      this.#slot.configure(this.#slot.module!, serializeSettings({ ...this.attributes, ...changes }));
      this.writeAttributes(changes);
    });
  }

  writeAttributes(changes: Attributes): void {
    this.attributes = { ...this.attributes, ...changes };
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) this.host.removeAttribute(name);
      else this.host.setAttribute(name, value);
    }
  }

  reportError(error: Error): void {
    this.#actionError = error;
    this.dispatchEvent("som-error", error);
    this.requestUpdate();
  }

  announceStatus(text: string): void {
    this.#layout.announceStatus(text);
  }

  getAccentColor(): string {
    return this.#layout.getAccentColor();
  }

  /** Listeners run after the figure's own work, so they may do anything to it. */
  dispatchEvent(type: string, detail?: unknown): void {
    queueMicrotask(() => this.host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })));
  }

  /** Works, draws, and schedules the next update. Playback advances only when the loop passes `timeMs`. */
  update(timeMs?: number, budgetMs = FRAME_BUDGET_MS): void {
    if (!this.#isInPage()) return;
    this.#applyAttributes();
    this.#startIfDue();
    const [{ engine }, { isVisible, isInViewport, isNearViewport }] = [this, this.#visibility];
    // A seek or an analysis ends, so it continues out of view, unless it is long and nothing waits for it.
    const shouldCatchUp = (state?: PlayerState) =>
      !!state?.isBusy &&
      (state.isSeeking || !state.isRunning) &&
      (!state.hasLongWork || isNearViewport || this.#waiters.size > 0);
    let state = engine?.getState();
    if (!isVisible) engine?.resetClock();
    if (shouldCatchUp(state) || (state?.isBusy && isVisible && timeMs !== undefined)) {
      engine?.runFrame(timeMs ?? 0, budgetMs);
      state = engine?.getState();
    }
    const isDrawn = this.#render(state);
    this.#settleWaiters(state, isDrawn);

    const hasPendingWork = shouldCatchUp(state) || !isDrawn;
    if (isVisible && (state?.isBusy || hasPendingWork)) scheduleUpdate(this, "frame");
    else if (hasPendingWork) scheduleUpdate(this, "task");
    // No observer reports that a transparent figure has become opaque.
    else scheduleUpdate(this, state && isInViewport && (state.isBusy || this.#pendingStart) ? "poll" : undefined);
  }

  #isInPage(): boolean {
    return this.host.isConnected && !!this.host.ownerDocument.defaultView;
  }

  /** Why the attributes cannot take effect. */
  #getError(): Error | undefined {
    return this.#lifecycle.kind === "failed" ? this.#lifecycle.error : this.#panelHost?.loader.failure?.error;
  }

  #render(state: PlayerState | undefined): boolean {
    const [{ engine }, panelHost] = [this, this.#panelHost];
    if (engine && this.#hasFinishChanged(engine.isFinished) && engine.isFinished) {
      this.announceStatus(`Finished after ${formatCount(engine.iteration)} steps`);
      this.dispatchEvent("som-finish");
    }
    const progress = panelHost?.loader.task?.progress ?? state?.progress ?? panelHost?.exporter.task?.progress;
    const errors = [this.#actionError, this.#getError()].filter(
      (error): error is Error => !!error && !panelHost?.showsError(error),
    );
    this.root.classList.toggle("has-stale-data", !!panelHost?.loader.hasStaleData);
    return this.#layout.render(state, progress, errors);
  }

  #settleWaiters(state: PlayerState | undefined, isDrawn: boolean): void {
    const { kind } = this.#lifecycle;
    const error = kind === "failed" || kind === "applied" ? this.#getError() : undefined;
    for (const waiter of this.#waiters) {
      if (error) waiter.reject(error);
      else if (kind === "applied" && state && waiter.condition(state, isDrawn)) waiter.resolve();
      else continue;
      this.#waiters.delete(waiter);
    }
  }

  #pause(action: (engine: Engine) => void): void {
    this.runAction((engine) => {
      action(engine);
      this.announceStatus(`Paused at step ${formatCount(engine.iteration)}`);
    });
    // This overrules the current `autoplay`, even one that the engine has not seen yet.
    this.#consumeAutoplayChange();
    this.#pendingStart = undefined;
  }

  #consumeAutoplayChange(): boolean {
    return this.#hasAutoplayChanged(this.host.getAttribute("demo"), this.host.getAttribute("autoplay"));
  }

  #startIfDue(): void {
    const [{ engine }, pendingStart] = [this, this.#pendingStart];
    if (!engine || !pendingStart || (pendingStart === "when-visible" && !this.#visibility.isVisible)) return;
    if (pendingStart === "now") this.announceStatus("Training");
    if (pendingStart === "now" || !prefersReducedMotion()) engine.start();
    this.#pendingStart = undefined;
  }

  #applyAttributes(): void {
    if (this.#lifecycle.kind !== "stale" || !this.#isInPage()) return;
    const attributes = Object.fromEntries(
      ATTRIBUTE_NAMES.map((name) => [name, this.host.getAttribute(name) ?? undefined]),
    );
    const spec = resolveLayout(attributes);
    // A figure never moves back to the core, and a new one uses the full engine if the page has it.
    const isFull = spec.isRich || (!!fullEngine.value && (this.#slot.module ?? fullEngine.value) === fullEngine.value);
    const engineModule = isFull ? fullEngine : coreEngine;
    // Until there is a run to keep showing, reserve the space that these attributes will need.
    if (!this.#slot.module) this.#arrange(spec);
    const missing = [engineModule, ...(spec.isRich ? [panels] : [])].filter((module) => !module.value);
    if (missing.length) return this.#loadModules(missing);
    try {
      this.#slot.configure(engineModule.value!, serializeSettings(attributes));
    } catch (error) {
      return this.#fail(convertTrap(error));
    }
    this.#lifecycle = { kind: "applied" };
    this.attributes = attributes;
    if (this.#consumeAutoplayChange() && this.#pendingStart !== "now") {
      this.#pendingStart = parseAttribute("autoplay", attributes.autoplay ?? "false") ? "when-visible" : undefined;
    }
    this.#arrange(spec);
    if (isFull) this.#panelHost?.sync();
  }

  #arrange(spec: LayoutSpec): void {
    this.spec = spec;
    // The panels use `engine` only once a rich figure has configured it, which makes it a full one.
    if (spec.isRich && panels.value)
      this.#panelHost ??= new panels.value.PanelHost(this as FigureContext as FullFigureContext);
    this.#layout.arrange(spec.isRich ? this.#panelHost : undefined);
  }

  /** Applies the attributes again as each module arrives, so that the panels reserve their space before the wasm. */
  #loadModules(modules: { load(): Promise<unknown> }[]): void {
    const lifecycle = (this.#lifecycle = { kind: "loading-modules" });
    // In a task of its own, or a page full of figures would start as one long task.
    void Promise.race(modules.map((module) => module.load()))
      .then(yieldToEventLoop)
      .then(
        () => this.#lifecycle === lifecycle && this.invalidateSettings(),
        (error: Error) => this.#lifecycle === lifecycle && this.#fail(error),
      );
  }

  #fail(error: Error): void {
    this.#lifecycle = { kind: "failed", error };
    this.dispatchEvent("som-error", error);
    this.requestUpdate();
  }

  #createHandle(): EngineHandle {
    return {
      getEngine: () => {
        this.#applyAttributes();
        if (!this.engine) {
          if (this.spec.fileInput)
            throw new Error(`this figure freed its ${this.spec.fileInput} when it was removed; add it to a page again`);
          this.#slot.restore();
          this.#slot.engine?.finishSeek();
        }
        return this.engine!;
      },
      notifyChange: (data) => {
        if (data) this.#panelHost?.loader.adoptProgramData(data);
        this.requestUpdate();
      },
    };
  }
}
