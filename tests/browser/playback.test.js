// The buttons, and training and rendering of each demo, with both builds of the script.
import assert from "node:assert/strict";
import { it } from "node:test";
import { describeInAllBrowsers, SCRIPT_TAGS } from "./support/harness.js";

const getCanvasDataUrl = (page) => page.evaluate(() => queryShadow("canvas").toDataURL());
const getPlaybackState = (page) => page.evaluate(() => [getFigure().running, getFigure().grid.iteration]);

/**
 * Compares the first canvas, composited on its background, with a screenshot and with the background alone.
 * The differences are mean absolute differences per channel, from 0 to 255.
 */
async function compareCanvasWithScreen(page) {
  await page.evaluate(async () => {
    scrollTo(0, 0);
    await waitForFrames(3);
  });
  return page.evaluate(
    async (base64) => {
      const canvas = queryShadow("canvas");
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const rasterize = (...drawImageArgs) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        for (const color of ["#fff", getComputedStyle(canvas).backgroundColor]) {
          context.fillStyle = color;
          context.fillRect(0, 0, canvas.width, canvas.height);
        }
        context.drawImage(...drawImageArgs, 0, 0, canvas.width, canvas.height);
        return context.getImageData(0, 0, canvas.width, canvas.height).data;
      };
      const screenshot = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const screenBytes = rasterize(screenshot, ...[left, top, width, height].map(Math.round));
      const canvasBytes = rasterize(canvas);
      const computeMeanDifference = (otherBytes) =>
        canvasBytes.reduce((sum, byte, index) => sum + Math.abs(byte - otherBytes[index]), 0) / canvasBytes.length;
      return {
        colorCount: new Set(new Uint32Array(canvasBytes.buffer)).size,
        screenDifference: computeMeanDifference(screenBytes),
        blankDifference: computeMeanDifference(rasterize(new OffscreenCanvas(1, 1).getContext("2d").canvas)),
      };
    },
    Buffer.from(await page.screenshot()).toString("base64"),
  );
}

describeInAllBrowsers("playback", (site) => {
  for (const [build, head] of Object.entries(SCRIPT_TAGS)) {
    it(`trains on Start, pauses on Stop, and creates a new paused grid on Reset (${build})`, async () => {
      const page = await site.openHtml("<som-grid></som-grid>", { head });
      const [initialImage, seed] = [await getCanvasDataUrl(page), await page.getGridProperty("seed")];
      await page.clickControl("Start");
      await page.waitUntil(() => getFigure().grid.iteration > 10);
      await page.clickControl("Stop");
      const [trainedImage, step] = [await getCanvasDataUrl(page), await page.getGridProperty("iteration")];
      assert.notEqual(trainedImage, initialImage);
      await page.evaluate(() => waitForFrames(10));
      assert.deepEqual([await getCanvasDataUrl(page), await getPlaybackState(page)], [trainedImage, [false, step]]);
      await page.clickControl("Start");
      await page.clickControl("Reset");
      assert.deepEqual(await getPlaybackState(page), [false, 0]);
      assert.notEqual(await page.getGridProperty("seed"), seed);
      assert.notEqual(await getCanvasDataUrl(page), initialImage);
    });

    for (const demo of ["classic", "colors", "lines", "picture", "table"]) {
      it(`trains ${demo} and renders it on screen (${build})`, async () => {
        // A square map has an integer size in pixels, so the browser does not resample its canvas.
        const page = await site.openHtml(
          `<som-grid demo="${demo}" seed="1" columns="10" rows="10" speed="2000" style="width: 400px"></som-grid>`,
          { head },
        );
        const [initialImage, initialWeights] = [await getCanvasDataUrl(page), await page.getWeights()];
        await page.clickControl("Start");
        await page.waitUntil(() => getFigure().grid.iteration > 200);
        await page.clickControl("Stop");
        assert.notDeepEqual(await page.getWeights(), initialWeights);
        assert.notEqual(await getCanvasDataUrl(page), initialImage);
        const comparison = await compareCanvasWithScreen(page);
        const { colorCount, screenDifference, blankDifference } = comparison;
        assert.ok(colorCount > 8 && blankDifference > 2 && screenDifference < 0.5, JSON.stringify(comparison));
      });
    }
  }
});
