// A figure in a host page: its resource use and its isolation from the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import {
  describeInChromiumAndFirefox,
  describeInChromium,
  MODULE_SCRIPT,
  STANDALONE_SCRIPT,
} from "./support/harness.js";

const SPACER = '<div style="height: 3000px"></div>';

describeInChromiumAndFirefox("an embedded figure", (site) => {
  for (const [variant, head] of Object.entries({
    standalone: STANDALONE_SCRIPT + STANDALONE_SCRIPT,
    mixed: MODULE_SCRIPT + STANDALONE_SCRIPT,
  })) {
    it(`runs six figures on one wasm instance, with the script included twice (${variant})`, async () => {
      const attributeLists = ["", 'demo="lines"', 'demo="colors"', 'demo="<img src=x>"', 'seed="1"', 'seed="1"'];
      const page = await site.openHtml(
        attributeLists
          .map((attributes) => `<som-grid ${attributes} style="float: left; width: 300px"></som-grid>`)
          .join(""),
        { head, expectedErrors: { 3: /demo cannot be "<img src=x>"/ } },
      );
      assert.equal(await page.evaluate(() => wasmMemories.length), 1);
      assert.match(await page.getErrorText(3), /demo cannot be "<img src=x>"/);
      assert.deepEqual(await page.evaluate(() => [queryShadow("img", 3), recorded.events]), [null, ["som-error"]]);
      for (const index of [0, 1, 2, 4]) await page.evaluate((index) => getFigure(index).start(), index);
      await page.waitUntil(() => [0, 1, 2, 4].every((index) => getFigure(index).grid.iteration > 3));
      assert.deepEqual(
        [await page.getGridProperty("iteration", 5), await page.evaluate(() => recorded.maxPendingFrameCount)],
        [0, 1],
      );
    });
  }

  it("applies attribute changes, keeps its state after an invalid value, and recovers", async () => {
    const page = await site.openHtml('<som-grid demo="lines" seed="3" at="400"></som-grid>');
    const setAttributes = async (attributes, options) => {
      await page.evaluate(
        (attributes) => Object.entries(attributes).forEach((pair) => getFigure().setAttribute(...pair)),
        attributes,
      );
      await page.waitForFigures(options);
    };
    await setAttributes({ lattice: "hex", wrap: "", rows: 8 });
    const weights = await page.computeExpectedWeights(
      { demo: "lines", seed: 3, lattice: "hex", wrap: true, rows: 8 },
      400,
    );
    assert.deepEqual([await page.getWeights(), await page.getErrorText()], [weights, ""]);
    await setAttributes({ rate: "fast" }, { expectedErrors: { 0: /rate cannot be "fast"/ } });
    assert.match(await page.getErrorText(), /rate cannot be "fast"/);
    assert.deepEqual(await page.getWeights(), weights);
    await setAttributes({ rate: "0.2", at: 7 });
    assert.deepEqual([await page.getErrorText(), await page.getGridProperty("iteration")], ["", 7]);
    await setAttributes({ demo: "table" });
    assert.deepEqual([await page.getGridProperty("dimensions"), await page.getGridProperty("iteration")], [4, 7]);
    await setAttributes({ demo: "colors" });
    assert.deepEqual([await page.getGridProperty("dimensions"), await page.getErrorText()], [3, ""]);
  });

  it("keeps its state when it is detached and reattached", async () => {
    const page = await site.openHtml(
      '<som-grid demo="lines"></som-grid><som-grid demo="table"></som-grid><som-grid></som-grid>',
    );
    await page.evaluate(() => {
      [0, 1].forEach((index) => getFigure(index).grid.step(700));
      getFigure(2).grid.feed([1, 2, 3]);
    });
    const getAllWeights = () => Promise.all([0, 1, 2].map((index) => page.getWeights(index)));
    const initialWeights = await getAllWeights();
    await page.evaluate(async () => {
      const figures = [...document.body.children];
      document.body.replaceChildren();
      await waitForFrames(2);
      document.body.append(...figures);
    });
    await page.waitForFigures();
    assert.deepEqual(await getAllWeights(), initialWeights);
  });

  it("leaks no frame loop or wasm memory over 100 navigations", async () => {
    const page = await site.openHtml("");
    const { memorySizes, maxPendingFrameCount } = await page.evaluate(async () => {
      const reusedFigure = document.createElement("som-grid");
      const createFigure = (demo) => {
        const figure = document.createElement("som-grid");
        figure.setAttribute("demo", demo);
        return figure;
      };
      const memorySizes = [];
      for (let navigation = 0; navigation <= 110; navigation++) {
        const figures = [reusedFigure, createFigure("colors"), createFigure("table")];
        document.body.replaceChildren(...figures);
        await Promise.all(figures.map((figure) => figure.ready));
        figures.forEach((figure) => figure.start());
        await waitForFrames(1);
        document.body.replaceChildren();
        await Promise.resolve();
        if (navigation % 100 === 10) memorySizes.push(wasmMemories.map((memory) => memory.buffer.byteLength));
      }
      return { memorySizes, maxPendingFrameCount: recorded.maxPendingFrameCount };
    });
    assert.deepEqual(memorySizes[1], memorySizes[0]);
    assert.deepEqual([maxPendingFrameCount, await page.countIdleFrameRequests()], [1, 0]);
  });

  it("requests no frames while paused or finished", async () => {
    const page = await site.openHtml('<som-grid demo="lines" speed="50000" controls></som-grid>');
    assert.equal(await page.countIdleFrameRequests(), 0);
    await page.clickControl("Start");
    await page.waitUntil(() => getFigure().grid.finished);
    await page.waitForFigures();
    assert.equal(await page.countIdleFrameRequests(), 0);
  });

  const hidingMethods = {
    "off screen": (isHidden) => scrollTo(0, isHidden ? 2500 : 0),
    "not displayed": (isHidden) => (getFigure().hidden = isHidden),
    invisible: (isHidden) => (document.body.style.visibility = isHidden ? "hidden" : ""),
    transparent: (isHidden) => (document.body.style.opacity = isHidden ? 0 : 1),
    "in a hidden tab": (isHidden) => {
      Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
  for (const [name, setHidden] of Object.entries(hidingMethods)) {
    it(`requests no frames while ${name}, and resumes without catching up`, async () => {
      const page = await site.openHtml(`<som-grid speed="1000"></som-grid>${SPACER}`);
      await page.clickControl("Start");
      assert.ok((await page.countIdleFrameRequests()) > 0);
      await page.evaluate(setHidden, true);
      assert.equal(await page.countIdleFrameRequests(), 0);
      const step = await page.getGridProperty("iteration");
      // Timestamps 10 ms apart give 10 steps per frame, independent of the real frame rate.
      await page.evaluate(() => {
        const requestFrame = requestAnimationFrame;
        let now = performance.now();
        window.steps = [];
        window.requestAnimationFrame = (callback) =>
          requestFrame(() => {
            callback((now += 10));
            window.steps.push(getFigure().grid.iteration);
          });
      });
      await page.evaluate(setHidden, false);
      await page.waitUntil(() => window.steps.length > 3);
      const steps = await page.evaluate(() => window.steps);
      assert.ok(steps[0] - step <= 10 && steps[3] > step, `${step}, then ${steps}`);
    });
  }

  it("autoplays only the first time that it becomes visible", async () => {
    const page = await site.openHtml(`${SPACER}<som-grid autoplay></som-grid><som-grid autoplay="false"></som-grid>`);
    assert.deepEqual([await page.countIdleFrameRequests(), await page.getGridProperty("iteration")], [0, 0]);
    await page.evaluate(() => scrollTo(0, 9999));
    await page.waitUntil(() => getFigure().grid.iteration > 3);
    await page.clickControl("Stop");
    for (const top of [0, 9999]) await page.evaluate((top) => (scrollTo(0, top), waitForFrames(4)), top);
    assert.deepEqual(await page.evaluate(() => [getFigure().running, getFigure(1).running]), [false, false]);
  });

  it("does not autoplay if stop() precedes the wasm load, until the demo changes", async () => {
    const page = await site.openHtml("");
    await page.evaluate(() => {
      document.body.appendChild(document.createElement("som-grid")).setAttribute("autoplay", "");
      getFigure().stop();
    });
    await page.waitForFigures();
    assert.deepEqual([await page.countIdleFrameRequests(), await page.getGridProperty("iteration")], [0, 0]);
    await page.evaluate(() => getFigure().setAttribute("demo", "lines"));
    await page.waitUntil(() => getFigure().running);
  });

  it("does not take the focus or consume unrelated key events", async () => {
    const page = await site.openHtml(
      '<input autofocus><som-grid demo="lines" autoplay></som-grid><som-grid></som-grid>',
    );
    await page.evaluate(() => {
      window.unhandledKeys = [];
      addEventListener("keydown", (event) => event.defaultPrevented || window.unhandledKeys.push(event.key));
    });
    await page.waitUntil(() => getFigure().running && document.activeElement.localName === "input");
    await page.keyboard.type("pqr");
    assert.deepEqual(await page.evaluate(() => [document.activeElement.value, getFigure().running]), ["pqr", true]);
    await page.clickControl("Start");
    await page.keyboard.press("n");
    await page.keyboard.press("ArrowRight");
    await page.evaluate(() => {
      for (const modifier of ["ctrlKey", "metaKey", "altKey"]) {
        const options = { key: "r", [modifier]: true, bubbles: true, composed: true, cancelable: true };
        queryShadow("button").dispatchEvent(new KeyboardEvent("keydown", options));
      }
    });
    assert.equal(await page.evaluate(() => getFigure().running), true);
    await page.keyboard.press("p");
    await page.clickControl("Stop", 1);
    await page.keyboard.press("g");
    assert.deepEqual(await page.evaluate(() => window.unhandledKeys), [
      "p",
      "q",
      "r",
      "n",
      "ArrowRight",
      "r",
      "r",
      "r",
      "g",
    ]);
  });

  it("lets the wheel scroll the page", async () => {
    const page = await site.openHtml(`<som-grid demo="lines" controls></som-grid>${SPACER}`);
    await page.mouse.move(...(await page.getClientPoint("canvas", 0.5, 0.5)));
    await page.mouse.wheel({ deltaY: 200 });
    await page.waitUntil(() => scrollY > 100);
  });

  it("makes no third-party request and uses no storage", async () => {
    const requestedUrls = [];
    const page = await site.openUrl("/", {
      beforeNavigation: (page) => page.on("request", (request) => requestedUrls.push(request.url())),
    });
    await page.waitForFigures();
    assert.ok(requestedUrls.some((url) => url.endsWith("som-grid-full.wasm")));
    assert.deepEqual(
      // Firefox reports a built-in font as a request for a data URL.
      requestedUrls.filter((url) => !url.startsWith(site.server.url) && !url.startsWith("data:font/")),
      [],
    );
    const storageContents = await page.evaluate(async () => [
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      await indexedDB.databases(),
      await caches.keys(),
    ]);
    assert.deepEqual(storageContents, [0, 0, "", [], []]);
  });
});

describeInChromium("an embedded figure", (site) => {
  it("does not autoplay under reduced motion, but still starts on request", async () => {
    const beforeNavigation = (page) => page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    const page = await site.openHtml("<som-grid autoplay></som-grid>", { beforeNavigation });
    assert.deepEqual([await page.countIdleFrameRequests(), await page.getGridProperty("iteration")], [0, 0]);
    await page.clickControl("Start");
    await page.waitUntil(() => getFigure().grid.iteration > 0);
  });

  it("lets a swipe scroll the page", async () => {
    const viewport = { width: 375, height: 700, hasTouch: true, isMobile: true };
    const page = await site.openHtml(`<som-grid demo="lines" shape="drawn" controls></som-grid>${SPACER}`, {
      viewport,
    });
    const [x, y] = await page.getClientPoint("canvas", 0.5, 0.9);
    const touch = await page.touchscreen.touchStart(x, y);
    for (let move = 1; move <= 10; move++) await touch.move(x, y - 25 * move);
    await touch.end();
    await page.waitUntil(() => scrollY > 100);
  });

  it("lets removed figures be garbage-collected", async () => {
    const page = await site.openHtml("");
    await page.evaluate(async () => {
      window.figureRefs = [];
      for (let navigation = 0; navigation < 30; navigation++) {
        const figure = document.createElement("som-grid");
        figure.setAttribute("demo", ["lines", "table", "picture"][navigation % 3]);
        figure.setAttribute("controls", "all");
        document.body.replaceChildren(figure);
        await figure.ready;
        figure.start();
        window.figureRefs.push(new WeakRef(figure));
      }
      document.body.replaceChildren();
      await waitForFrames(3);
    });
    await (await page.createCDPSession()).send("HeapProfiler.collectGarbage");
    assert.equal(await page.evaluate(() => window.figureRefs.filter((figure) => figure.deref()).length), 0);
  });
});
