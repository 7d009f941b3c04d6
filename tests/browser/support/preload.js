// Functions that run in each page before its own scripts. They are serialized, so they import nothing.

/** Records in `recorded` the page's animation frame requests, downloads and figure events. */
export function installRecorder() {
  const recorded = { frameRequestCount: 0, maxPendingFrameCount: 0, downloads: [], events: [] };

  const pendingFrameIds = new Set();
  const { requestAnimationFrame: requestFrame, cancelAnimationFrame: cancelFrame } = window;
  window.requestAnimationFrame = (callback) => {
    const id = requestFrame((timestamp) => {
      pendingFrameIds.delete(id);
      callback(timestamp);
    });
    recorded.frameRequestCount++;
    recorded.maxPendingFrameCount = Math.max(recorded.maxPendingFrameCount, pendingFrameIds.add(id).size);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    pendingFrameIds.delete(id);
    cancelFrame(id);
  };

  const blobsByUrl = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobsByUrl.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    recorded.downloads.push({ name: this.download, blob: blobsByUrl.get(this.href) });
  };

  for (const type of ["som-finish", "som-error"]) addEventListener(type, () => recorded.events.push(type));

  window.recorded = recorded;
  /** Uses the original `requestAnimationFrame`, so that these frames are not recorded. */
  window.waitForFrames = async (count) => {
    while (count-- > 0) await new Promise((resolve) => requestFrame(resolve));
  };
}

/** Defines the globals that evaluated functions use. `index` selects a figure in document order. */
export function installPageHelpers() {
  window.getFigure = (index = 0) => document.querySelectorAll("som-grid")[index];
  window.queryShadow = (selector, index) => window.getFigure(index).shadowRoot.querySelector(selector);
  /** Returns the RGBA bytes at `x`, `y`, which are fractions of the canvas's width and height. */
  window.getPixelColor = (canvas, x, y) => [
    ...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data,
  ];
}

/** Substitutes for Puppeteer's `pageerror` event, which WebDriver lacks. */
export function recordUncaughtErrors() {
  window.uncaughtErrors = [];
  addEventListener("error", (event) => window.uncaughtErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => window.uncaughtErrors.push(`${event.reason}`));
}
