import assert from "node:assert/strict";
import { it } from "node:test";
import { describeInAllBrowsers } from "./support/harness.js";
import { createBlankPng, createRgbaPng } from "./support/png.js";
import { writeTemporaryFile } from "./support/temporary-files.js";

const PICTURE_TAG = '<som-grid demo="picture" seed="1" at="end"></som-grid>';

/** Returns an encoded image with one vertical stripe per colour. */
const createStripedImage = async (page, colors, type = "image/png") => {
  const bytes = await page.evaluate(
    async (colors, type) => {
      const canvas = new OffscreenCanvas(320 * colors.length, 400);
      const context = canvas.getContext("2d");
      colors.forEach((color, index) => ((context.fillStyle = color), context.fillRect(320 * index, 0, 320, 400)));
      return [...new Uint8Array(await (await canvas.convertToBlob({ type })).arrayBuffer())];
    },
    colors,
    type,
  );
  return Buffer.from(bytes);
};

async function copyPalette(page) {
  await page.clickControl("Copy palette");
  return (await page.evaluate(() => queryShadow("textarea").value)).split("\n").sort();
}

async function openPicture(site, content) {
  const routes = { "/picture": (response) => response.end(content) };
  return site.openHtml('<som-grid demo="picture" seed="1" at="end" src="picture"></som-grid>', { routes });
}

