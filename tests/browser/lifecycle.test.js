// A figure shows what its attributes say, whatever happens while it loads.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { createHtml, describeInAllBrowsers, describeInChromiumAndFirefox } from "./support/harness.js";

const TWO_COLUMNS = "x,y\n1,5\n2,3\n4,9\n";
const TABLE_TAG = '<som-grid demo="table" seed="1" at="end" controls="data share"></som-grid>';
const SPACER = '<div style="height: 5000px"></div>';

const setAttribute = (page, name, value) =>
  page.evaluate((name, value) => getFigure().setAttribute(name, value), name, value);
const getCopiedText = (page) => page.evaluate(() => queryShadow("textarea")?.value);

/** A route that does not respond until `release` is called. */
function createHeldRoute() {
  const { promise: requested, resolve } = Promise.withResolvers();
  return { requested, handler: resolve, release: async (body) => (await requested).end(body) };
}

/** Runs in the page: makes the figure's 20-second timeout last half a second. */
function shortenLoadTimeout() {
  const setTimer = setTimeout;
  window.setTimeout = (callback, delay, ...rest) =>
    setTimer(callback, delay === 20_000 && window.isReady ? 500 : delay, ...rest);
}

describeInAllBrowsers("loading", (site) => {
  it("shows a slow src, paused, after stop()", async () => {
    const route = createHeldRoute();
    const page = await site.openHtml(TABLE_TAG, { routes: { "/slow.csv": route.handler } });
    await page.evaluate(() => {
      getFigure().setAttribute("src", "slow.csv");
      getFigure().stop();
      window.dimensionsWhenReady = getFigure().ready.then(() => getFigure().grid.dimensions);
    });
    await route.release(TWO_COLUMNS);
    assert.deepEqual(await page.evaluate(async () => [await window.dimensionsWhenReady, getFigure().running]), [
      2,
      false,
    ]);
  });

  it("shows a new train, paused, after stop()", async () => {
    const page = await site.openHtml(TABLE_TAG);
    const actual = await page.evaluate(async () => {
      getFigure().start();
      getFigure().setAttribute("train", "body_mass_g, bill_depth_mm");
      getFigure().stop();
      await getFigure().ready;
      return [getFigure().grid.dimensions, getFigure().running];
    });
    assert.deepEqual(actual, [2, false]);
  });

  it("ends on the last src when an earlier one responds later", async () => {
    const route = createHeldRoute();
    const routes = { "/first.csv": route.handler, "/second.csv": (response) => response.end(TWO_COLUMNS) };
    const page = await site.openHtml(TABLE_TAG, { routes });
    await setAttribute(page, "src", "first.csv");
    await route.requested;
    await setAttribute(page, "src", "second.csv");
    await page.waitForFigures();
    await route.release("a,b,c\n1,2,3\n4,6,8\n");
    await page.countIdleFrameRequests();
    assert.match(await page.getText("[part=summary]"), /^second\.csv: 3 rows/);
  });

  it("keeps the error of a missing src through other changes, and shows and shares nothing meanwhile", async () => {
    const page = await site.openHtml(TABLE_TAG);
    const [initialWeights, expectedErrors] = [await page.getWeights(), { 0: /missing\.csv.*404/ }];
    await setAttribute(page, "src", "missing.csv");
    await page.waitForFigures({ expectedErrors });
    await page.evaluate(() => queryShadow("[value=body_mass_g]").click());
    await page.waitForFigures({ expectedErrors });
    await page.evaluate(() =>
      [...getFigure().shadowRoot.querySelectorAll("button")]
        .find((button) => button.textContent.trim() === "Copy link")
        .click(),
    );
    await page.waitForFigures({ expectedErrors });
    assert.equal(await page.getErrorText(), "missing.csv: The server answered HTTP 404. Check src.");
    assert.deepEqual([await page.getWeights(), (await getCopiedText(page)) ?? null], [initialWeights, null]);
    const getMapWidth = () => page.evaluate(() => queryShadow("canvas").offsetWidth);
    assert.deepEqual([await getMapWidth(), (await page.getText("[part=summary]")).trim()], [0, ""]);
    assert.equal(await page.countIdleFrameRequests(), 0);
    await page.evaluate(() => getFigure().removeAttribute("src"));
    await page.waitForFigures();
    assert.deepEqual([await page.getErrorText(), await page.getGridProperty("dimensions")], ["", 3]);
    assert.ok((await getMapWidth()) > 100);
  });

  it("closes the download of a removed figure, and restarts it when the figure returns", async () => {
    const route = createHeldRoute();
    const page = await site.openHtml('<som-grid demo="table" src="slow.csv"></som-grid>', {
      routes: { "/slow.csv": route.handler },
      wait: false,
    });
    const response = await route.requested;
    const closed = new Promise((resolve) => response.on("close", resolve));
    await page.evaluate(() => void (window.removedFigure = document.body.removeChild(getFigure())));
    await closed;
    site.server.routes["/slow.csv"] = (next) => next.end(TWO_COLUMNS);
    await page.evaluate(() => document.body.append(window.removedFigure));
    await page.waitForFigures();
    assert.equal(await page.getGridProperty("dimensions"), 2);
  });

  const failures = {
    "gives 503": [(response) => response.writeHead(503).end(), /HTTP 503\.$/],
    "never responds": [() => {}, /sent nothing for 20 seconds/],
    "stalls part-way": [(response) => response.write("x,y\n1,5\n".repeat(200)), /sent nothing for 20 seconds/],
  };
  for (const [name, [handler, message]] of Object.entries(failures)) {
    it(`offers Retry when src ${name}`, async () => {
      const page = await site.openHtml('<som-grid demo="table" controls="none"></som-grid>', {
        routes: { "/data.csv": handler },
        preload: shortenLoadTimeout,
      });
      await page.evaluate(() => (window.isReady = true));
      await setAttribute(page, "src", "data.csv");
      await page.waitForFigures({ expectedErrors: { 0: message } });
      await page.evaluate(() => (window.isReady = false));
      site.server.routes["/data.csv"] = (response) => response.end(TWO_COLUMNS);
      await page.clickControl("Retry");
      assert.deepEqual([await page.getErrorText(), await page.getGridProperty("dimensions")], ["", 2]);
    });
  }

  it("loads a large table in a hidden tab, where timers are throttled", async () => {
    const rows = Array.from({ length: 100_000 }, (_, row) => `${row % 97},${row % 89}.5,${row % 83}\n`);
    const page = await site.openHtml(TABLE_TAG, {
      routes: { "/large.csv": (response) => response.end(`a,b,c\n${rows.join("")}`) },
    });
    const isFinished = await page.evaluate(async () => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      // The strictest throttling: no timer and no frame at all.
      const { setTimeout: setTimer, requestAnimationFrame: requestFrame } = window;
      window.setTimeout = window.requestAnimationFrame = () => 0;
      getFigure().setAttribute("src", "large.csv");
      await getFigure().ready;
      Object.assign(window, { setTimeout: setTimer, requestAnimationFrame: requestFrame });
      return getFigure().grid.finished && getFigure().grid.dimensions === 3;
    });
    assert.ok(isFinished);
  });
});

