// User actions and queries on a page's figures, for all browsers. `index` selects a figure in document order.
import assert from "node:assert/strict";
import { resolve } from "node:path";

const WAIT_OPTIONS = { polling: 20, timeout: 60_000 };

/** Adds the methods below to a Puppeteer page or a `WebDriverPage`. */
export const addPageActions = (page) => Object.assign(page, pageActions);

const pageActions = {
  /** Waits until `condition(...args)` is truthy in the page. */
  waitUntil(condition, ...args) {
    return this.waitForFunction(condition, WAIT_OPTIONS, ...args);
  },

  /**
   * Waits for every figure's `ready`. `expectedErrors` maps a figure's index to a RegExp: exactly those figures must
   * reject, each with a matching message.
   */
  async waitForFigures({ expectedErrors = {} } = {}) {
    const rejections = await this.evaluate(async () => {
      await customElements.whenDefined("som-grid");
      const results = await Promise.allSettled([...document.querySelectorAll("som-grid")].map(({ ready }) => ready));
      return results.flatMap(({ status, reason }, index) =>
        status === "rejected" ? [[index, reason instanceof Error ? reason.message : `not an Error: ${reason}`]] : [],
      );
    });
    const messages = Object.fromEntries(rejections);
    for (const [index, message] of rejections) {
      assert.ok(index in expectedErrors, `ready of figure ${index} rejected: ${message}`);
    }
    for (const [index, pattern] of Object.entries(expectedErrors)) {
      assert.ok(index in messages, `ready of figure ${index} did not reject; expected ${pattern}`);
      assert.match(messages[index], pattern);
    }
  },

  /** Returns a handle to an element in a figure's shadow root. */
  async findElement(selector, index = 0) {
    const handle = await this.evaluateHandle((selector, index) => queryShadow(selector, index), selector, index);
    assert.ok(handle.asElement(), `figure ${index} has no element that matches ${selector}`);
    return handle.asElement();
  },

  /** Returns the viewport coordinates of `x`, `y`, which are fractions of an element's width and height. */
  async getClientPoint(selector, x, y, index) {
    return (await this.findElement(selector, index)).evaluate(
      (element, x, y) => {
        element.scrollIntoView({ block: "nearest" });
        const rect = element.getBoundingClientRect();
        return [Math.round(rect.left + x * rect.width), Math.round(rect.top + y * rect.height)];
      },
      x,
      y,
    );
  },

  /** Clicks the button or label with the accessible name `name`, then calls `waitForFigures(options)`. */
  async clickControl(name, index = 0, options = {}) {
    const handle = await this.evaluateHandle(
      (name, index) =>
        [...getFigure(index).shadowRoot.querySelectorAll("button, label")].find((element) =>
          [element.ariaLabel, element.textContent, element.querySelector("canvas")?.ariaLabel].includes(name),
        ),
      name,
      index,
    );
    assert.ok(handle.asElement(), `figure ${index} has no control named ${name}`);
    await handle.asElement().click();
    await this.waitForFigures(options);
  },

  /** Clicks a control and returns the file that it saves. In the page, that is `recorded.downloads[0]`. */
  async downloadFile(controlName, index) {
    await this.evaluate(() => (recorded.downloads.length = 0));
    await this.clickControl(controlName, index);
    await this.waitUntil(() => recorded.downloads.length);
    const { name, base64 } = await this.evaluate(async () => {
      const [{ name, blob }] = recorded.downloads;
      return { name, base64: new Uint8Array(await blob.arrayBuffer()).toBase64() };
    });
    const bytes = Buffer.from(base64, "base64");
    return { name, bytes, text: new TextDecoder().decode(bytes) };
  },

  /** Selects a file in a figure's file input. Returns after the `change` event, without waiting for the load. */
  async uploadFile(path, index = 0) {
    const input = await this.findElement("[type=file]", index);
    await input.evaluate((input) => {
      window.fileInputChanged = new Promise((resolve) => input.addEventListener("change", () => resolve()));
    });
    await input.uploadFile(resolve(path));
    await this.evaluate(() => window.fileInputChanged);
  },

  getText(selector, index) {
    return this.evaluate((selector, index) => queryShadow(selector, index).textContent, selector, index);
  },

  getErrorText(index) {
    return this.getText("[part=error]", index);
  },

  getAttribute(name, index) {
    return this.evaluate((name, index) => getFigure(index).getAttribute(name), name, index);
  },

  getGridProperty(name, index) {
    return this.evaluate((name, index) => getFigure(index).grid[name], name, index);
  },

  getWeights(index) {
    return this.evaluate((index) => [...getFigure(index).grid.weights()], index);
  },

  /** Returns the weights of a new `SomGrid(settings)` at `step`. */
  computeExpectedWeights(settings, step) {
    return this.evaluate(
      async (settings, step) => {
        const { init, SomGrid } = await import(`${location.origin}/som-grid.js`);
        await init();
        const grid = new SomGrid(settings);
        grid.seek(step);
        return [...grid.weights()];
      },
      settings,
      step,
    );
  },

  /** Returns the number of animation frames that the page requests during 15 frames without input. */
  countIdleFrameRequests() {
    return this.evaluate(async () => {
      await waitForFrames(8);
      const initialCount = recorded.frameRequestCount;
      await waitForFrames(15);
      return recorded.frameRequestCount - initialCount;
    });
  },
};
