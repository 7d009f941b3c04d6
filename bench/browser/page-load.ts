import type { SomGridElement } from "../../www/som-grid.ts";

export interface Latency {
  durationMs: number;
  /** 0 if the browser reported no task over 50 ms. */
  longestTaskMs: number;
}

declare global {
  var pageLoadLatency: Promise<Latency>;
}

/** Preload script: sets `pageLoadLatency` to the time until the first figure is rendered. It is serialized. */
export function observePageLoad() {
  const measurePageLoad = async () => {
    await customElements.whenDefined("som-grid");
    const figures = [...document.querySelectorAll<SomGridElement>("som-grid")];
    await figures[0].ready;
    const durationMs = performance.now();
    let longestTaskMs = 0;
    new PerformanceObserver((tasks) => {
      longestTaskMs = Math.max(longestTaskMs, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask", buffered: true });
    await Promise.all(figures.map((figure) => figure.ready));
    await new Promise((resolve) => setTimeout(resolve, 100));
    return { durationMs, longestTaskMs };
  };
  globalThis.pageLoadLatency = measurePageLoad();
}
