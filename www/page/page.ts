import { startPlayground } from "./playground.ts";
import { loadElementScript } from "./script.ts";

/** Figures grow as their panels load, which pushes the section that the URL names out of view. */
async function restoreScrollTarget(): Promise<void> {
  const target = document.getElementById(location.hash.includes("=") ? "playground" : location.hash.slice(1));
  if (!target) return;
  let hasInteracted = false;
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (hasInteracted = true), { once: true, passive: true });
  await customElements.whenDefined("som-grid");
  // A figure shows its own error.
  await Promise.allSettled(Array.from(document.querySelectorAll("som-grid"), (figure) => figure.ready));
  if (!hasInteracted) target.scrollIntoView();
}

loadElementScript();
startPlayground();
void restoreScrollTarget();
