// The content of every exported file, with both builds of the script.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { describeInAllBrowsers, SCRIPT_TAGS } from "./support/harness.js";

/** Decodes the last download into the canvas `window.exportedCanvas`, and returns the image's natural size. */
const decodeDownload = (page, canvasSize) =>
  page.evaluate(async (canvasSize) => {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(recorded.downloads[0].blob) });
    await image.decode();
    const naturalSize = [image.naturalWidth, image.naturalHeight];
    const [width, height] = canvasSize ?? naturalSize;
    window.exportedCanvas = Object.assign(document.createElement("canvas"), { width, height });
    window.exportedCanvas.getContext("2d").drawImage(image, 0, 0, width, height);
    return naturalSize;
  }, canvasSize);

describeInAllBrowsers("exports", (site) => {
  for (const [build, head] of Object.entries(SCRIPT_TAGS)) {
    it(`saves rows and weights that equal the stored files byte for byte (${build})`, async () => {
      const page = await site.openHtml(
        '<som-grid demo="table" seed="1" at="end" columns="4" rows="3" src="/tables/spreadsheet-export.csv"></som-grid>',
        { head, routes: { "/tables/": "tests/tables" } },
      );
      for (const [controlName, fileName] of Object.entries({ Rows: "rows.csv", Weights: "weights.csv" })) {
        const { name, bytes } = await page.downloadFile(controlName);
        assert.deepEqual(
          [name, bytes.toString("latin1")],
          [fileName, readFileSync(`tests/stored/${fileName}`, "latin1")],
        );
      }
    });

    it(`saves the map as PNG at print resolution, and as SVG (${build})`, async () => {
      const page = await site.openHtml('<som-grid columns="4" rows="3" controls="share"></som-grid>', { head });
      const expectedPixels = await page.evaluate(() => [...getFigure().grid.pixels()]);
      for (const format of ["PNG", "SVG"]) {
        assert.equal((await page.downloadFile(`Save ${format}`)).name, `som-classic-0.${format.toLowerCase()}`);
        const size = await decodeDownload(page, [400, 300]);
        const cellColors = await page.evaluate(() =>
          Array.from({ length: 12 }, (_, node) =>
            getPixelColor(window.exportedCanvas, ((node % 4) + 0.5) / 4, (Math.floor(node / 4) + 0.5) / 3),
          ),
        );
        assert.deepEqual(cellColors.flat(), expectedPixels, format);
        if (format === "PNG") assert.deepEqual(size, [2400, 1800]);
      }
    });

    it(`includes every view, with its caption and legend, in the SVG (${build})`, async () => {
      const page = await site.openHtml(
        '<som-grid demo="lines" lattice="hex" columns="5" rows="4" view="net umatrix" controls="share"></som-grid>',
        { head },
      );
      const actual = await page.evaluate(
        (text) => {
          const svg = new DOMParser().parseFromString(text, "image/svg+xml");
          const queryAll = (selector) => [...svg.querySelectorAll(selector)];
          return {
            nodeCount: queryAll(".nodes circle").length,
            vertexCounts: queryAll("polygon").map((cell) => cell.points.length),
            texts: queryAll("text")
              .slice(0, 3)
              .map((element) => element.textContent),
          };
        },
        (await page.downloadFile("Save SVG")).text,
      );
      assert.deepEqual(actual, { nodeCount: 20, vertexCounts: Array(20).fill(6), texts: ["Net", "U-matrix", "0"] });
    });

    it(`saves the picture at full size, each pixel in its nearest palette colour (${build})`, async () => {
      const page = await site.openHtml(
        '<som-grid demo="picture" seed="6" at="end" src="/stored/gradient.png"></som-grid>',
        { head, routes: { "/stored/": "tests/stored" } },
      );
      assert.equal((await page.downloadFile("Save picture")).name, "repainted.png");
      const size = await decodeDownload(page);
      const { sourceSize, mismatchCount } = await page.evaluate(async () => {
        const source = await createImageBitmap(await (await fetch("/stored/gradient.png")).blob());
        const sourceSize = [source.width, source.height];
        const context = new OffscreenCanvas(...sourceSize).getContext("2d");
        context.drawImage(source, 0, 0);
        const { data } = context.getImageData(0, 0, ...sourceSize);
        const { grid } = getFigure();
        const palette = grid.pixels();
        const exported = window.exportedCanvas.getContext("2d").getImageData(0, 0, ...sourceSize).data;
        let mismatchCount = 0;
        for (let offset = 0; offset < data.length; offset += 4) {
          const { column, row } = grid.winner([...data.subarray(offset, offset + 3)]);
          const paletteOffset = 4 * (row * grid.columns + column);
          if ([0, 1, 2, 3].some((channel) => exported[offset + channel] !== palette[paletteOffset + channel])) {
            mismatchCount++;
          }
        }
        return { sourceSize, mismatchCount };
      });
      assert.deepEqual({ size, mismatchCount }, { size: sourceSize, mismatchCount: 0 });
    });
  }
});
