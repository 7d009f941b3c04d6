import { SETTINGS } from "../generated/catalog.ts";
import type { SomGridElement } from "../som-grid.ts";

export const isSetting = (name: string): boolean => Object.hasOwn(SETTINGS, name);

/** Copies only settings, so that a link cannot add a handler or a style. */
export function createFigure(query: URLSearchParams): SomGridElement {
  const figure = document.createElement("som-grid");
  for (const [name, value] of query) if (isSetting(name)) figure.setAttribute(name, value);
  return figure;
}