describeInAllBrowsers("the picture demo", (site) => {
  it("opens with a credited sample, repainted in the palette as it trains", async () => {
    const page = await site.openHtml('<som-grid demo="picture" seed="1" speed="5000"></som-grid>');
    assert.equal(await page.getText("[part=summary]"), "Eileen Collins: 288 × 288 pixels. (NASA; public domain)");
    const getCanvasDataUrl = () => page.evaluate(() => queryShadow("canvas").toDataURL());
    const initialDataUrl = await getCanvasDataUrl();
    await page.clickControl("Start");
    await page.waitUntil((initialDataUrl) => queryShadow("canvas").toDataURL() !== initialDataUrl, initialDataUrl);
    await page.clickControl("Stop");
    const nonPaletteColorCount = await page.evaluate(() => {
      const canvas = queryShadow("canvas");
      const renderedPixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return new Set(renderedPixels).difference(new Set(new Uint32Array(getFigure().grid.pixels().buffer))).size;
    });
    assert.equal(nonPaletteColorCount, 0);
  });

  it("changes the number of colours, and copies them as hex", async () => {
    const page = await site.openHtml(PICTURE_TAG);
    await page.clickControl("8");
    await page.clickControl("Copy palette");
    const hexColors = (await page.evaluate(() => queryShadow("textarea").value)).split("\n");
    const channels = hexColors
      .flatMap((color) => color.match(/^#(\w\w)(\w\w)(\w\w)$/).slice(1))
      .map((pair) => parseInt(pair, 16));
    assert.deepEqual([hexColors.length, await page.getGridProperty("finished")], [8, true]);
    assert.deepEqual(channels, (await page.getWeights()).map(Math.round));
  });

  it("excludes transparent pixels from training, and preserves them in the full-size export", async () => {
    const page = await site.openHtml(PICTURE_TAG);
    await page.uploadFile(
      writeTemporaryFile("flag.png", await createStripedImage(page, ["#f00", "transparent", "#ff0"])),
    );
    await page.waitForFigures();
    assert.equal(await page.evaluate(() => getFigure().running), true);
    assert.equal((await page.downloadFile("Save picture")).name, "repainted.png");
    assert.ok((await page.getWeights()).every((weight, index) => index % 3 > 0 || weight > 254));
    const actual = await page.evaluate(async () => {
      const bitmap = await createImageBitmap(recorded.downloads[0].blob);
      const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
      canvas.getContext("2d").drawImage(bitmap, 0, 0);
      return [
        bitmap.width,
        bitmap.height,
        ...[0.1, 0.5, 0.9].map((x) => getPixelColor(canvas, x, 0.99)),
        getPixelColor(queryShadow("canvas"), 0.5, 0.5)[3],
      ];
    });
    assert.deepEqual(actual, [960, 400, [255, 0, 0, 255], [0, 0, 0, 0], [255, 255, 0, 255], 0]);
  });

  it("applies a photo's EXIF orientation", async () => {
    const page = await site.openHtml(PICTURE_TAG);
    const jpeg = await createStripedImage(page, ["#f00", "#00f"], "image/jpeg");
    const exifRotate90 = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
    await page.uploadFile(
      writeTemporaryFile("rotated.jpg", Buffer.concat([jpeg.subarray(0, 2), exifRotate90, jpeg.subarray(2)])),
    );
    await page.waitForFigures();
    // While a figure plays, `ready` does not wait for the next frame.
    await page.evaluate(() => getFigure().stop());
    await page.evaluate(() => getFigure().grid.step(Infinity));
    await page.waitForFigures();
    assert.match(await page.getText("[part=summary]"), /400 × 640 pixels/);
    const [top, bottom] = await page.evaluate(() =>
      [0.2, 0.8].map((y) => getPixelColor(queryShadow("canvas"), 0.5, y)),
    );
    assert.ok(top[0] > 240 && bottom[2] > 240, `${top} over ${bottom}`);
  });

  it("keeps its state after an invalid file, and reports the cause", async () => {
    const page = await site.openHtml(PICTURE_TAG);
    const initialWeights = await page.getWeights();
    const invalidFiles = [
      ["clear.png", await createStripedImage(page, ["transparent"]), /^clear\.png: .*wholly transparent/],
      ["notes.png", "not a picture", /cannot decode/],
      ["oversized.png", createBlankPng(10_100, 10_000), /100 megapixels/],
    ];
    for (const [name, content, message] of invalidFiles) {
      await page.uploadFile(writeTemporaryFile(name, content));
      await page.waitForFigures();
      assert.match(await page.getErrorText(), message);
      assert.deepEqual(await page.getWeights(), initialWeights);
    }
  });

  it("loads a picture from src or from a paste", async () => {
    site.server.routes["/wide.png"] = (response) => response.end(createBlankPng(30, 20));
    const page = await site.openHtml('<som-grid demo="picture" src="wide.png"></som-grid>');
    assert.match(await page.getText("[part=summary]"), /^wide\.png: 30 × 20/);
    await page.clickControl("Stop");
    await page.evaluate(
      (bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
        document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
      },
      [...createBlankPng(7, 9)],
    );
    await page.waitForFigures();
    assert.match(await page.getText("[part=summary]"), /^image\.png: 7 × 9/);
    assert.equal(await page.getAttribute("src"), null);
  });
});

describeInAllBrowsers("a picture's palette", (site) => {
  it("weighs a pixel by its alpha", async () => {
    const getPixel = (x, y) => (y >= 4 ? [0, 0, 0, 2] : x < 32 ? [220, 30, 40, 255] : [20, 90, 220, 255]);
    const pixels = await (
      await openPicture(site, createRgbaPng(64, 64, getPixel))
    ).evaluate(() => [...getFigure().grid.pixels()]);
    const blackCount = pixels.filter((red, index) => index % 4 === 0 && red === 0).length;
    assert.ok(blackCount >= 1 && blackCount <= 5, `${blackCount} of 16 nodes are black`);
  });

  it("has no artefact of premultiplied alpha", async () => {
    const page = await openPicture(
      site,
      createRgbaPng(256, 20, (x) => [200, 100, 50, Math.round(255 * (x / 255) ** 3)]),
    );
    assert.deepEqual(await copyPalette(page), ["#c86432"]);
  });

  it("is exactly the picture's colours if they are few, on screen and when copied", async () => {
    const getPixel = (x, y) =>
      x === 401 && y === 333 ? [1, 200, 3, 255] : x < 350 ? [0, 85, 164, 255] : [255, 255, 255, 255];
    const page = await openPicture(site, createRgbaPng(700, 500, getPixel));
    assert.deepEqual(await copyPalette(page), ["#0055a4", "#01c803", "#ffffff"]);
    const shownCount = await page.evaluate(() => {
      const canvas = queryShadow("[data-view=grid]");
      return new Set(
        new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer),
      ).size;
    });
    assert.equal(shownCount, 3);
  });

  for (const size of ['viewBox="0 0 20 10"', 'width="20" height="10"']) {
    it(`comes from an SVG with ${size}`, async () => {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect width="10" height="10" fill="#0a7"/><rect x="10" width="10" height="10" fill="#f80"/></svg>`;
      assert.deepEqual(await copyPalette(await openPicture(site, svg)), ["#00aa77", "#ff8800"]);
    });
  }

  it("saves a picture that is larger than a canvas may be on iOS", async () => {
    const page = await site.openHtml(PICTURE_TAG);
    await page.evaluate(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (...args) {
        return this.width * this.height > 4096 ** 2 ? null : getContext.apply(this, args);
      };
    });
    await page.uploadFile(writeTemporaryFile("large.png", createBlankPng(5001, 3500)));
    await page.waitForFigures();
    await page.downloadFile("Save picture");
    const size = await page.evaluate(async () => {
      const { width, height } = await createImageBitmap(recorded.downloads[0].blob);
      return [width, height];
    });
    assert.deepEqual(size, [5001, 3500]);
  });
});
