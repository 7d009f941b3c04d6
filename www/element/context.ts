// The interfaces between a figure and its parts.
import type { Attributes } from "../api/attributes.ts";
import type { Engine, PlayerState } from "../generated/core_engine.js";
import type { Engine as FullEngine } from "../generated/full_engine.js";
import type * as FullModule from "../som-grid-full.ts";
import type { LayoutSpec } from "./layout-spec.ts";

/** What a part may use of its figure. */
export interface FigureContext<E extends Engine = Engine> {
  readonly host: HTMLElement;
  /** The outermost element in the shadow root. */
  readonly root: HTMLElement;
  /** The attributes that the engine accepted last. */
  readonly attributes: Attributes;
  readonly spec: LayoutSpec;
  /** Absent until the wasm has loaded, and while a removed figure has freed it. */
  readonly engine: E | undefined;
  start(): void;
  stop(): void;
  reset(): void;
  /** Runs a reader's action, and shows any error that it throws. */
  runAction(action: (engine: E) => void): void;
  /** Writes the attributes if the engine accepts them, and shows the error if not. `undefined` removes one. */
  changeAttributes(changes: Attributes): void;
  /** Writes attributes that are known to be valid. */
  writeAttributes(changes: Attributes): void;
  /** Shows an error until the reader's next action. */
  reportError(error: Error): void;
  /** Tells a screen reader. */
  announceStatus(text: string): void;
  dispatchEvent(type: string, detail?: unknown): void;
  requestUpdate(): void;
  /** Rejects if the attributes cannot take effect. */
  waitUntil(condition: (state: PlayerState) => boolean): Promise<void>;
  getAccentColor(): string;
}

export interface FullFigureContext extends FigureContext<FullEngine> {
  /** Available whenever `engine` is. */
  readonly module: typeof FullModule;
  /** The URL of the main script. */
  readonly scriptUrl: string;
}

export type SlotName = "top" | "views" | "under" | "actions" | "below" | "side" | "alert";

/** A piece of a figure. */
export interface Part {
  slot: SlotName;
  node: Node;
  /** `state` is absent until the engine has loaded. Returning `false` requests another update. */
  render?(state: PlayerState | undefined): boolean | void;
  /** Adds listeners outside the part, until `signal` is aborted. */
  listen?(signal: AbortSignal): void;
  /** Returns whether it used the key. */
  handleKey?(event: KeyboardEvent): boolean;
}
