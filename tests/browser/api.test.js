// The public SomGrid, through the shipped module.
import assert from "node:assert/strict";
import { it } from "node:test";
import { launchBrowser } from "../../scripts/browsers.ts";
import { describeInAllBrowsers, describeInChromium } from "./support/harness.js";

const openApiPage = async (site) => {
  const page = await site.openHtml("");
  await page.evaluate(async () => {
    const { init, SomGrid } = await import("/som-grid.js");
    const getErrorMessage = (action) => {
      try {
        action();
      } catch (error) {
        return error.constructor === Error ? error.message : "not a plain Error";
      }
    };
    window.errorBeforeInit = getErrorMessage(() => new SomGrid());
    await Promise.all([init(), init()]);
    Object.assign(window, { SomGrid, getErrorMessage });
  });
  return page;
};

describeInAllBrowsers("SomGrid", (site) => {
  it("requires init(), which may be called twice concurrently", async () => {
    const page = await openApiPage(site);
    assert.match(await page.evaluate(() => window.errorBeforeInit), /await init\(\)/);
    assert.equal(await page.evaluate(() => wasmMemories.length), 1);
  });

  it("names the setting, the invalid value and the allowed values", async () => {
    const page = await openApiPage(site);
    const cases = [
      [{ columns: 0 }, /columns.*"0".*1 to 512/],
      [{ seed: 1.5 }, /seed.*"1.5".*whole number/],
      [{ demo: "cats" }, /demo.*"cats".*classic, colors/],
      [{ demo: "lines", finalRadius: -1 }, /finalRadius.*"-1".*0 to 512/],
      [{ rate: 0.5 }, /rate.*classic/],
      [{ colums: 3 }, /"colums" is not a setting/],
      [{ speed: 3 }, /speed.*<som-grid>/],
      [{ demo: "lines", lattice: "hex", wrap: true }, /rows.*15.*even/],
      ["lines", /must be an object/],
    ];
    for (const [settings, message] of cases) {
      assert.match(
        await page.evaluate((settings) => window.getErrorMessage(() => new window.SomGrid(settings)), settings),
        message,
      );
    }
  });

  it("throws on invalid arguments and leaves its state unchanged", async () => {
    const page = await openApiPage(site);
    const { messages, isUnchanged } = await page.evaluate(() => {
      const { SomGrid, getErrorMessage } = window;
      const grids = ["lines", "table", "picture"].map((demo) => new SomGrid({ demo, seed: 1 }));
      const [lines, table, picture] = grids;
      table.loadRows([1, 2, 3, 5], 2);
      picture.loadPicture(new ImageData(new Uint8ClampedArray([1, 2, 3, 255]), 1));
      grids.forEach((grid) => grid.step(5));
      const serializeState = () => `${grids.map((grid) => [grid.iteration, grid.weights()])}`;
      const initialState = serializeState();
      const invalidValues = [
        null,
        "3",
        NaN,
        -1,
        1.5,
        {},
        [],
        [1],
        [null, 0],
        ["1", 0],
        [NaN, 0],
        [Infinity, 0],
        { length: 2 },
        Array(2),
        Array(1e9),
      ];
      const calls = ["step", "seek", "feed", "winner", "setWeights"].flatMap((name) =>
        invalidValues.map((value) => () => lines[name](value)),
      );
      calls.push(
        () => lines.loadRows([1, 2], 1),
        () => lines.loadTable("a\n1\n2"),
        () => lines.loadPicture(new ImageData(1, 1)),
        ...[
          [[1, 2, 3], 2],
          [[], 1],
          [[1], 0],
          [["1"], 1],
          [[Infinity], 1],
          [[NaN], 1],
          [null, 1],
        ].map((args) => () => table.loadRows(...args)),
        ...["", "a,b", 5].map((text) => () => table.loadTable(text)),
        ...[
          undefined,
          new ImageData(2, 2),
          { data: [1], width: 1, height: 1 },
          { data: [], width: -1, height: 0.5 },
        ].map((image) => () => picture.loadPicture(image)),
      );
      return {
        messages: calls.map((call) => getErrorMessage(call) ?? `accepted: ${call}`),
        isUnchanged: serializeState() === initialState,
      };
    });
    assert.deepEqual(
      messages.filter((message) => /^accepted|^not a plain/.test(message)),
      [],
    );
    assert.ok(isUnchanged);
  });

  it("returns copies that stay valid after wasm memory grows", async () => {
    const page = await openApiPage(site);
    const actual = await page.evaluate(() => {
      const grid = new window.SomGrid({ demo: "colors" });
      const [pixels, weights] = [grid.pixels(), grid.weights()];
      new window.SomGrid({ columns: 512, rows: 512 }).weights();
      return [new ImageData(pixels, 40, 40).width, weights.constructor.name, `${weights}` === `${grid.weights()}`];
    });
    assert.deepEqual(actual, [40, "Float64Array", true]);
  });

  it("releases its memory on free(), and throws on use after free", async () => {
    const page = await openApiPage(site);
    const { memorySizes, message } = await page.evaluate(() => {
      let grid;
      const memorySizes = Array.from({ length: 20 }, () => {
        grid = new window.SomGrid({ columns: 512, rows: 512 });
        grid.free();
        return wasmMemories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
      });
      grid.free();
      return { memorySizes, message: window.getErrorMessage(() => grid.step()) };
    });
    assert.deepEqual([memorySizes[19], message], [memorySizes[1], "this SomGrid has been freed"]);
  });

  it("rejects a count past the limit, and a sample for a finished run", async () => {
    const page = await site.openHtml("");
    const [count, step, finished, iteration] = await page.evaluate(async () => {
      const { init, SomGrid } = await import(`${location.origin}/som-grid.js`);
      await init();
      const grid = new SomGrid({ demo: "lines" });
      const calls = [
        () => grid.step(2e8),
        () => grid.seek(2e8),
        () => (grid.step(Infinity), grid.feed([0, 0])),
        () => grid.iteration,
      ];
      return Promise.all(calls.map((call) => Promise.try(call).catch((error) => error.message)));
    });
    assert.match(count, /^count cannot be 200000000: .* to 100000000$/);
    assert.match(step, /^step cannot be 200000000/);
    assert.match(finished, /finished its 10000 iterations/);
    assert.equal(iteration, 10_000);
  });

  it("parses a table, and treats null as a missing value", async () => {
    const page = await openApiPage(site);
    const { summary, minWeight } = await page.evaluate(() => {
      const grid = new window.SomGrid({ demo: "table" });
      const summary = grid.loadTable("name;a;b\nx;1,5;NA\ny;2,5;7\nz;4;9\n");
      grid.loadRows([100, 5, null, 6, 102, 7, 101, 8], 2);
      grid.step(Infinity);
      return { summary, minWeight: Math.min(...grid.weights().filter((_, index) => index % 2 === 0)) };
    });
    assert.deepEqual([summary.rows, summary.used, summary.missing], [3, ["a", "b"], 1]);
    assert.deepEqual(summary.unused, [{ name: "name", reason: "text" }]);
    assert.ok(minWeight > 98, `${minWeight}`);
  });
});