describeInAllBrowsers("a removed or moved figure", (site) => {
  it("gives the weights of generated samples, and an error for freed data", async () => {
    const page = await site.openHtml(`<som-grid demo="lines" at="700"></som-grid>${TABLE_TAG}`);
    const expected = [await page.getWeights(0), await page.getWeights(1)];
    const { weights, message, restoredWeights } = await page.evaluate(async () => {
      const figures = [getFigure(0), getFigure(1)];
      const [lines, table] = figures.map((figure) => figure.grid);
      document.body.replaceChildren();
      await waitForFrames(1);
      const message = await Promise.try(() => table.weights()).catch((error) => error.message);
      const weights = [...lines.weights()];
      document.body.append(...figures);
      await figures[1].ready;
      return { weights, message, restoredWeights: [...table.weights()] };
    });
    assert.deepEqual([weights, restoredWeights], expected);
    assert.match(message, /freed its table when it was removed/);
  });

  it("does not finish its replay on stop(), reset() or start()", async () => {
    const page = await site.openHtml("");
    // A million steps on this map would outlast the test's timeout.
    const iteration = await page.evaluate(async () => {
      document.body.setHTMLUnsafe(
        '<som-grid demo="colors" columns="512" rows="512" iterations="1000000" at="end"></som-grid>',
      );
      const figure = getFigure();
      while (!figure.grid?.iteration) await waitForFrames(1);
      figure.remove();
      await waitForFrames(1);
      for (const method of ["stop", "start", "reset"]) figure[method]();
      document.body.append(figure);
      await figure.ready;
      return figure.grid.iteration;
    });
    assert.equal(iteration, 0);
  });

  it("works, with its styles, in a same-origin iframe and back", async () => {
    const routes = { "/frame.html": (response) => response.end(createHtml("", "")) };
    const page = await site.openHtml(
      '<iframe src="frame.html" width="900" height="700"></iframe><som-grid demo="lines" seed="7" at="300"></som-grid>',
      { routes },
    );
    await page.waitUntil(() => document.readyState === "complete");
    const results = await page.evaluate(async () => {
      const [moved, created] = [getFigure(), document.createElement("som-grid")];
      created.setAttribute("demo", "table");
      const results = [];
      for (const { body } of [document.querySelector("iframe").contentDocument, document]) {
        for (const figure of [created, moved]) {
          body.prepend(figure);
          await figure.ready;
          const { iteration } = figure.grid;
          figure.start();
          while (figure.grid.iteration === iteration) await waitForFrames(1);
          figure.stop();
          results.push(getComputedStyle(figure.shadowRoot.querySelector("[part=buttons]")).display);
        }
      }
      return results;
    });
    assert.deepEqual(results, ["flex", "flex", "flex", "flex"]);
  });

  it("keeps its run, and a program's weights, when a panel moves it to the full engine", async () => {
    const page = await site.openHtml(
      '<som-grid demo="lines" at="700"></som-grid><som-grid demo="colors" at="50"></som-grid>',
    );
    await page.evaluate(() => getFigure(1).grid.feed([0.1, 0.9, 0.5]));
    const getStates = () =>
      page.evaluate(() =>
        [0, 1].map((index) => getFigure(index).grid).map((grid) => [grid.seed, grid.iteration, ...grid.weights()]),
      );
    const expected = await getStates();
    assert.ok(!site.server.requestedPaths.includes("/som-grid-full.wasm"));
    await page.evaluate(() => [0, 1].forEach((index) => getFigure(index).setAttribute("controls", "errors inspect")));
    await page.waitForFigures();
    assert.ok(site.server.requestedPaths.includes("/som-grid-full.wasm"));
    assert.deepEqual(await getStates(), expected);
  });
});

