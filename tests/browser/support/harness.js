// Declares test suites that run against the built dist/ in real browsers.
import assert from "node:assert/strict";
import { after, afterEach, before, describe } from "node:test";
import { trackWasmMemories } from "../../../bench/browser/wasm-memory.ts";
import { launchBrowser } from "../../../scripts/browsers.ts";
import { startServer } from "../../../scripts/server.ts";
import { addPageActions } from "./page-actions.js";
import { installPageHelpers, installRecorder, recordUncaughtErrors } from "./preload.js";
import { launchWebKit } from "./webkit.js";

export const MODULE_SCRIPT = '<script type="module" src="/som-grid.js"></script>';
export const STANDALONE_SCRIPT = '<script src="/som-grid.standalone.js" defer></script>';
export const SCRIPT_TAGS = { module: MODULE_SCRIPT, "standalone script": STANDALONE_SCRIPT };

const PRELOAD_PATH = "/test-preload.js";

export const createHtml = (body, head = MODULE_SCRIPT) =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>Post</title><link rel="icon" href="/icon.svg">${head}</head><body>${body}</body></html>`;

/** One browser and one server, shared by the tests of a suite. */
class Site {
  #pages = [];
  #uncaughtErrors = [];
  #isWebKit;

  constructor(browserName) {
    this.browserName = browserName;
    this.#isWebKit = browserName === "webkit";
  }

  async start() {
    this.server = await startServer({ "/": "dist" }, (html) => this.#injectPreloadTag(html));
    this.browser = await (this.#isWebKit ? launchWebKit() : launchBrowser(this.browserName));
  }

  /** WebDriver has no preload scripts, so in WebKit each HTML page loads them with a tag. */
  #injectPreloadTag(html) {
    return this.#isWebKit ? html.replace("<head>", `<head><script src="${PRELOAD_PATH}"></script>`) : html;
  }

  /**
   * Opens a path or URL in a new page, without waiting for its figures.
   * `routes` are served until the test ends. `preload` runs in the page before its scripts.
   * `beforeNavigation(page)` runs in Node.
   */
  async openUrl(url, { routes, viewport, preload, beforeNavigation } = {}) {
    Object.assign(this.server.routes, routes);
    const page = addPageActions(await this.browser.newPage());
    this.#pages.push(page);
    await page.setViewport({ width: 1100, height: 900, ...viewport });
    const preloads = [trackWasmMemories, installRecorder, installPageHelpers, ...(preload ? [preload] : [])];
    const source = preloads.map((script) => `(${script})();`).join("\n");
    if (this.#isWebKit) {
      this.server.routes[PRELOAD_PATH] = (response) => response.end(`(${recordUncaughtErrors})();\n${source}`);
    } else {
      await page.evaluateOnNewDocument(source);
      page.on("pageerror", (error) => {
        // Firefox reports CSP violations as page errors. The CSP tests listen for violations themselves.
        if (!error.message.startsWith("Content-Security-Policy:")) this.#uncaughtErrors.push(error);
      });
    }
    await beforeNavigation?.(page);
    await page.goto(new URL(url, this.server.url).href, { waitUntil: "domcontentloaded" });
    return page;
  }

  /** Opens a page with this `body` and, unless `wait` is false, calls `waitForFigures`. Takes `openUrl`'s options too. */
  async openHtml(body, { head, headers, wait = true, expectedErrors, ...options } = {}) {
    const html = this.#injectPreloadTag(createHtml(body, head));
    this.server.routes["/post.html"] = (response) => response.writeHead(200, headers).end(html);
    const page = await this.openUrl("/post.html", options);
    if (wait) await page.waitForFigures({ expectedErrors });
    return page;
  }

  /** Loads another path or URL in `page`, without waiting for its figures. */
  async navigate(page, url) {
    await this.#collectUncaughtErrors(page);
    await page.goto(new URL(url, this.server.url).href, { waitUntil: "domcontentloaded" });
  }

  /** WebKit's errors are stored in the document, so they must be read before it is unloaded. */
  async #collectUncaughtErrors(page) {
    if (this.#isWebKit) this.#uncaughtErrors.push(...(await page.evaluate(() => window.uncaughtErrors.splice(0))));
  }

  /** Closes the pages and removes the routes of a test. Fails if a page had an uncaught error. */
  async reset() {
    for (const page of this.#pages.splice(0)) {
      try {
        await this.#collectUncaughtErrors(page);
      } finally {
        await page.close();
      }
    }
    for (const path of Object.keys(this.server.routes)) if (path !== "/") delete this.server.routes[path];
    this.server.requestedPaths.length = 0;
    assert.deepEqual(this.#uncaughtErrors.splice(0), []);
  }

  async stop() {
    this.server?.close();
    await this.browser?.close();
  }
}

function describeInBrowsers(browserNames, title, declareTests) {
  for (const browserName of browserNames) {
    describe(`${title}, in ${browserName}`, () => {
      const site = new Site(browserName);
      before(() => site.start());
      afterEach(() => site.reset());
      after(() => site.stop());
      declareTests(site);
    });
  }
}

/** For tests that use only the page actions and the methods of `WebDriverPage`. */
export const describeInAllBrowsers = (title, declareTests) =>
  describeInBrowsers(["chromium", "firefox", "webkit"], title, declareTests);

/** For tests that need Puppeteer: narrow viewports, pixel ratios, frames, file URLs, network events. */
export const describeInChromiumAndFirefox = (title, declareTests) =>
  describeInBrowsers(["chromium", "firefox"], title, declareTests);

/** For tests that need the DevTools protocol: media features, touch, the accessibility tree, printing. */
export const describeInChromium = (title, declareTests) => describeInBrowsers(["chromium"], title, declareTests);
