import { type Attributes, formatAttribute, toAttributeName } from "../api/attributes.ts";
import type { ProgramData } from "../api/engine-handle.ts";
import type { FullFigureContext } from "../element/context.ts";
import { prefersReducedMotion } from "../element/dom.ts";
import { loadData, type LoadedData, type LoadFailure } from "./load.ts";
import {
  areSameRequest,
  canBeRead,
  getAttributeSource,
  haveSameSource,
  type LoadRequest,
  pickTableOptions,
  resetStaleColumnOptions,
  type Source,
} from "./request.ts";
import { Task } from "./task.ts";

const MAX_UNDO_COUNT = 20;

/** A load that the reader started. It changes the attributes only if it succeeds. */
interface Replacement {
  request: LoadRequest;
  /** What the attributes asked for when it started. Another source there aborts it. */
  replaced: LoadRequest;
  /** The step to open at, paused. Without it, training starts. */
  step?: number;
}

type LoaderState =
  | { kind: "idle" }
  | { kind: "loading"; request: LoadRequest; task: Task }
  | { kind: "failed"; failure: LoadFailure }
  | { kind: "replacing"; replacement: Replacement; task: Task }
  /** The figure was removed from the page during a replacement. */
  | { kind: "suspended"; replacement: Replacement };

/**
 * Keeps the engine's data equal to what the attributes ask for, or reports why it is not.
 * Every decision compares whole requests, so no order of changes can leave old data under new attributes.
 */
export class Loader {
  data?: LoadedData;
  /** The reader's last file, if it failed. Other options may fix it. */
  rejectedFile?: LoadFailure;
  /** What the reader's files replaced, the latest last. */
  undoStack: { request: LoadRequest; step: number }[] = [];
  #state: LoaderState = { kind: "idle" };
  /** Stands in for the sample while there is no `src`. */
  #localRequest?: LoadRequest;
  readonly #figure: FullFigureContext;

  constructor(figure: FullFigureContext) {
    this.#figure = figure;
  }

  get task(): Task | undefined {
    return "task" in this.#state ? this.#state.task : undefined;
  }

  /** Why the attributes could not be honored. */
  get failure(): LoadFailure | undefined {
    return this.#state.kind === "failed" ? this.#state.failure : undefined;
  }

  /** Whether the engine holds the data of a source that the attributes no longer name, because theirs failed. */
  get hasStaleData(): boolean {
    return !!this.data && !!this.failure && !haveSameSource(this.data.request, this.failure.request);
  }

  /** What the attributes ask for, whether or not it has loaded. */
  get requestedSource(): Source | undefined {
    return this.#getRequestedData()?.source;
  }

  /** Whether freeing the engine would lose the data. */
  get hasUnrecoverableData(): boolean {
    return !!this.data && !canBeRead(this.data.request.source);
  }

