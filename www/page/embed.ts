// embed.html: one figure, as large as its frame allows.
import { createFigure } from "./query.ts";
import { loadElementScript } from "./script.ts";

const MARGIN_PX = 8;
const MIN_SIZE_PX = 100;

const figure = createFigure(new URLSearchParams(location.search));

const setSize = (size: number) => figure.style.setProperty("--som-size", `${Math.floor(size)}px`);

/** Bisects for the largest size that does not overflow. */
function fitToFrame(): void {
  let [fitting, overflowing] = [MIN_SIZE_PX, Math.max(innerWidth, innerHeight)];
  while (overflowing - fitting > 1) {
    const size = (fitting + overflowing) / 2;
    setSize(size);
    if (figure.offsetHeight + 2 * MARGIN_PX <= innerHeight) fitting = size;
    else overflowing = size;
  }
  // A frame that must scroll anyway shows the map at its default size.
  if (fitting > MIN_SIZE_PX) setSize(fitting);
  else figure.style.removeProperty("--som-size");
}

document.body.style.cssText = `margin: ${MARGIN_PX}px; font-family: system-ui, sans-serif; background: Canvas`;
document.querySelector("main")?.append(figure);
// At the next frame, since an observer must not resize what it observes.
new ResizeObserver(() => requestAnimationFrame(fitToFrame)).observe(figure);
addEventListener("resize", fitToFrame);
loadElementScript();
