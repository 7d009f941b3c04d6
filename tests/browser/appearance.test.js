// Size, resolution, styling, print and accessibility.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { describeInChromiumAndFirefox, describeInChromium } from "./support/harness.js";

const AXE_SOURCE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");
const DEMOS = ["classic", "colors", "lines", "picture", "table"];
const ALL_FIGURES = DEMOS.map(
  (demo) => `<som-grid demo="${demo}"></som-grid><som-grid demo="${demo}" at="900" controls></som-grid>`,
).join("");

const getAxeViolations = async (page) => {
  await page.evaluate(AXE_SOURCE);
  const formatViolation = ({ id, nodes }) => `${id}: ${nodes[0].html}`;
  return (await page.evaluate(async () => (await window.axe.run()).violations)).map(formatViolation);
};

describeInChromiumAndFirefox("a figure's appearance", (site) => {
  it("reserves its height before the wasm loads", async () => {
    let sendWasm;
    const wasmRequested = new Promise((resolve) => {
      site.server.routes["/som-grid.wasm"] = (response) =>
        resolve((sendWasm = () => response.end(readFileSync("dist/som-grid.wasm"))));
    });
    const attributeLists = [
      "",
      'demo="colors"',
      'demo="lines"',
      'columns="20" rows="5"',
      'demo="colors" lattice="hex"',
      'demo="lines" view="net umatrix" controls',
    ];
    const page = await site.openHtml(
      attributeLists.map((attributes) => `<som-grid ${attributes}></som-grid>`).join(""),
      { wait: false },
    );
    await wasmRequested;
    await page.waitUntil(() => queryShadow("[part=timeline]", 5));
    const getHeights = () => page.evaluate(() => [...document.body.children].map((figure) => figure.offsetHeight));
    const initialLayout = await getHeights();
    assert.equal(await page.getText("[part=readout]"), "Loading…");
    sendWasm();
    await page.waitForFigures();
    (await getHeights()).forEach((height, index) =>
      assert.ok(
        Math.abs(height - initialLayout[index]) <= 1,
        `${attributeLists[index]}: ${initialLayout[index]}, then ${height}`,
      ),
    );
  });

  it("fits 320 pixels, in a column or a flex row", async () => {
    const page = await site.openHtml(
      `${ALL_FIGURES}<div style="display: flex"><som-grid demo="lines" at="end"></som-grid></div>`,
      { viewport: { width: 320 } },
    );
    const overflow = await page.evaluate(() =>
      [...document.querySelectorAll("som-grid")]
        .flatMap((figure) => [...figure.shadowRoot.querySelectorAll("*")])
        .filter(
          (node) =>
            node.getBoundingClientRect().right > 320 ||
            (node.part.contains("readout") && node.scrollWidth > node.clientWidth),
        )
        .map((node) => node.outerHTML.slice(0, 100)),
    );
    assert.deepEqual(overflow, []);
    assert.ok(await page.evaluate(() => queryShadow("canvas", 10).offsetWidth > 280));
  });

  it("has one canvas pixel per device pixel, at any pixel ratio and inside a transform", async () => {
    const page = await site.openHtml(
      '<div style="width: 300px; transform: scale(1.5); transform-origin: 0 0"><som-grid demo="lines"></som-grid></div>',
      { viewport: { deviceScaleFactor: 2 } },
    );
    await page.waitUntil(() => queryShadow("canvas").width === 900);
    await page.setViewport({ width: 1000, height: 900, deviceScaleFactor: 3 });
    await page.waitUntil(() => queryShadow("canvas").width === 1350);
    await page.evaluate(() => (document.querySelector("div").style.width = "200px"));
    await page.waitUntil(() => queryShadow("canvas").width === 900);
    await page.evaluate(() => (document.querySelector("div").style.transform = "scale(2)"));
    await page.waitUntil(() => queryShadow("canvas").width === 1200);
  });

  it("inherits the host's font and text colour", async () => {
    const page = await site.openHtml(
      '<div style="font-family: monospace; color: rgb(250, 240, 200); background: #111"><som-grid demo="lines" controls></som-grid></div>',
    );
    const styles = await page.evaluate(() =>
      ["button", "[part=readout]", "kbd", "legend", "[part=chip]"].map((selector) => {
        const { fontFamily, color } = getComputedStyle(queryShadow(selector));
        return `${fontFamily} ${color}`;
      }),
    );
    assert.deepEqual([...new Set(styles)], ["monospace rgb(250, 240, 200)"]);
  });

  it("keeps its layout under conflicting host CSS", async () => {
    const page = await site.openHtml('<som-grid demo="lines"></som-grid>');
    const getRelativeRects = () =>
      page.evaluate(() => {
        const canvasRect = queryShadow("canvas").getBoundingClientRect();
        return [...getFigure().shadowRoot.querySelectorAll("canvas, button, kbd")].map((node) => {
          const { left, top, width, height } = node.getBoundingClientRect();
          return [left - canvasRect.left, top - canvasRect.top, width, height].map(Math.round);
        });
      });
    const initialLayout = await getRelativeRects();
    await page.addStyleTag({
      content: `* { line-height: 4 !important; letter-spacing: 1em; text-transform: uppercase; white-space: pre; text-indent: 5em;
        text-align: right; direction: rtl; font-weight: 900; font-style: italic; word-spacing: 2em; box-sizing: content-box }
        canvas, button, div, p, span { display: none !important; width: 5px !important }`,
    });
    assert.deepEqual(await getRelativeRects(), initialLayout);
  });

  it("is restyled through parts and custom properties, even while paused", async () => {
    const page = await site.openHtml('<som-grid demo="lines" columns="1" rows="1"></som-grid>');
    await page.addStyleTag({ content: "som-grid { --som-size: 300px } som-grid::part(start) { color: rgb(1, 2, 3) }" });
    assert.deepEqual(
      await page.evaluate(() => [queryShadow("canvas").offsetWidth, getComputedStyle(queryShadow("button")).color]),
      [300, "rgb(1, 2, 3)"],
    );
    await page.countIdleFrameRequests();
    await page.addStyleTag({ content: "som-grid { --som-accent: #0f0 }" });
    await page.waitUntil(
      () =>
        `${getPixelColor(
          queryShadow("canvas"),
          ...getFigure()
            .grid.weights()
            .map((weight) => 0.03 + 0.94 * weight),
        )}` === "0,255,0,255",
    );
  });

  it("works by keyboard alone, keeps the focus, and announces its state in a live region", async () => {
    const page = await site.openHtml('<som-grid demo="lines" speed="3000"></som-grid>');
    const getFocusedText = () => page.evaluate(() => getFigure().shadowRoot.activeElement?.textContent);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.deepEqual([await getFocusedText(), await page.getText("[role=status]")], ["Start", "Training"]);
    await page.keyboard.press("Tab");
    await page.keyboard.press(" ");
    assert.equal(await getFocusedText(), "Stop");
    assert.match(await page.getText("[role=status]"), /^Paused at step \d/);
    await page.keyboard.press("g");
    await page.waitUntil(() => getFigure().grid.finished);
    assert.deepEqual(
      [await getFocusedText(), await page.getText("[role=status]")],
      ["Stop", "Finished after 10,000 steps"],
    );
  });

  for (const [scheme, style] of Object.entries({ light: "", dark: "color: #eee; background: #111" })) {
    it(`has no axe violation on a ${scheme} page`, async () => {
      const expectedErrors = { 10: /rows cannot be "0"/ };
      const page = await site.openHtml(
        `<main style="${style}"><h1>Post</h1>${ALL_FIGURES}<som-grid rows="0"></som-grid></main>`,
        { expectedErrors },
      );
      for (const index of [1, 9]) {
        await page.clickControl("Step", index, { expectedErrors });
        await (await page.findElement("canvas", index)).click();
        await page.clickControl("Copy link", index, { expectedErrors });
      }
      assert.deepEqual(await getAxeViolations(page), []);
    });
  }
});

