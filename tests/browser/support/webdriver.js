// A subset of Puppeteer's Page and ElementHandle over W3C WebDriver, so that one test body runs in every browser.
import { setTimeout as sleep } from "node:timers/promises";

const ELEMENT_ID_KEY = "element-6066-11e4-a52e-4f735466cecf";
const RESIZE_TIMEOUT_MS = 30_000;

/** WebDriver's code points for the keys that are not characters. */
const KEY_CODES = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Escape: "\uE00C",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

export async function sendRequest(method, url, body, signal) {
  const response = await fetch(url, { method, body: JSON.stringify(body), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}: ${value.message} (${method} ${url})`);
  return value;
}

/** Arguments are passed as source text because JSON has no `undefined`, which default parameters depend on. */
const serializeArguments = (args) => args.map((value) => JSON.stringify(value) ?? "undefined").join(", ");

export class WebDriverSession {
  #url;
  #initialWindow;
  #currentWindow;
  #lastCommand = Promise.resolve();

  /** `initialWindow` stays open, because closing the last window ends the session. */
  constructor(url, initialWindow) {
    this.#url = url;
    this.#initialWindow = initialWindow;
  }

  /** Commands are queued, because a session has one current window. */
  sendCommand(windowHandle, method, path, body) {
    const command = this.#lastCommand.then(async () => {
      if (windowHandle !== this.#currentWindow) {
        await sendRequest("POST", `${this.#url}/window`, { handle: windowHandle });
        this.#currentWindow = windowHandle;
      }
      return sendRequest(method, this.#url + path, body);
    });
    this.#lastCommand = command.catch(() => {});
    return command;
  }

  async newPage() {
    const { handle } = await this.sendCommand(this.#initialWindow, "POST", "/window/new", { type: "window" });
    return new WebDriverPage((...command) => this.sendCommand(handle, ...command));
  }

  close() {
    return sendRequest("DELETE", this.#url, undefined, AbortSignal.timeout(30_000));
  }
}

class WebDriverPage {
  constructor(sendCommand) {
    this.sendCommand = sendCommand;
  }

  mouse = {
    /** Sends one event: Puppeteer's `steps` option is ignored. */
    move: (x, y) => this.#sendPointerAction({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 }),
    down: () => this.#sendPointerAction({ type: "pointerDown", button: 0 }),
    up: () => this.#sendPointerAction({ type: "pointerUp", button: 0 }),
    click: async (x, y) => {
      await this.mouse.move(x, y);
      await this.mouse.down();
      await this.mouse.up();
    },
  };

  keyboard = {
    press: (key) => {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEY_CODES[key] ?? key }));
      return this.sendCommand("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
  };

  #sendPointerAction(action) {
    return this.sendCommand("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions: [action] }] });
  }

  /** Unlike Puppeteer's `domcontentloaded`, waits for the `load` event. */
  goto(url) {
    return this.sendCommand("POST", "/url", { url });
  }

  /** Times out if `width` is below the minimum of the browser's window, about 450 pixels. */
  async setViewport({ width, height, ...unsupportedOptions }) {
    const [unsupportedName] = Object.keys(unsupportedOptions);
    if (unsupportedName) throw new Error(`WebDriver does not support the viewport option ${unsupportedName}`);
    // The toolbar's height is known only after layout, so the correction is repeated until the size is exact.
    for (const deadline = Date.now() + RESIZE_TIMEOUT_MS; ; await sleep(50)) {
      const [actualWidth, actualHeight] = await this.evaluate(() => [innerWidth, innerHeight]);
      if (actualWidth === width && actualHeight === height) return;
      if (Date.now() > deadline) {
        throw new Error(`viewport is ${actualWidth} × ${actualHeight}, expected ${width} × ${height}`);
      }
      const rect = await this.sendCommand("GET", "/window/rect");
      const toolbarHeight = Math.max(rect.height - actualHeight, 0);
      await this.sendCommand("POST", "/window/rect", { x: 0, y: 0, width, height: height + toolbarHeight });
    }
  }

  /** Evaluates an expression, in which `arguments` are `elementReferences`. The result is transferred as JSON. */
  async evaluateExpression(expression, elementReferences = []) {
    const script = `return (async () => JSON.stringify({ value: await (${expression}) }))();`;
    return JSON.parse(await this.sendCommand("POST", "/execute/sync", { script, args: elementReferences })).value;
  }

  evaluate(pageFunction, ...args) {
    const isExpression = typeof pageFunction === "string";
    return this.evaluateExpression(isExpression ? pageFunction : `(${pageFunction})(${serializeArguments(args)})`);
  }

  /** `pageFunction` must return an element, `null` or `undefined`. */
  async evaluateHandle(pageFunction, ...args) {
    const script = `return (${pageFunction})(${serializeArguments(args)});`;
    const reference = await this.sendCommand("POST", "/execute/sync", { script, args: [] });
    return { asElement: () => reference && new WebDriverElement(this, reference) };
  }

  async waitForFunction(condition, { polling, timeout }, ...args) {
    const deadline = Date.now() + timeout;
    while (!(await this.evaluateExpression(`Boolean(await (${condition})(${serializeArguments(args)}))`))) {
      if (Date.now() > deadline) throw new Error(`timeout of ${timeout} ms exceeded waiting for ${condition}`);
      await sleep(polling);
    }
  }

  /** Returns the viewport as PNG bytes. */
  async screenshot() {
    return Buffer.from(await this.sendCommand("GET", "/screenshot"), "base64");
  }

  close() {
    return this.sendCommand("DELETE", "/window");
  }
}

class WebDriverElement {
  #page;
  #reference;

  constructor(page, reference) {
    this.#page = page;
    this.#reference = reference;
  }

  evaluate(pageFunction, ...args) {
    const expression = `(${pageFunction})(arguments[0], ${serializeArguments(args)})`;
    return this.#page.evaluateExpression(expression, [this.#reference]);
  }

  async click() {
    const center = await this.evaluate((element) => {
      element.scrollIntoView({ block: "nearest", behavior: "instant" });
      const { left, top, width, height } = element.getBoundingClientRect();
      if (!width || !height) throw new Error(`cannot click an element that is not rendered: ${element.outerHTML}`);
      return [left + width / 2, top + height / 2];
    });
    await this.#page.mouse.click(...center);
  }

  async press(key) {
    await this.evaluate((element) => element.focus());
    await this.#page.keyboard.press(key);
  }

  /** Sets the value and dispatches the events from script, as Puppeteer does. */
  select(value) {
    return this.evaluate((select, value) => {
      select.value = value;
      for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
  }

  uploadFile(path) {
    return this.#page.sendCommand("POST", `/element/${this.#reference[ELEMENT_ID_KEY]}/value`, { text: path });
  }
}
