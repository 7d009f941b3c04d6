// Loading methods and their failure modes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { pathToFileURL } from "node:url";
import { startServer } from "../../scripts/server.ts";
import {
  describeInChromiumAndFirefox,
  describeInChromium,
  MODULE_SCRIPT,
  createHtml,
  STANDALONE_SCRIPT,
} from "./support/harness.js";
import { writeTemporaryFile } from "./support/temporary-files.js";

const FIGURES =
  '<som-grid demo="lines" seed="7" at="end"></som-grid><som-grid demo="table" at="end" controls></som-grid><som-grid demo="picture" at="end"></som-grid>';
const STRICT_CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Does not use the preloaded helpers, which an out-of-process frame may lack. */
const getFinishedFlags = (page) =>
  page.evaluate(async () => {
    await customElements.whenDefined("som-grid");
    const figures = [...document.querySelectorAll("som-grid")];
    await Promise.all(figures.map((figure) => figure.ready));
    return figures.map((figure) => figure.grid.finished);
  });

const getContentFrame = async (page) => {
  await page.waitUntil(() => document.readyState === "complete");
  return (await page.$("iframe")).contentFrame();
};

describeInChromiumAndFirefox("loading", (site) => {
  it("runs the standalone file from file://, without any other file", async () => {
    writeTemporaryFile("post/som-grid.standalone.js", readFileSync("dist/som-grid.standalone.js"));
    const htmlPath = writeTemporaryFile(
      "post/index.html",
      createHtml(FIGURES, '<script src="som-grid.standalone.js" defer></script>'),
    );
    assert.deepEqual(await getFinishedFlags(await site.openUrl(pathToFileURL(htmlPath).href)), [true, true, true]);
  });

  it("runs the page from file://", async () => {
    assert.ok((await getFinishedFlags(await site.openUrl(pathToFileURL("dist/index.html").href))).length > 8);
  });

  it("runs the standalone file from another origin with no CORS headers, in a page that is not UTF-8", async (t) => {
    const otherServer = await startServer({ "/": "dist" });
    t.after(otherServer.close);
    const headers = { "content-type": "text/html; charset=windows-1252" };
    const page = await site.openHtml(FIGURES, {
      head: `<script src="${otherServer.url}/som-grid.standalone.js"></script>`,
      headers,
    });
    assert.deepEqual(await getFinishedFlags(page), [true, true, true]);
    assert.match(await page.getText("[part=readout]"), /10,000 · radius/);
    assert.deepEqual(otherServer.requestedPaths, ["/som-grid.standalone.js"]);
  });

  it("runs the standalone file and embed.html in a sandboxed frame", async () => {
    site.server.routes["/inner.html"] = (response) => response.end(createHtml(FIGURES, STANDALONE_SCRIPT));
    for (const [src, expected] of [
      ["/inner.html", [true, true, true]],
      ["/embed.html?demo=lines&at=end", [true]],
    ]) {
      const page = await site.openHtml(`<iframe sandbox="allow-scripts" src="${src}"></iframe>`, {
        head: "",
        wait: false,
      });
      assert.deepEqual(await getFinishedFlags(await getContentFrame(page)), expected);
    }
  });

  it("runs the module under a sub-path, with a query, and with the wrong MIME type for wasm", async () => {
    site.server.routes["/a/b/"] = "dist";
    for (const name of ["som-grid.wasm", "som-grid-full.wasm"]) {
      site.server.routes[`/a/b/${name}`] = (response) =>
        response.writeHead(200, { "content-type": "text/plain" }).end(readFileSync(`dist/${name}`));
    }
    const page = await site.openHtml(FIGURES, { head: '<script type="module" src="a/b/som-grid.js?v=2"></script>' });
    assert.deepEqual(await getFinishedFlags(page), [true, true, true]);
    assert.deepEqual(
      site.server.requestedPaths.filter((path) => path.startsWith("/som-grid")),
      [],
    );
  });

  it("fits embed.html to its frame", async () => {
    for (const [width, height, query] of [
      [640, 360, "demo=lines"],
      [320, 560, "demo=colors"],
      [900, 800, ""],
      [300, 220, ""],
      [800, 450, "demo=lines&view=net+umatrix"],
    ]) {
      const page = await site.openUrl(`/embed.html?seed=7&onclick=x&${query}`, { viewport: { width, height } });
      await page.waitForFigures();
      await page.countIdleFrameRequests();
      const { rect, hasOverflow } = await page.evaluate(() => ({
        rect: queryShadow("[part=figure]").getBoundingClientRect().toJSON(),
        hasOverflow:
          document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth,
      }));
      assert.ok(
        !hasOverflow && Math.max(rect.width / width, rect.height / height) > 0.9,
        `${width} × ${height}: ${JSON.stringify(rect)}`,
      );
      assert.deepEqual([await page.getGridProperty("seed"), await page.getAttribute("onclick")], [7, null]);
    }
  });

  it("keeps the default size in a frame that is too small to avoid scrolling", async () => {
    const page = await site.openUrl("/embed.html?demo=lines&controls", { viewport: { width: 500, height: 300 } });
    await page.waitForFigures();
    await page.countIdleFrameRequests();
    assert.equal(await page.evaluate(() => queryShadow("canvas").offsetWidth), 400);
  });

  it("works under a strict Content-Security-Policy, exports too", async () => {
    for (const head of [MODULE_SCRIPT, STANDALONE_SCRIPT]) {
      const preload = () =>
        addEventListener("securitypolicyviolation", (event) => recorded.events.push(event.violatedDirective));
      const page = await site.openHtml(FIGURES, { head, headers: { "content-security-policy": STRICT_CSP }, preload });
      assert.deepEqual(await getFinishedFlags(page), [true, true, true]);
      for (const [name, index] of [
        ["Save PNG", 1],
        ["Save SVG", 1],
        ["Rows", 1],
        ["Save picture", 2],
      ])
        await page.downloadFile(name, index);
      assert.deepEqual(await page.evaluate(() => [queryShadow("canvas").offsetWidth, [...new Set(recorded.events)]]), [
        400,
        ["som-finish"],
      ]);
    }
  });

  const failures = {
    "blocked by policy": [
      { headers: { "content-security-policy": "default-src 'self'" } },
      /Add 'wasm-unsafe-eval' to script-src/,
    ],
    missing: [
      { wasmRoute: (response) => response.writeHead(404).end() },
      /som-grid\.wasm \(HTTP 404\)\. Put it beside/,
    ],
    "replaced by an HTML page": [
      { wasmRoute: (response) => response.end("<!doctype html>") },
      /som-grid\.wasm \(not WebAssembly\)/,
    ],
    disabled: [{ preload: () => delete window.WebAssembly }, /WebAssembly is turned off/],
    // To a browser without SIMD, its prefix byte is an unknown instruction, as 0xff is to every browser.
    "without SIMD": [
      {
        wasmRoute: (response) =>
          response.end(readFileSync("dist/som-grid.wasm").map((byte) => (byte === 0xfd ? 0xff : byte))),
      },
      /lacks WebAssembly SIMD.*Update the browser/,
    ],
    "never sent": [
      {
        wasmRoute: () => {},
        preload: () => {
          const originalSetTimeout = setTimeout;
          window.setTimeout = (callback, delay, ...rest) => originalSetTimeout(callback, delay / 100, ...rest);
        },
      },
      /som-grid\.wasm \(no answer\)/,
    ],
  };
  for (const [name, [{ headers, wasmRoute, preload }, message]] of Object.entries(failures)) {
    it(`reports the cause and shows its fallback content if wasm is ${name}`, async () => {
      if (wasmRoute) site.server.routes["/som-grid.wasm"] = wasmRoute;
      const page = await site.openHtml("<som-grid><p>Fallback</p></som-grid>", {
        headers,
        preload,
        expectedErrors: { 0: message },
      });
      assert.match(await page.getErrorText(), message);
      const visibility = await page.evaluate(() =>
        [queryShadow("[part=readout]"), document.querySelector("p")].map((node) => node.checkVisibility()),
      );
      assert.deepEqual([visibility, await page.evaluate(() => recorded.events)], [[false, true], ["som-error"]]);
    });
  }

  it("names a missing panels file, while plain figures run", async () => {
    site.server.routes["/som-grid-panels.js"] = (response) => response.writeHead(404).end();
    const page = await site.openHtml(
      '<som-grid controls></som-grid><som-grid demo="lines" at="end"><p>Fallback</p></som-grid>',
      { expectedErrors: { 0: /Could not load som-grid-panels\.js/ } },
    );
    assert.match(await page.getErrorText(), /Could not load som-grid-panels\.js/);
    assert.deepEqual(
      [
        await page.getGridProperty("finished", 1),
        await page.evaluate(() => document.querySelector("p").checkVisibility()),
      ],
      [true, false],
    );
  });
});

describeInChromium("loading", (site) => {
  it("shows the fallback content without JavaScript", async () => {
    const page = await site.openHtml("<som-grid><p>Fallback</p></som-grid>", {
      wait: false,
      beforeNavigation: (page) => page.setJavaScriptEnabled(false),
    });
    assert.ok((await (await page.$("p")).boundingBox()).height > 0);
  });
});
