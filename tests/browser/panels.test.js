import assert from "node:assert/strict";
import { it } from "node:test";
import { describeInAllBrowsers, describeInChromium } from "./support/harness.js";

const LINES_SETTINGS = { demo: "lines", seed: 7 };
const createLinesTag = (attributes) => `<som-grid demo="lines" seed="7" ${attributes}></som-grid>`;

/** Returns, for each view, whether it contains the selection colour. */
const getHighlightFlags = (page) =>
  page.evaluate(() =>
    [...getFigure().shadowRoot.querySelectorAll("[data-view]")].map((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xff3bd4ff);
    }),
  );

describeInAllBrowsers("the panels", (site) => {
  it("drags the timeline forward and back", async () => {
    const page = await site.openHtml(createLinesTag('controls="timeline"'));
    await page.clickControl("Start");
    await page.mouse.move(...(await page.getClientPoint("[type=range]", 0.02, 0.5)));
    await page.mouse.down();
    for (const fraction of [0.8, 0.3]) {
      await page.mouse.move(...(await page.getClientPoint("[type=range]", fraction, 0.5)));
      await page.waitForFigures();
      const step = await page.getGridProperty("iteration");
      assert.ok(Math.abs(step / 10_000 - fraction) < 0.03, `${step}`);
      assert.deepEqual(await page.getWeights(), await page.computeExpectedWeights(LINES_SETTINGS, step));
    }
    await page.mouse.up();
    await page.keyboard.press("End");
    await page.waitForFigures();
    assert.equal(await page.getGridProperty("finished"), true);
  });

  it("retrains the map while each parameter slider is dragged", async () => {
    const page = await site.openHtml(createLinesTag('at="3000" controls="parameters"'));
    const settings = { ...LINES_SETTINGS };
    for (const name of ["radius", "final-radius", "rate", "iterations", "columns", "rows"]) {
      await page.mouse.move(...(await page.getClientPoint(`[name=${name}]`, 0.7, 0.5)));
      await page.mouse.down();
      await page.mouse.move(...(await page.getClientPoint(`[name=${name}]`, 0.35, 0.5)));
      await page.waitForFigures();
      settings[name] = await page.getAttribute(name);
      assert.ok(settings[name], name);
      assert.deepEqual(await page.getWeights(), await page.computeExpectedWeights(settings, 3000), name);
      await page.mouse.up();
    }
    await page.clickControl("Defaults");
    assert.deepEqual(await page.getWeights(), await page.computeExpectedWeights(LINES_SETTINGS, 3000));
    await page.clickControl("New seed");
    assert.deepEqual(
      await page.getWeights(),
      await page.computeExpectedWeights({ ...LINES_SETTINGS, seed: await page.getAttribute("seed") }, 3000),
    );
  });

  it("time-slices a long seek, shows its progress, and cancels it on the next seek or Stop", async () => {
    const page = await site.openHtml(
      '<som-grid demo="colors" columns="300" rows="300" iterations="9000000" controls="timeline"></som-grid>',
    );
    const slider = await page.findElement("[type=range]");
    await slider.press("End");
    await page.waitUntil(() => getFigure().grid.iteration > 50 && queryShadow("progress").checkVisibility());
    assert.match(await page.getText("[part=readout]"), /Working… \d+%/);
    await slider.press("Home");
    await page.waitForFigures();
    assert.equal(await page.getGridProperty("iteration"), 0);
    await slider.press("End");
    await page.clickControl("Stop");
    assert.deepEqual([await page.countIdleFrameRequests(), await page.getGridProperty("finished")], [0, false]);
  });

  it("explains a real step, for the BMU or for any node", async () => {
    const page = await site.openHtml(createLinesTag('at="2000" controls="step" view="grid"'));
    const getTableValues = () =>
      page.evaluate(() =>
        [...queryShadow("tbody").rows].map((row) => [...row.cells].slice(1).map((cell) => +cell.textContent)),
      );
    const [weightsBefore, weightsAfter] = [
      await page.getWeights(),
      await page.computeExpectedWeights(LINES_SETTINGS, 2001),
    ];
    await page.clickControl("Step");
    assert.deepEqual(await page.getWeights(), weightsAfter);
    const [column, row] = (await page.getText("[part=explanation]"))
      .match(/column (\d+), row (\d+)/)
      .slice(1)
      .map(Number);
    const neighbour = column < 7 ? column + 2 : column - 2;
    for (const hoveredColumn of [column, neighbour]) {
      await page.mouse.move(...(await page.getClientPoint("canvas", (hoveredColumn + 0.5) / 15, (row + 0.5) / 15)));
      await page.waitForFigures();
      const fraction = (await page.getText("[part=explanation]")).match(/moves ([\d.]+)%/)[1] / 100;
      (await getTableValues()).forEach(([oldValue, sample, newValue], axis) => {
        const index = 2 * (15 * row + hoveredColumn) + axis;
        assert.deepEqual([oldValue, newValue], [+weightsBefore[index].toFixed(4), +weightsAfter[index].toFixed(4)]);
        assert.ok(Math.abs(oldValue + fraction * (sample - oldValue) - newValue) < 3e-4);
      });
      assert.deepEqual(
        await page.evaluate(
          (x, y) => getPixelColor(queryShadow("canvas"), x, y),
          (hoveredColumn + 0.5) / 15,
          (row + 0.5) / 15,
        ),
        [247, 103, 7, 255],
      );
    }
  });

  it("explains a classic step through CMYK", async () => {
    const page = await site.openHtml('<som-grid seed="11" controls="step"></som-grid>');
    await page.clickControl("Step");
    const rows = await page.evaluate(() =>
      [...queryShadow("tbody").rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
    assert.deepEqual(
      rows.map(([name]) => name),
      ["red", "green", "blue", "cyan", "magenta", "yellow", "black"],
    );
    for (const [, oldValue, sample, newValue] of rows.slice(3))
      assert.ok(Math.abs((+oldValue + 0.1 * sample) / 1.1 - newValue) < 0.002);
  });

  for (const [columns, rows, lattice] of [
    [11, 7, "square"],
    [7, 11, "square"],
    [11, 7, "hex"],
  ]) {
    it(`highlights a node in every view and shows its weights, on ${columns} × ${rows} ${lattice}`, async () => {
      const page = await site.openHtml(
        createLinesTag(
          `at="end" columns="${columns}" rows="${rows}" lattice="${lattice}" view="grid net umatrix planes" controls="inspect"`,
        ),
      );
      const weights = (await page.getWeights()).slice(2 * (columns * 3 + 5)).slice(0, 2);
      const expectedText = `Column 5, row 3 x ${weights[0].toFixed(3)} y ${weights[1].toFixed(3)} `;
      assert.deepEqual(await page.evaluate((sample) => getFigure().grid.winner(sample), weights), {
        column: 5,
        row: 3,
      });
      assert.deepEqual(await getHighlightFlags(page), Array(5).fill(false));
      const cell = [lattice === "hex" ? 6 / (columns + 0.5) : 5.5 / columns, 3.5 / rows];
      for (const [view, point] of Object.entries({
        umatrix: cell,
        net: weights.map((weight) => 0.03 + 0.94 * weight),
      })) {
        await page.mouse.move(...(await page.getClientPoint(`[data-view=${view}]`, ...point)));
        await page.waitForFigures();
        assert.deepEqual(
          [await page.getText("[part=inspector]"), await getHighlightFlags(page)],
          [expectedText, Array(5).fill(true)],
        );
      }
      await page.mouse.move(1, 1);
      const canvas = await page.findElement("canvas");
      for (const key of [...Array(7).fill("Right"), ...Array(4).fill("Down"), "Left", "Up"])
        await canvas.press(`Arrow${key}`);
      assert.deepEqual(
        [await page.getText("[part=inspector]"), await page.getText("[role=status]")],
        [expectedText, expectedText],
      );
      await canvas.press("Escape");
      assert.deepEqual(await getHighlightFlags(page), Array(5).fill(false));
    });
  }

  it("shows a legend for views that encode a number as colour", async () => {
    const page = await site.openHtml(createLinesTag('columns="3" rows="3" view="umatrix grid"'));
    await page.evaluate(() =>
      getFigure().grid.setWeights(
        Array.from({ length: 9 }, (_, node) => [(node % 3) / 4, Math.floor(node / 3) / 4]).flat(),
      ),
    );
    await page.waitForFigures();
    const legends = await page.evaluate(() =>
      [...getFigure().shadowRoot.querySelectorAll("[part=legend]")].map((legend) =>
        [...legend.children].map((child) => child.textContent),
      ),
    );
    assert.deepEqual(legends, [["0", "", "0.250"]]);
  });

  it("draws hexagons, odd rows to the right", async () => {
    const page = await site.openHtml('<som-grid demo="colors" lattice="hex" columns="4" rows="3"></som-grid>');
    const alphas = await page.evaluate(() =>
      [
        [0.005, 0.005],
        [0.5 / 4.5, 0.02],
        [0.02, 0.5],
        [0.98, 0.5],
        [0.98, 0.2],
      ].map((point) => getPixelColor(queryShadow("canvas"), ...point)[3]),
    );
    assert.deepEqual(alphas, [0, 255, 0, 255, 0]);
  });

  it("draws both error curves, and shows the topology status with advice", async () => {
    const page = await site.openHtml(
      '<som-grid demo="lines" seed="4" radius="2" final-radius="0.7" controls="errors" style="--som-accent: #f00"></som-grid>',
    );
    const getCurveDrawnFlags = () =>
      page.evaluate(() =>
        [...queryShadow("[part=errors]").querySelectorAll("canvas")].map((canvas) => {
          const column = canvas.getContext("2d").getImageData(0.9 * canvas.width, 0, 1, canvas.height).data;
          return column.some((red, index) => index % 4 === 0 && red > 200);
        }),
      );
    assert.deepEqual(
      [await page.getText("[part=verdict]"), await getCurveDrawnFlags()],
      ["Untrained: the weights are where they started.", [false, false]],
    );
    await page.evaluate(() => getFigure().setAttribute("at", "end"));
    await page.waitForFigures();
    assert.match(await page.getText("[part=verdict]"), /^The net is folded, .* Try a larger radius/);
    const { quantization, topographic } = await page.evaluate(() => getFigure().grid.quality());
    assert.ok(
      (await page.getText("[part=errors]")).startsWith(
        `Quantization error ${+quantization.toPrecision(3)}Topographic error ${(100 * topographic).toFixed(1)}%`,
      ),
    );
    assert.deepEqual(await getCurveDrawnFlags(), [true, true]);
    await page.evaluate(() => getFigure().removeAttribute("radius"));
    await page.waitForFigures();
    assert.match(await page.getText("[part=verdict]"), /^The map is ordered/);
  });

  it("trains on each shape, and on one that the user draws", async () => {
    const page = await site.openHtml(createLinesTag('at="end" controls="shapes"'));
    for (const shape of ["disc", "ring", "triangle", "spiral", "clusters", "square"]) {
      await page.clickControl(shape);
      assert.deepEqual(
        await page.getWeights(),
        await page.computeExpectedWeights({ ...LINES_SETTINGS, shape }, 10_000),
      );
    }
    await page.clickControl("Draw your own");
    await page.mouse.move(...(await page.getClientPoint("[data-view=net]", 0.2, 0.25)));
    await page.mouse.down();
    await page.mouse.move(...(await page.getClientPoint("[data-view=net]", 0.8, 0.25)), { steps: 5 });
    await page.mouse.up();
    await page.clickControl("Done");
    const [xs, ys] = await Promise.all(
      [0, 1].map(async (axis) => (await page.getWeights()).filter((_, index) => index % 2 === axis)),
    );
    assert.ok(Math.min(...xs) < 0.25 && Math.max(...xs) > 0.75 && ys.every((y) => Math.abs(y - 0.234) < 0.05));
    const drawing = await page.getAttribute("drawing");
    await (await page.findElement("[data-view=net]")).click();
    assert.equal(await page.getAttribute("drawing"), drawing);
  });

  it("appends strokes to a drawing, and offers Undo and Clear", async () => {
    const page = await site.openHtml('<som-grid demo="lines" drawing="IsKbOQ" controls="shapes"></som-grid>');
    await page.clickControl("Draw your own");
    await (await page.findElement("[data-view=net]")).click();
    const extended = await page.getAttribute("drawing");
    assert.match(extended, /^IsKbOQ\.[\w-]{2}$/);
    for (const [label, expected] of [
      ["Clear", null],
      ["Undo", extended],
      ["Undo", "IsKbOQ"],
    ]) {
      await page.clickControl(label);
      assert.equal(await page.getAttribute("drawing"), expected);
    }
  });

  it("changes the lattice, and rejects a wrapped hex lattice with an odd row count", async () => {
    const page = await site.openHtml(createLinesTag('at="500" controls="lattice"'));
    const assertWeightsMatch = async (settings) =>
      assert.deepEqual(
        await page.getWeights(),
        await page.computeExpectedWeights({ ...LINES_SETTINGS, ...settings }, 500),
      );
    await page.clickControl("hex");
    await page.clickControl("wrapped");
    assert.match(await page.getErrorText(), /rows cannot be "15": a wrapped hex lattice needs an even number of rows/);
    assert.equal(await page.evaluate(() => queryShadow("[type=checkbox]").checked), false);
    await assertWeightsMatch({ lattice: "hex" });
    await page.clickControl("chain");
    await page.clickControl("wrapped");
    await page.clickControl("PCA start");
    await assertWeightsMatch({ columns: 80, rows: 1, wrap: true, initial: "pca" });
    assert.equal(await page.getErrorText(), "");
  });

  it("adds and removes views, and keeps the focus", async () => {
    const page = await site.openHtml(createLinesTag('controls="views"'));
    const getViewNames = () =>
      page.evaluate(() =>
        [...getFigure().shadowRoot.querySelectorAll("[data-view]")].map((canvas) => canvas.dataset.view),
      );
    await page.clickControl("Net");
    assert.deepEqual(await getViewNames(), ["net"]);
    for (const name of ["Hits", "Planes", "Net"]) await page.clickControl(name);
    assert.deepEqual(await getViewNames(), ["hits", "planes", "planes"]);
    assert.equal(await page.evaluate(() => getFigure().shadowRoot.activeElement.parentNode.textContent), "Net");
  });
});

describeInChromium("the panels", (site) => {
  it("selects a node by touch", async () => {
    const page = await site.openHtml(createLinesTag('view="grid umatrix" controls="inspect"'), {
      viewport: { width: 375, hasTouch: true, isMobile: true },
    });
    await page.touchscreen.tap(...(await page.getClientPoint("canvas", 4.5 / 15, 9.5 / 15)));
    await page.waitUntil(() => queryShadow("[part=inspector]").textContent.startsWith("Column 4, row 9"));
  });
});
