import { html, nothing, type TemplateResult } from "lit-html";
import { createChangeDetector } from "../element/dom.ts";
import type { PlayerState } from "../generated/full_engine.js";
import type { PanelContext } from "./context.ts";

/** Copies text and shows it too, since a frame or a plain-HTTP page may have no clipboard. */
export class ClipboardBox {
  #copied?: { text: string; note: string };
  readonly #context: PanelContext;
  readonly #hasFigureChanged = createChangeDetector();

  constructor(context: PanelContext) {
    this.#context = context;
  }

  async copyText(text: string, remark = ""): Promise<void> {
    const { figure } = this.#context;
    this.#clearIfStale(figure.engine?.getState());
    const copied = (this.#copied = { text, note: "" });
    figure.requestUpdate();
    try {
      await navigator.clipboard.writeText(text);
      copied.note = `Copied. ${remark}`;
    } catch {
      copied.note = `Copy the selected text. ${remark}`;
      // After the update that renders it.
      queueMicrotask(() => [...figure.root.querySelectorAll("textarea")].find((box) => box.value === text)?.select());
    }
    figure.announceStatus(copied.note);
    figure.requestUpdate();
  }

  render(state: PlayerState | undefined): TemplateResult | typeof nothing {
    this.#clearIfStale(state);
    if (!this.#copied) return nothing;
    const { text, note } = this.#copied;
    return html`<div class="copied"><textarea readonly rows="3" aria-label="Copied text" .value=${text}></textarea><p>${note}</p></div>`;
  }

  /** Playback alone does not clear the text, or it could not be copied by hand from a playing figure. */
  #clearIfStale(state: PlayerState | undefined): void {
    const { figure, loader } = this.#context;
    const step = state?.isRunning ? "playing" : `${state?.targetStep} ${state?.isExternallyModified && state.version}`;
    if (this.#hasFigureChanged(JSON.stringify(figure.attributes), figure.engine?.seed, loader.data, step))
      this.#copied = undefined;
  }
}