  /** Follows the attributes. */
  sync(): void {
    const [request, state] = [this.#getRequestedData(), this.#state];
    if (!this.#figure.engine?.dimensionCount) this.data = undefined;
    if (!request) return this.#setState({ kind: "idle" });
    if ("replacement" in state && haveSameSource(state.replacement.replaced, request)) {
      if (state.kind === "suspended") void this.#replace(state.replacement);
      return;
    }
    if (state.kind === "loading" && areSameRequest(state.request, request)) return;
    // No option can fix a failed download.
    if (
      state.kind === "failed" &&
      (state.failure.blob ? areSameRequest : haveSameSource)(state.failure.request, request)
    )
      return;
    if (this.data && areSameRequest(this.data.request, request)) return this.#setState({ kind: "idle" });
    void this.#load(request);
  }

  retry(): void {
    this.#setState({ kind: "idle" });
    this.sync();
  }

  /** Closes any download, because the figure has left the page. `sync` resumes. */
  suspend(): void {
    const state = this.#state;
    if (state.kind === "replacing") this.#setState({ kind: "suspended", replacement: state.replacement });
    if (state.kind === "loading") this.#setState({ kind: "idle" });
    if (!this.#figure.engine) this.data = undefined;
  }

  cancel(): void {
    const state = this.#state;
    if (state.kind === "loading") this.#fail({ request: state.request, error: new Error("Loading was cancelled.") });
    else this.cancelReplacement();
  }

  cancelReplacement(): void {
    if (!("replacement" in this.#state)) return;
    this.#setState({ kind: "idle" });
    if (this.#figure.host.isConnected) this.sync();
  }

  /** Starts training on the reader's file. If that fails, the current run continues. */
  openFile(file: File): void {
    this.#startReplacement({ name: file.name, content: file, isLocal: true, isOnDisk: true }, {});
  }

  undo(): void {
    const { request, step } = this.undoStack.at(-1) ?? {};
    if (request) this.#startReplacement(request.source, request.options, step);
  }

  /** Applies table options to the rejected file, if there is one, or else to the attributes. */
  changeOptions(changes: Attributes): void {
    const request = this.rejectedFile?.request;
    if (request) this.#startReplacement(request.source, { ...request.options, ...changes });
    else this.changeAttributes(changes);
  }

  /** Applies table options that the reader chose. */
  changeAttributes(changes: Attributes): void {
    this.#figure.changeAttributes(resetStaleColumnOptions(changes));
  }

  /** A program has loaded data through the figure's `grid`. */
  adoptProgramData({ table, picture }: ProgramData): void {
    const input = this.#figure.spec.fileInput!;
    const options = (table?.options ?? []).map(([name, value]) => [toAttributeName(name), formatAttribute(value)]);
    const source = { name: "", isLocal: true, content: table?.text };
    const request = { input, source, options: pickTableOptions(Object.fromEntries(options)) };
    this.undoStack = [];
    this.#commit({ request, picture, table: this.#figure.engine!.getTableInfo() });
  }

  #getRequestedData(): LoadRequest | undefined {
    const { spec, attributes, host } = this.#figure;
    if (attributes.src || this.#localRequest?.input !== spec.fileInput) this.#localRequest = undefined;
    const input = spec.fileInput;
    const source = input && (this.#localRequest?.source ?? getAttributeSource(input, attributes.src, host.baseURI));
    return source && { input, source, options: pickTableOptions(attributes) };
  }

  #setState(state: LoaderState): void {
    this.task?.abort();
    this.#state = state;
    this.#figure.requestUpdate();
  }

  #createTask(): Task {
    return new Task(() => this.#figure.requestUpdate());
  }

  #fail(failure: LoadFailure): void {
    this.#setState({ kind: "failed", failure });
    this.#figure.dispatchEvent("som-error", failure.error);
  }

  async #load(request: LoadRequest): Promise<void> {
    const [task, current] = [this.#createTask(), this.data];
    const hasSameSource = !!current && haveSameSource(current.request, request);
    const blob = [current, this.failure].find((known) => known && haveSameSource(known.request, request))?.blob;
    if (current && !hasSameSource) [this.undoStack, this.rejectedFile] = [[], undefined];
    this.#setState({ kind: "loading", request, task });
    const { engine, module } = this.#figure;
    const onLoad = (data: LoadedData) => {
      this.data = data;
      this.#setState({ kind: "idle" });
    };
    const position = hasSameSource ? "current" : "configured";
    const failure = await loadData({ request, position, engine: engine!, module, task, current, blob, onLoad });
    if (failure && !task.signal.aborted) this.#fail(failure);
  }

  #startReplacement(source: Source, options: Attributes, step?: number): void {
    this.#figure.runAction(() => {
      const replaced = this.#getRequestedData()!;
      void this.#replace({
        request: { input: replaced.input, source, options: pickTableOptions(options) },
        replaced,
        step,
      });
    });
  }

  async #replace(replacement: Replacement): Promise<void> {
    const [task, figure, engine] = [this.#createTask(), this.#figure, this.#figure.engine!];
    const { request, step } = replacement;
    this.#setState({ kind: "replacing", replacement, task });
    const replaced =
      this.data && canBeRead(this.data.request.source) ? [{ request: this.data.request, step: engine.target }] : [];
    const onLoad = (data: LoadedData) => {
      const isUndo = step !== undefined;
      this.undoStack = isUndo ? this.undoStack.slice(0, -1) : [...this.undoStack, ...replaced].slice(-MAX_UNDO_COUNT);
      this.#commit(data);
      engine.stop();
      engine.requestSeek(step ?? (prefersReducedMotion() ? Infinity : 0));
      if (step === undefined && !prefersReducedMotion()) figure.start();
    };
    const failure = await loadData({ request, position: "zero", engine, module: figure.module, task, onLoad });
    if (!failure || task.signal.aborted) return;
    this.cancelReplacement();
    this.rejectedFile = failure.preview && failure;
    figure.reportError(failure.error);
  }

  /** Makes the attributes describe data that did not come from them. */
  #commit(data: LoadedData): void {
    const { request } = data;
    this.data = data;
    this.rejectedFile = undefined;
    this.#localRequest = request.source.isLocal ? request : undefined;
    this.#figure.writeAttributes({ ...request.options, src: request.source.url });
    this.#setState({ kind: "idle" });
  }
}
