// Real hosts: Hugo, reveal.js, and npm with Vite, TypeScript and Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { before, describe, it } from "node:test";
import { build, createServer } from "vite";
import { describeInChromiumAndFirefox, describeInChromium, createHtml, STANDALONE_SCRIPT } from "./support/harness.js";
import { temporaryDirectory, writeTemporaryFile } from "./support/temporary-files.js";

const runCommand = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Returns the code block that follows `fileName` in the docs, so that the documented examples are tested. */
function readDocsExample(fileName) {
  const markdown = readFileSync("docs/embedding.md", "utf8");
  return markdown.slice(markdown.indexOf(`\`${fileName}\``)).match(/```\w*\n(.*?)```/s)[1];
}

describeInChromiumAndFirefox("hosts", (site) => {
  it("runs in a Hugo post, on a site under a sub-path", async () => {
    writeTemporaryFile("hugo/layouts/shortcodes/som-grid.html", readDocsExample("layouts/shortcodes/som-grid.html"));
    writeTemporaryFile("hugo/content/maps.md", `---\ntitle: Maps\n---\n${readDocsExample("content/maps.md")}`);
    writeTemporaryFile("hugo/layouts/_default/single.html", createHtml("{{ .Content }}", ""));
    writeTemporaryFile("hugo/static/som-grid.standalone.js", readFileSync("dist/som-grid.standalone.js"));
    writeTemporaryFile("hugo/config.toml", `baseURL = "${site.server.url}/blog/"`);
    runCommand(join(temporaryDirectory, "hugo"), "hugo");
    site.server.routes["/blog/"] = join(temporaryDirectory, "hugo/public");
    const page = await site.openUrl("/blog/maps/");
    await page.waitForFigures();
    await page.clickControl("Start");
    await page.waitUntil(() => getFigure().grid.iteration > 0);
    assert.deepEqual([await page.getGridProperty("seed"), await page.getGridProperty("dimensions")], [7, 2]);
    assert.ok(site.server.requestedPaths.includes("/blog/som-grid.standalone.js"));
  });

  for (const transition of ["slide", "fade"]) {
    it(`plays only on its own slide of a reveal.js deck (${transition}), and leaves the navigation keys to the deck`, async () => {
      site.server.routes["/reveal/"] = "node_modules/reveal.js/dist";
      const page = await site.openHtml(
        `<div class="reveal"><div class="slides"><section>First</section>${readDocsExample("slides.html")}<section>Last</section></div></div>
        <script src="/reveal/reveal.js"></script><script>Reveal.initialize({ transition: "${transition}" })</script>`,
        {
          head: `<link rel="stylesheet" href="/reveal/reveal.css">${STANDALONE_SCRIPT}`,
          viewport: { width: 1600, height: 1100 },
        },
      );
      const getSlideIndex = () => page.evaluate(() => window.Reveal.getIndices().h);
      await page.waitUntil(() => window.Reveal.isReady());
      await page.countIdleFrameRequests();
      assert.equal(await page.getGridProperty("iteration"), 0);
      await page.keyboard.press("ArrowRight");
      await page.waitUntil(() => getFigure().grid.iteration > 0 && !document.getAnimations().length);
      const { clientWidth, bitmapWidth, layoutWidth } = await page.evaluate(() => {
        const canvas = queryShadow("canvas");
        return {
          clientWidth: Math.round(canvas.getBoundingClientRect().width),
          bitmapWidth: canvas.width,
          layoutWidth: canvas.offsetWidth,
        };
      });
      assert.ok(bitmapWidth === clientWidth && clientWidth > layoutWidth, `${[bitmapWidth, clientWidth, layoutWidth]}`);
      await page.clickControl("Start");
      await page.keyboard.press("p");
      assert.deepEqual([await getSlideIndex(), await page.evaluate(() => getFigure().running)], [1, false]);
      await page.keyboard.press(" ");
      assert.deepEqual([await getSlideIndex(), await page.evaluate(() => getFigure().running)], [1, true]);
      await page.keyboard.press("ArrowRight");
      await page.waitUntil(() => !document.getAnimations().length);
      assert.deepEqual([await getSlideIndex(), await page.countIdleFrameRequests()], [2, 0]);
    });
  }
});

