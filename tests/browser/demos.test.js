import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { describeInAllBrowsers } from "./support/harness.js";

const vectors = JSON.parse(readFileSync("tests/vectors.json", "utf8"));

describeInAllBrowsers("the classic, colors and lines demos", (site) => {
  it("opens classic paused, with only three buttons", async () => {
    const page = await site.openHtml("<som-grid></som-grid>");
    assert.deepEqual(await page.evaluate(() => queryShadow("[part=figure]").innerText.trim().split(/\s+/)), [
      "Start",
      "Stop",
      "Reset",
    ]);
    assert.deepEqual(await page.evaluate(() => [getFigure().running, getFigure().grid.iteration]), [false, 0]);
    assert.deepEqual(
      site.server.requestedPaths.filter((path) => path.includes("som-grid")),
      ["/som-grid.js", "/som-grid.wasm"],
    );
  });

  it("replays the same run on Reset if a seed is given", async () => {
    const page = await site.openHtml('<som-grid seed="4"></som-grid>');
    const initialWeights = await page.getWeights();
    await page.evaluate(() => getFigure().grid.step(50));
    await page.clickControl("Reset");
    assert.deepEqual(await page.getWeights(), initialWeights);
  });

  it("takes at most one classic step per frame after repeated calls to start()", async () => {
    const page = await site.openHtml("<som-grid></som-grid>");
    const steps = await page.evaluate(async () => {
      for (let call = 0; call < 5; call++) getFigure().start();
      const steps = [];
      for (let frame = 0; frame < 40; frame++) {
        const previousStep = getFigure().grid.iteration;
        await waitForFrames(1);
        steps.push(getFigure().grid.iteration - previousStep);
      }
      return steps;
    });
    assert.equal(Math.max(...steps), 1);
  });

  it("renders exactly pixels(), without interpolation at cell edges", async () => {
    const page = await site.openHtml('<som-grid columns="11" rows="7" style="width: 333px"></som-grid>');
    const { renderedPixels, pixels, colorCount } = await page.evaluate(() => {
      const canvas = queryShadow("canvas");
      const canvasBytes = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
      const getCenterColor = (node) =>
        getPixelColor(canvas, ((node % 11) + 0.5) / 11, (Math.floor(node / 11) + 0.5) / 7);
      const renderedPixels = Array.from({ length: 77 }, (_, node) => getCenterColor(node)).flat();
      return {
        renderedPixels,
        pixels: [...getFigure().grid.pixels()],
        colorCount: new Set(new Uint32Array(canvasBytes.buffer)).size,
      };
    });
    assert.deepEqual(renderedPixels, pixels);
    assert.equal(colorCount, 77);
  });

  it("reproduces the first article's blends and runs", async () => {
    const page = await site.openHtml("");
    const { blends, runs } = await page.evaluate(async (vectors) => {
      const { init, SomGrid } = await import("/som-grid.js");
      await init();
      const parseHex = (text) => text.match(/\w\w/g).map((pair) => parseInt(pair, 16));
      const getHexColors = (grid) =>
        [...grid.weights()]
          .map((byte) => byte.toString(16).padStart(2, "0"))
          .join("")
          .match(/.{6}/g);
      const cell = new SomGrid({ columns: 1, rows: 1 });
      const blends = vectors.blends.map((line) => {
        const [oldColor, sample] = line.split(" ");
        cell.setWeights(parseHex(oldColor));
        cell.feed(parseHex(sample));
        return `${oldColor} ${sample} ${getHexColors(cell)}`;
      });
      const runs = Object.entries(vectors.runs).map(([name, { start, steps }]) => {
        const grid = new SomGrid();
        grid.setWeights(parseHex(start.join(" ")));
        const actualSteps = steps.split(" ").map((step) => {
          const { column, row } = grid.feed(parseHex(step.slice(0, 6)));
          return `${step.slice(0, 6)}:${column},${row}`;
        });
        return [
          name,
          {
            start,
            steps: actualSteps.join(" "),
            end: getHexColors(grid)
              .join(" ")
              .match(/\w.{68}/g),
          },
        ];
      });
      return { blends, runs: Object.fromEntries(runs) };
    }, vectors);
    assert.deepEqual(blends, vectors.blends);
    assert.deepEqual(runs, vectors.runs);
  });

  it("trains colors to completion, and renders each input colour at its BMU", async () => {
    const page = await site.openHtml('<som-grid demo="colors" seed="1" speed="20000"></som-grid>');
    assert.equal(await page.getText("[part=readout]"), "Iteration 0 of 5,000 · radius 10.00 · rate 0.04");
    await page.clickControl("Start");
    await page.waitUntil(() => recorded.events.length);
    assert.deepEqual(await page.evaluate(() => [recorded.events, getFigure().running]), [["som-finish"], false]);
    assert.equal(await page.getText("[part=readout]"), "Iteration 5,000 of 5,000 · radius 2.00 · rate 0");
    const colorDistances = await page.evaluate(() =>
      [...queryShadow("[part=inputs]").children].map((swatch) => {
        const input = getComputedStyle(swatch).backgroundColor.match(/\d+/g).map(Number);
        const { column, row } = getFigure().grid.winner(input.map((channel) => channel / 255));
        const rendered = getPixelColor(queryShadow("canvas"), (column + 0.5) / 40, (row + 0.5) / 40);
        return Math.hypot(...input.map((channel, index) => channel - rendered[index])) / 255;
      }),
    );
    assert.equal(colorDistances.length, 10);
    assert.ok(Math.max(...colorDistances) < 0.02, `${colorDistances}`);
  });

  it("plots each node of lines at its weights, and draws the edges to its neighbours", async () => {
    const page = await site.openHtml('<som-grid demo="lines" seed="7" at="end" style="--som-accent: #f00"></som-grid>');
    const missingMarks = await page.evaluate(() => {
      const weights = getFigure().grid.weights();
      const getMidpoint = (a, b) => [0, 1].map((axis) => 0.03 + 0.47 * (weights[2 * a + axis] + weights[2 * b + axis]));
      const pairs = Array.from({ length: 210 }, (_, node) => [
        [node, node],
        [node, node + 15],
        [node, node + (node % 15 < 14)],
      ]);
      return pairs.flat().filter((pair) => {
        const [red, green, , alpha] = getPixelColor(queryShadow("canvas"), ...getMidpoint(...pair));
        return alpha === 0 || red <= green;
      });
    });
    assert.deepEqual(missingMarks, []);
  });

  it("handles each shortcut while focused, and replays to the same step after a change", async () => {
    const page = await site.openHtml('<som-grid demo="lines" seed="7"></som-grid>');
    await (await page.findElement("canvas")).click();
    await page.keyboard.press("g");
    await page.waitUntil(() => getFigure().grid.iteration > 5);
    await page.keyboard.press("p");
    const step = await page.getGridProperty("iteration");
    assert.equal(await page.evaluate(() => getFigure().running), false);
    const settings = { demo: "lines", seed: 7 };
    const settingsByKey = {
      q: ["radius", 9],
      w: ["radius", 7.5],
      a: ["rate", 0.6],
      s: ["rate", 0.5],
      z: ["iterations", 12000],
      x: ["iterations", 10000],
    };
    for (const [key, [name, value]] of Object.entries(settingsByKey)) {
      await page.keyboard.press(key);
      await page.waitForFigures();
      assert.deepEqual(
        await page.getWeights(),
        await page.computeExpectedWeights({ ...settings, [name]: value }, step),
        key,
      );
    }
    await page.keyboard.press("r");
    assert.equal(await page.getGridProperty("iteration"), 0);
  });

  it("lists the shortcuts, with a button for each", async () => {
    const page = await site.openHtml('<som-grid demo="colors"></som-grid>');
    const listedKeys = await page.evaluate(() =>
      [...getFigure().shadowRoot.querySelectorAll("kbd")].map((key) => key.textContent),
    );
    assert.equal(listedKeys.sort().join(""), "agpqrswxz");
    assert.match(await page.getText("[part=keys]"), /^radius 10.*rate 0.04.*iterations 5,000/);
    for (const [name, initialValue, raisedValue, [raiseKey, lowerKey]] of [
      ["radius", "10", "12", "qw"],
      ["rate", "0.04", "0.05", "as"],
      ["iterations", "5000", "6000", "zx"],
    ]) {
      await page.clickControl(`Raise ${name}, key ${raiseKey}`);
      assert.equal(await page.getAttribute(name), raisedValue);
      await page.clickControl(`Lower ${name}, key ${lowerKey}`);
      assert.equal(await page.getAttribute(name), initialValue);
    }
  });

  it("starts if start() is called before it is ready", async () => {
    const page = await site.openHtml("");
    await page.evaluate(() => document.body.appendChild(document.createElement("som-grid")).start());
    await page.waitUntil(() => getFigure().grid?.iteration > 3);
  });

  it("works from 1 × 1 to 512 × 512", async () => {
    const page = await site.openHtml("<som-grid></som-grid>");
    for (const demo of ["classic", "colors", "lines"]) {
      for (const [columns, rows] of [
        [1, 1],
        [512, 1],
        [1, 512],
        [512, 512],
      ]) {
        const actual = await page.evaluate(
          async (attributes) => {
            for (const pair of Object.entries(attributes)) getFigure().setAttribute(...pair);
            getFigure().grid.seek(3);
            await getFigure().ready;
            const { width, height } = queryShadow("canvas").getBoundingClientRect();
            return [
              getFigure().grid.pixels().length,
              Math.min(width, height) > 20,
              Math.round(Math.max(width, height)),
            ];
          },
          { demo, columns, rows },
        );
        assert.deepEqual(actual, [4 * columns * rows, true, 400], `${demo} ${columns} × ${rows}`);
      }
    }
  });
});
