// The demo page, its playground, and sharing a figure.
import assert from "node:assert/strict";
import { it } from "node:test";
import { describeInChromiumAndFirefox } from "./support/harness.js";

describeInChromiumAndFirefox("the page", (site) => {
  /** Waits for all figures, and makes `getFigure` return the playground's. */
  const selectPlaygroundFigure = async (page) => {
    await page.waitForFigures();
    await page.evaluate(() => (window.getFigure = () => document.querySelector("#playground som-grid")));
    await page.waitForFigures();
  };
  const openPlayground = async (url) => {
    const page = await site.openUrl(url);
    await selectPlaygroundFigure(page);
    return page;
  };
  const getState = async (page) => [await page.getGridProperty("iteration"), await page.getWeights()];

  for (const [width, height] of [
    [1280, 720],
    [375, 667],
    [320, 568],
  ]) {
    it(`opens with the classic figure and its buttons in view at ${width} × ${height}`, async () => {
      const page = await site.openUrl("/", { viewport: { width, height } });
      await page.waitForFigures();
      const actual = await page.evaluate(() => ({
        attributes: getFigure().attributes.length,
        isResetVisible: queryShadow("[part~=reset]").getBoundingClientRect().bottom <= innerHeight,
        hasHorizontalOverflow: document.documentElement.scrollWidth > innerWidth,
        errors: recorded.events.filter((type) => type === "som-error"),
        hash: location.hash,
      }));
      assert.deepEqual(actual, {
        attributes: 0,
        isResetVisible: true,
        hasHorizontalOverflow: false,
        errors: [],
        hash: "",
      });
    });
  }

  it("shows failure examples that have the errors they illustrate", async () => {
    const page = await site.openUrl("/");
    await page.waitForFigures();
    const [withoutNeighborhood, folded, withoutDecay] = await page.evaluate(async () => {
      const figures = [...document.querySelectorAll("#failure som-grid")];
      for (const figure of figures) figure.setAttribute("controls", "errors");
      await Promise.all(figures.map((figure) => figure.ready));
      return figures.map(({ grid, shadowRoot }) => ({
        ...grid.quality(),
        verdict: shadowRoot.querySelector("[part=verdict]").className,
      }));
    });
    assert.ok(withoutNeighborhood.topographic > 0.8 && withoutNeighborhood.quantization < 0.045);
    assert.equal(folded.verdict, "folded");
    assert.ok(withoutDecay.quantization > 0.05);
  });

  it("keeps the playground's state in its URL", async () => {
    const page = await openPlayground("/");
    await page.clickControl("spiral");
    await page.clickControl("hex");
    await page.mouse.click(...(await page.getClientPoint("[aria-label=Timeline]", 0.4, 0.5)));
    await page.waitForFigures();
    const expected = await getState(page);
    await page.waitUntil((step) => location.hash.includes(`at=${step}`), expected[0]);
    assert.deepEqual(await getState(await openPlayground(await page.evaluate(() => location.href))), expected);
  });

  it("opens at the section that a link names", async () => {
    const page = await site.openUrl("/#table");
    await page.waitForFigures();
    await page.waitUntil(() => Math.abs(document.querySelector("#table").getBoundingClientRect().top) < 2);
  });

  it("keeps the user's file across hash navigation and back", async () => {
    const page = await openPlayground("/#demo=table");
    await page.clickControl("Stop");
    await page.uploadFile("tests/tables/no-header.tsv");
    await page.waitForFigures();
    await page.clickControl("Reset");
    await page.waitUntil(() => /seed=\d+$/.test(location.hash));
    await page.evaluate(async () => {
      for (const navigate of [() => (location.hash = "embed"), () => history.back()])
        await new Promise((resolve) => {
          addEventListener("hashchange", resolve);
          navigate();
        });
    });
    await page.waitForFigures();
    assert.match(await page.getText("[part=summary]"), /^no-header/);
  });

  it("keeps an opened link, its drawing and the reader's file while another tab is shown", async () => {
    const page = await openPlayground("/#demo=lines&seed=5&at=900&drawing=IsKbOQ.jlu3");
    const openTab = async (demo) => {
      await page.click(`[name=demo][value=${demo}]`);
      await page.waitForFigures();
    };
    const expected = await getState(page);
    await openTab("table");
    await page.evaluate(() => getFigure().scrollIntoView());
    await page.uploadFile("tests/tables/no-header.tsv");
    await page.waitForFigures();
    await openTab("lines");
    assert.deepEqual(await getState(page), expected);
    await page.waitUntil(() => location.hash.includes("drawing=IsKbOQ.jlu3"));
    await openTab("table");
    assert.match(await page.getText("[part=summary]"), /^no-header\.tsv/);
  });

  it("opens each demo from its tab", async () => {
    const page = await openPlayground("/");
    for (const demo of ["colors", "classic", "picture", "table", "lines"]) {
      await page.click(`[value=${demo}]`);
      await page.waitForFigures();
      assert.deepEqual([await page.getAttribute("demo"), await page.getErrorText()], [demo, ""]);
      assert.ok((await page.getGridProperty("dimensions")) > 0);
    }
  });

  it("reproduces the same state from a link, tag or iframe", async () => {
    const page = await openPlayground("/#demo=lines&drawing=IsKbOQ.jlu3&lattice=hex&view=net+umatrix");
    await page.clickControl("Start");
    await page.waitUntil(() => getFigure().grid.iteration > 3);
    await page.clickControl("Stop");
    const expected = await getState(page);
    const copiedTexts = [];
    for (const name of ["Copy link", "Copy embed code", "Copy iframe"]) {
      await page.clickControl(name);
      copiedTexts.push(await page.evaluate(() => queryShadow("[part~=share] textarea").value));
    }
    assert.deepEqual(await getState(await openPlayground(copiedTexts[0])), expected);
    assert.deepEqual(await getState(await site.openHtml(copiedTexts[1], { head: "" })), expected);
    const iframeHostPage = await site.openHtml(copiedTexts[2], { head: "", wait: false });
    const embedPage = await site.openUrl(await iframeHostPage.$eval("iframe", (frame) => frame.src));
    await embedPage.waitForFigures();
    assert.deepEqual(await getState(embedPage), expected);
  });

  it("escapes attribute values in embed code", async () => {
    site.server.routes["/t.csv"] = (response) => response.end(`a,b,"""><img src=x>"\n1,2,u\n2,5,v\n4,1,u\n`);
    const page = await site.openHtml(
      `<som-grid demo="table" src="t.csv" label='"><img src=x>' controls="share"></som-grid>`,
    );
    await page.clickControl("Copy embed code");
    const pastedPage = await site.openHtml(await page.evaluate(() => queryShadow("textarea").value), { head: "" });
    assert.deepEqual(
      [await pastedPage.getAttribute("label"), await pastedPage.$("img"), await pastedPage.getErrorText()],
      ['"><img src=x>', null, ""],
    );
  });

  for (const [hash, message] of [
    ["demo=lines&radius=%3Cb%3Ewide", /radius cannot be "<b>wide"/],
    ["demo=lines&se", /"se" is not a setting/],
    ["demo=%E0%A4", /demo cannot be/],
  ]) {
    it(`shows an error message and a working page for #${hash}`, async () => {
      const page = await site.openUrl(`/#${hash}`);
      // The page replaces the invalid figure when it shows the notice, so no `ready` may reject after that.
      await page.waitUntil(() => document.querySelector("#playground-notice").textContent);
      await selectPlaygroundFigure(page);
      await page.waitUntil(() => getFigure().grid?.finished);
      assert.match(await page.$eval("#playground-notice", (notice) => notice.textContent), message);
      await page.evaluate(() => (location.hash = "demo=colors&at=9"));
      await page.waitUntil(
        () => getFigure().grid?.iteration === 9 && !document.querySelector("#playground-notice").textContent,
      );
    });
  }
});
