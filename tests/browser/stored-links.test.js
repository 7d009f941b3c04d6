// Users keep links and embed code, so a different checksum needs a migration: see tests/stored/README.md.
import assert from "node:assert/strict";
import { it } from "node:test";
import { crc32 } from "node:zlib";
import expectedChecksums from "../stored/links.json" with { type: "json" };
import { describeInAllBrowsers, STANDALONE_SCRIPT } from "./support/harness.js";

const QUERIES = Object.keys(expectedChecksums);
const routes = { "/tables/": "tests/tables", "/stored/": "tests/stored" };

const computeChecksum = async (page, index) => crc32(new Float64Array(await page.getWeights(index)));

function createEmbedCode(query) {
  const escapeValue = (value) => value.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const attributes = [...new URLSearchParams(query)].map(([name, value]) => `${name}="${escapeValue(value)}"`);
  return `<som-grid ${attributes.join(" ")}></som-grid>`;
}

describeInAllBrowsers("stored links", (site) => {
  it("reproduces the weights of every query in embed.html", async () => {
    // One page is reused, because opening a page takes longer than most of these runs.
    const page = await site.openUrl("/embed.html", { routes });
    await page.waitForFigures();
    const checksums = {};
    for (const query of QUERIES) {
      await site.navigate(page, `/embed.html?${query}`);
      await assert.doesNotReject(page.waitForFigures(), query);
      checksums[query] = await computeChecksum(page);
    }
    assert.deepEqual(checksums, expectedChecksums);
  });

  it("reproduces the weights of every query as embed code with the standalone script", async () => {
    const page = await site.openHtml(QUERIES.map(createEmbedCode).join(""), { head: STANDALONE_SCRIPT, routes });
    const checksums = {};
    for (const [index, query] of QUERIES.entries()) checksums[query] = await computeChecksum(page, index);
    assert.deepEqual(checksums, expectedChecksums);
  });

  // Each load of index.html trains all of its figures, so only the first query of each demo is tested.
  const queriesByDemo = Map.groupBy(QUERIES, (query) => new URLSearchParams(query).get("demo")?.trim() ?? "classic");
  for (const [query] of queriesByDemo.values()) {
    it(`reproduces the weights of index.html#${query}`, async () => {
      const page = await site.openUrl(`/index.html#${query}`, { routes });
      await page.waitForFigures();
      const index = await page.evaluate(() =>
        [...document.querySelectorAll("som-grid")].findIndex((figure) => figure.closest("#playground")),
      );
      assert.equal(await computeChecksum(page, index), expectedChecksums[query]);
    });
  }
});
