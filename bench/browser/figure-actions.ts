// User actions on a figure, through the element and its controls.
import type { SomGridElement } from "../../www/som-grid.ts";

const queryShadowAll = <T extends Element>(figure: SomGridElement, selector: string) => [
  ...figure.shadowRoot!.querySelectorAll<T>(selector),
];

/** `query` holds the attributes, as a query string. */
export async function createFigure(query: string): Promise<SomGridElement> {
  const figure = document.createElement("som-grid") as SomGridElement;
  for (const [name, value] of new URLSearchParams(query)) figure.setAttribute(name, value);
  await document.body.appendChild(figure).ready;
  return figure;
}

/** Reads a pixel, because a canvas defers rasterization until its pixels are needed. */
export async function waitForRender(figure: SomGridElement) {
  await figure.ready;
  for (const canvas of queryShadowAll<HTMLCanvasElement>(figure, "canvas").slice(0, 4)) {
    canvas.getContext("2d")!.getImageData(0, 0, 1, 1);
  }
}

/** Selects `file` in the file input, and waits until training starts. */
export async function uploadFile(figure: SomGridElement, file: File) {
  const [input] = queryShadowAll<HTMLInputElement>(figure, "[type=file]");
  const transfer = new DataTransfer();
  transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change"));
  await figure.ready;
  if (!figure.running) throw new Error(queryShadowAll(figure, "[part=error]")[0].textContent);
}

/** Returns a paused figure that has loaded `file`. */
export async function createLoadedFigure(demo: string, file: File): Promise<SomGridElement> {
  const figure = await createFigure(`demo=${demo}`);
  await uploadFile(figure, file);
  figure.stop();
  await figure.ready;
  return figure;
}

export async function seekToEnd(figure: SomGridElement) {
  figure.setAttribute("at", "end");
  await waitForRender(figure);
}

export function playToEnd(figure: SomGridElement): Promise<void> {
  return new Promise((resolve) => {
    figure.addEventListener("som-finish", () => resolve());
    figure.start();
  });
}

/** Clicks an export button, and waits until the download would start. */
export function downloadFile(figure: SomGridElement, buttonText: string): Promise<void> {
  return new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = () => resolve();
    queryShadowAll<HTMLButtonElement>(figure, "button")
      .find((button) => button.textContent === buttonText)!
      .click();
  });
}