describeInChromium("determinism", (site) => {
  it("gives the same weights as in Firefox, at any speed and with any pauses", async (t) => {
    const attributeLists = [
      'demo="colors"',
      'demo="lines" shape="spiral" lattice="hex" initial="pca"',
      'demo="table"',
      'demo="picture"',
    ];
    const page = await site.openHtml(
      attributeLists
        .map(
          (attributes) =>
            `<som-grid ${attributes} seed="9" iterations="3000" speed="4000" style="--som-size: 60px; height: 150px"></som-grid>`,
        )
        .join("") + '<som-grid seed="9" at="20000"></som-grid>',
    );
    await page.evaluate(async () => {
      const figures = [0, 1, 2, 3].map((index) => getFigure(index));
      for (let round = 0; figures.some((figure) => !figure.grid.finished); round++) {
        for (const figure of figures) if (!figure.grid.finished) figure.start();
        await waitForFrames(3 + (round % 4));
        for (const figure of figures) figure.stop();
        await waitForFrames(1);
      }
    });
    const getFinalWeights = async () => {
      await customElements.whenDefined("som-grid");
      const getFigureWeights = async (figure) => {
        await figure.ready;
        if (figure.hasAttribute("demo")) figure.grid.step(Infinity);
        return [...figure.grid.weights()];
      };
      return Promise.all([...document.querySelectorAll("som-grid")].map(getFigureWeights));
    };
    const firefox = await launchBrowser("firefox");
    t.after(() => firefox.close());
    const firefoxPage = await firefox.newPage();
    await firefoxPage.goto(page.url());
    assert.deepEqual(await firefoxPage.evaluate(getFinalWeights), await page.evaluate(getFinalWeights));
  });
});
