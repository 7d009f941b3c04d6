import { SomGridElement } from "./element/element.ts";

export { init, SomGrid } from "./api/som-grid.ts";
export type { TableSummary } from "./api/table-summary.ts";
export type { Settings, TableOptions } from "./generated/catalog.ts";
export { SomGridElement };

declare global {
  interface HTMLElementTagNameMap {
    "som-grid": SomGridElement;
  }
}

// A page may include the script twice. The first copy serves every figure.
if (globalThis.customElements && !customElements.get("som-grid")) customElements.define("som-grid", SomGridElement);
