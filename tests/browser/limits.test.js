// Input past a limit is rejected early, by name, and leaves everything else working.
import assert from "node:assert/strict";
import { it } from "node:test";
import { describeInAllBrowsers, describeInChromium } from "./support/harness.js";
import { createBlankPng } from "./support/png.js";

const MEGABYTE = 2 ** 20;
const getWasmMegabytes = (page) =>
  page.evaluate(() => wasmMemories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) / 2 ** 20);

describeInAllBrowsers("limits", (site) => {
  it("closes a download without Content-Length soon after 100 MB", async () => {
    const { promise: closed, resolve } = Promise.withResolvers();
    const chunk = Buffer.from("1,2\n".repeat(MEGABYTE / 4));
    function streamRows(response) {
      let megabytes = 0;
      // The response then stays open, so only the figure can close it.
      const writeChunk = () => ++megabytes <= 110 && response.write(chunk, (error) => error || writeChunk());
      response.on("close", resolve);
      writeChunk();
    }
    const options = { routes: { "/endless.csv": streamRows }, expectedErrors: { 0: /exceeds the limit of 100 MB/ } };
    await site.openHtml('<som-grid demo="table" src="endless.csv"></som-grid>', options);
    await closed;
  });

  it("rejects a picture by its header, without decoding it", async () => {
    const routes = { "/vast.png": (response) => response.end(createBlankPng(20_000, 20_000)) };
    const preload = () => (window.createImageBitmap = () => Promise.reject(new Error("decoded")));
    const expectedErrors = { 0: /20000 × 20000 exceeds the limit of 100 megapixels/ };
    await site.openHtml('<som-grid demo="picture" src="vast.png"></som-grid>', { routes, preload, expectedErrors });
  });

  it("rejects a huge column name with a short message", async () => {
    const routes = { "/name.csv": (response) => response.end(`${"n".repeat(99 * MEGABYTE)},y\n1,2\n3,5\n`) };
    const page = await site.openHtml('<som-grid demo="table" src="name.csv"></som-grid>', {
      routes,
      expectedErrors: { 0: /limit/ },
    });
    assert.ok((await page.getErrorText()).length < 300);
  });

  it("never prints a data: URL or a long name", async () => {
    const tags = [`data:text/csv,${"word%0A".repeat(500)}`, "data:text/csv,x,y%0A1,2%0A3,5", `${"n".repeat(2000)}.csv`];
    const expectedErrors = { 0: /^Inline table: /, 2: /^n{60}…: The server answered/ };
    const page = await site.openHtml(tags.map((src) => `<som-grid demo="table" src="${src}"></som-grid>`).join(""), {
      expectedErrors,
    });
    assert.match(await page.getText("[part=summary]", 1), /^Inline table: 2 rows/);
  });

  it("rejects a table that is too wide for the map before reading all of it", async () => {
    const page = await site.openHtml("");
    const messages = await page.evaluate(async () => {
      const { init, SomGrid } = await import(`${location.origin}/som-grid.js`);
      await init();
      const grid = new SomGrid({ demo: "table", columns: 512, rows: 512 });
      const text = `${"1,".repeat(999)}1\n${"2,".repeat(999)}2\n`.repeat(26_210);
      const loads = [() => grid.loadTable(text), () => grid.loadRows(new Uint8Array(52_420_000), 1000)];
      return Promise.all(loads.map((load) => Promise.try(load).catch((error) => error.message)));
    });
    for (const message of messages)
      assert.match(message, /262144 nodes × 1000 dimensions exceeds the limit of 16777216 weights/);
    assert.ok((await getWasmMegabytes(page)) < 50);
  });
});

describeInChromium("exhausted wasm memory", (site) => {
  it("gives a named error, and leaves other grids working", async () => {
    const page = await site.openHtml("");
    const { message, isFinished, dimensions } = await page.evaluate(async () => {
      const { init, SomGrid } = await import(`${location.origin}/som-grid.js`);
      await init();
      const bystander = new SomGrid({ demo: "lines" });
      // Pages that the allocator does not know of leave it about 400 MB of the 4 GB.
      wasmMemories[0].grow(59_000);
      const [grids, rows] = [[], Array.from({ length: 128 }, (_, index) => index)];
      const loadGrid = () =>
        grids[grids.push(new SomGrid({ demo: "table", columns: 512, rows: 512 })) - 1].loadRows(rows, 64);
      const message = await Promise.try(() => Array.from({ length: 20 }, loadGrid)).catch((error) => `${error}`);
      bystander.step(Infinity);
      grids[0].step(2);
      for (const grid of grids.slice(0, -1)) grid.free();
      grids.at(-1).loadRows(rows, 64);
      return {
        message,
        isFinished: bystander.finished && bystander.weights().length === 450,
        dimensions: grids.at(-1).dimensions,
      };
    });
    assert.match(message, /^Error: out of memory: could not allocate \d+ MB/);
    assert.deepEqual([isFinished, dimensions], [true, 64]);
  });
});
