// Runs measurements on one build in one browser, each in a new page.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import type { Page } from "puppeteer-core";
import { launchBrowser, type BrowserName } from "../scripts/browsers.ts";
import { startServer, type Route } from "../scripts/server.ts";
import { observePageLoad, type Latency } from "./browser/page-load.ts";
import { trackWasmMemories } from "./browser/wasm-memory.ts";
import type { workloads } from "./browser/workloads.ts";

type Workloads = typeof workloads;
export type Runner = Awaited<ReturnType<typeof startRunner>>;
export type LatencyResult = Latency & { wasmByteCount: number };

const createTextRoute =
  (text: string): Route =>
  (response) =>
    response.end(text);

async function createBundleRoute(entryPoint: string): Promise<Route> {
  const bundle = await build({
    entryPoints: [entryPoint],
    bundle: true,
    format: "esm",
    write: false,
    logLevel: "error",
  });
  return createTextRoute(bundle.outputFiles[0].text);
}

export async function startRunner(browserName: BrowserName, distDirectory: string) {
  if (!existsSync(join(distDirectory, "som-grid.js"))) throw new Error(`${distDirectory} does not contain som-grid.js`);
  await using cleanup = new AsyncDisposableStack();
  const server = await startServer({
    "/": distDirectory,
    "/workloads.js": await createBundleRoute("bench/browser/workloads.ts"),
    "/measure-scenario.js": await createBundleRoute("bench/browser/measure-scenario.ts"),
    "/blank.html": createTextRoute("<!doctype html>"),
    "/module.html": createTextRoute('<!doctype html><script type="module" src="som-grid.js"></script>'),
    "/standalone.html": createTextRoute(
      '<!doctype html><script src="som-grid.standalone.js" defer></script><som-grid></som-grid>',
    ),
  });
  cleanup.defer(server.close);
  const browser = cleanup.use(await launchBrowser(browserName));
  const browserVersion = (await browser.version()).replace(/.*\//, "");

  async function runInPage<T>(path: string, preloads: (() => void)[], run: (page: Page) => Promise<T>): Promise<T> {
    await using page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    for (const preload of preloads) await page.evaluateOnNewDocument(preload);
    await page.goto(server.url + path);
    return await run(page);
  }

  const measureLatency = (path: string, preloads: (() => void)[], measure: (page: Page) => Promise<Latency>) =>
    runInPage<LatencyResult>(path, [trackWasmMemories, ...preloads], async (page) => ({
      ...(await measure(page)),
      wasmByteCount: await page.evaluate(() => wasmMemories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0)),
    }));

  const resources = cleanup.move();
  return {
    browserTitle: browserName[0].toUpperCase() + browserName.slice(1),
    browserVersion,

    runWorkload: <Name extends keyof Workloads>(name: Name, ...args: Parameters<Workloads[Name]>) =>
      runInPage<Awaited<ReturnType<Workloads[Name]>>>("/blank.html", [], (page) =>
        page.evaluate(
          async (name: string, json) => (await import(`${origin}/workloads.js`)).workloads[name](...JSON.parse(json)),
          name as string,
          // Firefox's protocol transfers one string much faster than nested arrays.
          JSON.stringify(args),
        ),
      ),

    measurePageLoad: (path: string) =>
      measureLatency(path, [observePageLoad], (page) => page.evaluate(() => pageLoadLatency)),

    measureScenario: (scenarioIndex: number, inputName: string) =>
      measureLatency("/module.html", [], (page) =>
        page.evaluate(
          async (...args) => (await import(`${origin}/measure-scenario.js`)).measureScenario(...args),
          scenarioIndex,
          inputName,
        ),
      ),

    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Runs sequentially, so that the browsers do not compete for the CPU. */
export async function measureInEach<T>(runners: Runner[], measure: (runner: Runner) => Promise<T>): Promise<T[]> {
  const results = [];
  for (const runner of runners) results.push(await measure(runner));
  return results;
}