describeInChromiumAndFirefox("a figure far below the viewport", (site) => {
  it("defers a long run until it is near, but completes an ordinary one", async () => {
    const tags =
      '<som-grid demo="lines" iterations="100000000" at="end"></som-grid><som-grid demo="lines" at="end"></som-grid>';
    const page = await site.openHtml(SPACER + tags, { wait: false });
    await page.waitUntil(() => getFigure(1).grid?.finished);
    await page.countIdleFrameRequests();
    assert.equal(await page.getGridProperty("iteration"), 0);
    await page.evaluate(() => scrollTo(0, 3500));
    await page.waitUntil(() => getFigure().grid.iteration > 0);
  });
});

describeInAllBrowsers("what a figure saves and copies", (site) => {
  const clickWithoutWaiting = (page, label) =>
    page.evaluate(
      (label) =>
        [...getFigure().shadowRoot.querySelectorAll("button")].find((button) => button.textContent === label).click(),
      label,
    );

  it("is the Rows file, although the label changes during the export", async () => {
    const rows = Array.from(
      { length: 60_000 },
      (_, row) => `${row % 97},${row % 89}.5,${"ab"[row % 2]},${"cde"[row % 3]}\n`,
    );
    const routes = { "/large.csv": (response) => response.end(`x,y,first,second\n${rows.join("")}`) };
    const page = await site.openHtml('<som-grid demo="table" src="large.csv" columns="8" rows="8"></som-grid>', {
      routes,
    });
    await clickWithoutWaiting(page, "Rows");
    const lineCount = await page.evaluate(async () => {
      for (let index = 0; !recorded.downloads.length; index++) {
        getFigure().setAttribute("label", index % 2 ? "first" : "second");
        await waitForFrames(4);
      }
      return (await recorded.downloads[0].blob.text()).trim().split("\n").length;
    });
    assert.equal(lineCount, 60_001);
  });

  it("is the finished figure, although Save is pressed while it is working", async () => {
    const page = await site.openHtml(
      '<som-grid demo="table" seed="1" columns="40" rows="40" view="hits umatrix" controls="share"></som-grid>',
    );
    await page.evaluate(() => {
      getFigure().setAttribute("at", "end");
      [...getFigure().shadowRoot.querySelectorAll("button")]
        .find((button) => button.textContent === "Save SVG")
        .click();
    });
    await page.waitUntil(() => recorded.downloads.length);
    const early = await page.evaluate(async () => [
      recorded.downloads[0].name,
      await recorded.downloads[0].blob.text(),
    ]);
    assert.deepEqual(early, ["som-table-80000.svg", (await page.downloadFile("Save SVG")).text]);
  });

  it("is a message, if the run is reset before it can be saved", async () => {
    const page = await site.openHtml('<som-grid demo="table" columns="60" rows="60"></som-grid>');
    await page.evaluate(() => {
      const buttons = [...getFigure().shadowRoot.querySelectorAll("button")];
      for (const label of ["Rows", "Reset"]) buttons.find((button) => button.textContent === label).click();
    });
    await page.waitForFigures();
    assert.match(await page.getErrorText(), /^Nothing was saved/);
  });

  it("has the input swatches, and an outline around the white input", async () => {
    const page = await site.openHtml('<som-grid demo="colors" seed="1" view="net" controls="share"></som-grid>');
    const actual = await page.evaluate(
      (text) => {
        const svg = new DOMParser().parseFromString(text, "image/svg+xml");
        const swatches = [...svg.querySelectorAll("rect[stroke]")].map((rectangle) => rectangle.getAttribute("fill"));
        return [
          swatches.length,
          swatches.slice(0, 3),
          svg.querySelector(".inputs [fill='#ffffff']").parentNode.getAttribute("stroke"),
        ];
      },
      (await page.downloadFile("Save SVG")).text,
    );
    assert.deepEqual(actual, [10, ["#ffffff", "#000000", "#ff00ff"], "#888888"]);
  });

  it("has the selection's highlight", async () => {
    const page = await site.openHtml('<som-grid demo="picture" seed="1" at="end" controls="share"></som-grid>');
    const exportImage = async () => (await page.downloadFile("Save SVG")).text.match(/<image[^>]*>|class="selection"/g);
    const unselected = await exportImage();
    await (await page.findElement("[data-view=grid]")).click();
    const selected = await exportImage();
    assert.deepEqual([unselected.length, selected.length], [1, 2]);
    assert.notEqual(selected[0], unselected[0]);
  });

  it("is valid XML, whatever characters a column's name has", async () => {
    const page = await site.openHtml(TABLE_TAG);
    await page.evaluate(() => getFigure().grid.loadTable("a\ufffeb,c\uffff\u0001d\n1,5\n2,3\n4,9\n"));
    const captions = await page.evaluate(
      (text) =>
        [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("text")].map(
          (caption) => caption.textContent,
        ),
      (await page.downloadFile("Save SVG")).text,
    );
    assert.ok(captions.includes("a b") && captions.includes("c  d"), `${captions}`);
  });

  for (const [demo, label] of [
    ["picture", "Copy palette"],
    ["lines", "Copy link"],
  ]) {
    it(`clears the text of ${label} when the figure changes`, async () => {
      const page = await site.openHtml(`<som-grid demo="${demo}" seed="1" at="end" controls="data share"></som-grid>`);
      const changes = [
        () => getFigure().setAttribute("rate", "0.3"),
        () => getFigure().grid.seek(5),
        () => getFigure().reset(),
      ];
      for (const change of changes) {
        await page.clickControl(label);
        assert.ok(await getCopiedText(page));
        await page.evaluate(change);
        await page.waitForFigures();
        assert.equal(await page.evaluate(() => queryShadow(".copied")), null);
      }
    });
  }
});

describeInAllBrowsers("under Trusted Types", (site) => {
  it("shows every panel, and copies embed code", async () => {
    const headers = { "content-security-policy": "require-trusted-types-for 'script'" };
    const routes = { "/t.csv": (response) => response.end(readFileSync("tests/tables/real-total.csv")) };
    const page = await site.openHtml('<som-grid demo="table" src="t.csv" controls></som-grid>', { headers, routes });
    await page.clickControl("Copy embed code");
    assert.match(
      await getCopiedText(page),
      /^<script src="http:.*standalone\.js" defer=""><\/script>\n<som-grid demo="table"/,
    );
    assert.equal(await page.getErrorText(), "");
  });
});