describeInChromium("a figure's appearance", (site) => {
  it("gives its canvas and buttons accessible names", async () => {
    const page = await site.openHtml("<som-grid></som-grid>");
    const flattenTree = (node) => [`${node.role}: ${node.name}`, ...(node.children ?? []).flatMap(flattenTree)];
    const names = flattenTree(await page.accessibility.snapshot());
    for (const name of ["image: Self-organizing map, as a grid", "button: Start", "button: Stop", "button: Reset"]) {
      assert.ok(names.includes(name), `${name} in ${names}`);
    }
  });

  it("prints the map without its buttons, even if it was never scrolled to", async () => {
    const page = await site.openHtml('<div style="height: 3000px"></div><som-grid demo="colors" at="end"></som-grid>');
    assert.match(Buffer.from(await page.pdf()).toString("latin1"), /\/Subtype \/Image\s+\/Width 400\s+\/Height 400/);
    await page.emulateMediaType("print");
    assert.deepEqual(
      await page.evaluate(() => [
        queryShadow("button").checkVisibility(),
        getPixelColor(queryShadow("canvas"), 0.5, 0.5)[3],
      ]),
      [false, 255],
    );
  });

  for (const value of ["light", "dark"]) {
    it(`has no axe violation on its own ${value} page`, async () => {
      const page = await site.openUrl("/", {
        beforeNavigation: (page) => page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]),
      });
      await page.waitForFigures();
      assert.deepEqual(await getAxeViolations(page), []);
    });
  }
});