describe("the crate", () => {
  it("runs the documented example as a dependency", () => {
    const manifest = `[package]\nname = "app"\nedition = "2024"\n[dependencies]\nsom-grid = { path = ${JSON.stringify(resolve("."))} }`;
    writeTemporaryFile("crate/Cargo.toml", manifest);
    writeTemporaryFile("crate/src/main.rs", readDocsExample("src/main.rs"));
    const output = runCommand(join(temporaryDirectory, "crate"), "cargo", "run", "--quiet");
    assert.match(output, /^6400 bytes, quantization error 0\.0/);
  });
});

describeInChromium("the npm package", (site) => {
  const packageSources = {
    "its tarball": () =>
      join(
        temporaryDirectory,
        runCommand(".", "npm", "pack", "--silent", "--pack-destination", temporaryDirectory).trim().split("\n").at(-1),
      ),
    // A repository of the working tree, including uncommitted files.
    "a git URL"() {
      const repository = join(temporaryDirectory, "repository");
      const files = runCommand(".", "git", "ls-files", "--cached", "--others", "--exclude-standard").trim().split("\n");
      for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
      runCommand(repository, "git", "init");
      runCommand(repository, "git", "add", ".");
      runCommand(
        repository,
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "--message",
        "Copy",
      );
      return `git+file://${repository}`;
    },
  };
  for (const [name, createPackageSpec] of Object.entries(packageSources)) {
    describe(`from ${name}`, () => {
      const appName = name.replaceAll(" ", "-");
      const root = join(temporaryDirectory, appName);
      const assertFiguresFinish = async (url) => {
        const page = await site.openUrl(url);
        await page.waitForFigures();
        assert.deepEqual(
          [await page.getGridProperty("finished"), await page.getGridProperty("finished", 1)],
          [true, true],
        );
      };
      before(() => {
        writeTemporaryFile(`${appName}/package.json`, '{ "type": "module", "private": true }');
        writeTemporaryFile(`${appName}/main.js`, 'import "som-grid";');
        const figures = '<som-grid demo="lines" at="end"></som-grid><som-grid demo="table" at="end"></som-grid>';
        writeTemporaryFile(
          `${appName}/index.html`,
          createHtml(figures, '<script type="module" src="./main.js"></script>'),
        );
        runCommand(root, "npm", "install", "--no-audit", "--no-fund", createPackageSpec());
      });

      it("trains in plain Node", () => {
        const output = runCommand(root, "node", writeTemporaryFile(`${appName}/train.js`, readDocsExample("train.js")));
        assert.ok(output.match(/rows: 4.*quantization: (\S+),/s)[1] < 0.01, output);
      });

      it("imports the standalone file in plain Node", () => {
        const script = writeTemporaryFile(
          `${appName}/standalone.js`,
          'import "som-grid/standalone"; console.log("imported");',
        );
        assert.equal(runCommand(root, "node", script), "imported\n");
      });

      it("has types that accept valid code and reject invalid code", () => {
        writeTemporaryFile(
          `${appName}/typed.ts`,
          `${readDocsExample("train.js")}
          const step: number | undefined = document.querySelector("som-grid")?.grid?.iteration;
          // @ts-expect-error
          new SomGrid({ demo: "cats" });
          // @ts-expect-error
          const text: string = grid.winner([step ?? 0, 0]).column;`,
        );
        assert.equal(
          runCommand(
            root,
            resolve("node_modules/.bin/tsc"),
            "--strict",
            "--noEmit",
            "--module",
            "nodenext",
            "typed.ts",
          ),
          "",
        );
      });

      it("runs on Vite's dev server", async (t) => {
        const server = await createServer({
          root,
          logLevel: "error",
          server: { host: "127.0.0.1", port: 0, ws: false },
        });
        t.after(() => server.close());
        await assertFiguresFinish((await server.listen()).resolvedUrls.local[0]);
      });

      it("runs in Vite's production build", async () => {
        await build({ root, base: "./", logLevel: "error" });
        site.server.routes["/app/"] = join(root, "dist");
        await assertFiguresFinish("/app/");
      });
    });
  }
});
