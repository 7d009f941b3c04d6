// Seeing and overriding the table reader's guesses: by attribute, by option and in the data panel.
import assert from "node:assert/strict";
import { it } from "node:test";
import { describeInAllBrowsers } from "./support/harness.js";
import { writeTemporaryFile } from "./support/temporary-files.js";

const routes = { "/tables/": "tests/tables" };
const createTag = (attributes = "") =>
  `<som-grid demo="table" seed="1" at="end" controls="data share" ${attributes}></som-grid>`;
const getSummary = (page) => page.getText("[part=summary]");

async function pasteText(page, text) {
  await page.evaluate((text) => {
    const clipboardData = { getData: () => text, files: [] };
    document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, text);
  await page.waitForFigures();
}

async function uploadTable(page, path) {
  await page.uploadFile(path);
  await page.waitForFigures();
}

/** Types into the import option with this label. */
async function setImportOption(page, label, value, options) {
  await page.evaluate(
    (label, value) => {
      const field = [...queryShadow(".fields").children].find((element) =>
        element.textContent.startsWith(label),
      ).lastElementChild;
      field.value = value;
      field.dispatchEvent(new Event("change"));
    },
    label,
    value,
  );
  await page.waitForFigures(options);
}

const getPreview = (page) =>
  page.evaluate(() =>
    [...queryShadow("[part=preview]").querySelectorAll("tr")].map((row) =>
      [...row.cells].map((cell) => cell.textContent).join("|"),
    ),
  );

describeInAllBrowsers("table import", (site) => {
  it("asks about an ambiguous file in the panel, and keeps the current table until it is answered", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, "tests/tables/three-decimals.csv");
    assert.match(await page.getText("[part=question]"), /^three-decimals\.csv: Line 2: “1\.250” may be 1\.25 or 1250/);
    assert.deepEqual([await page.getErrorText(), await page.getGridProperty("dimensions")], ["", 4]);
    assert.equal((await getPreview(page))[1], "2|data|1.250|2.125");
    await page.clickControl("Decimal point: “1.250” is 1.25");
    assert.equal(await page.getAttribute("decimal-separator"), "point");
    assert.ok((await page.getWeights()).every((weight) => weight > 0 && weight < 7));

    await uploadTable(page, "tests/tables/real-total.csv");
    assert.equal(await page.getAttribute("decimal-separator"), null, "options belong to one file");
  });

  it("asks about an ambiguous src, with or without the panel", async () => {
    for (const controls of ["data", "none"]) {
      const tag = `<som-grid demo="table" src="tables/three-decimals.csv" controls="${controls}"></som-grid>`;
      const page = await site.openHtml(tag, { routes, expectedErrors: { 0: /Set decimal-separator/ } });
      await page.clickControl("Decimal comma: “1.250” is 1250");
      assert.ok((await page.getWeights()).every((weight) => weight > 100));
    }
  });

  const suggestions = [
    ["real-total.csv", "Include totals", /4 rows/, /5 rows/],
    ["missing-code.csv", "Read -200 as missing", /0 missing cells/, /4 missing cells/],
    ["missing-code-9999.csv", "Read -9999 as a number", /3 missing cells/, /0 missing cells/],
  ];
  for (const [fileName, label, before, after] of suggestions) {
    it(`applies "${label}" in one click, and keeps it in embed code`, async () => {
      const page = await site.openHtml(createTag(`src="tables/${fileName}"`), { routes });
      assert.match(await getSummary(page), before);
      await page.clickControl(label);
      assert.match(await getSummary(page), after);
      await page.clickControl("Copy embed code");
      const expected = await page.getWeights();
      const embedded = await site.openHtml(await page.evaluate(() => queryShadow("textarea").value), { head: "" });
      assert.deepEqual(await embedded.getWeights(), expected);
    });
  }

  it("keeps an excluded total in the Rows export", async () => {
    const page = await site.openHtml(createTag('src="tables/real-total.csv"'), { routes });
    assert.match((await page.downloadFile("Rows")).text, /\r\nWest,5,64\.5,\d+,\d+,[^,]+\r\nTotal,50,600,,,\r\n$/);
  });

  it("previews the lines, follows each option, and recovers from a wrong one", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, writeTemporaryFile("report.csv", "Report\nx;y\n1;10\n2;30\n4;20\n8;50\n"));
    await (await page.findElement("summary")).click();
    await page.waitUntil(() => queryShadow("[part=preview]"));
    assert.deepEqual((await getPreview(page)).slice(0, 3), ["1|skipped|Report", "2|header|x|y", "3|data|1|10"]);
    await setImportOption(page, "First data line", "4");
    assert.match(await getSummary(page), /3 rows\. Trained on x, y/);
    await setImportOption(page, "Header line", "99", { expectedErrors: { 0: /header-line.*99/ } });
    await setImportOption(page, "Header line", "none");
    await setImportOption(page, "Also missing", "30, 8");
    assert.match(await getSummary(page), /^report\.csv: 3 rows\. Trained on column 1, column 2\..* 2 missing cells/);
    await setImportOption(page, "First data line", "two");
    assert.match(await page.getErrorText(), /first-data-line cannot be "two"/);
  });

  it("lets the reader fix a file that was rejected", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, writeTemporaryFile("colons.txt", "a:x:y\np:1:5\nq:2:3\nr:4:9\n"));
    assert.match(await page.getErrorText(), /^colons\.txt: /);
    await page.evaluate(() => queryShadow("[aria-label=Delimiter]").append(new Option(":")));
    await setImportOption(page, "Delimiter", ":");
    assert.deepEqual([await page.getErrorText(), await page.getGridProperty("dimensions")], ["", 2]);
  });

  it("says that characters could not be decoded, and offers encodings", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, "tests/tables/windows-1252.csv");
    assert.match(await page.getText("[part=source]"), /3 rows.*Some characters could not be read/s);
    await (await page.findElement("li select")).select("windows-1252");
    await page.waitForFigures();
    assert.match(await getSummary(page), /Trained on temp °C, rain mm/);
    assert.doesNotMatch(await page.getText("[part=source]"), /could not be read/);
    await page.evaluate(() => getFigure().setAttribute("encoding", "klingon"));
    await page.waitForFigures({ expectedErrors: { 0: /encoding cannot be "klingon"/ } });
  });

  it("does not train on the label or on excluded columns", async () => {
    const page = await site.openHtml(createTag('label="body_mass_g" exclude-columns="bill_depth_mm"'));
    assert.match(await getSummary(page), /Trained on bill_length_mm, flipper_length_mm\./);
    await (await page.findElement("[value=bill_depth_mm]")).click();
    await page.waitForFigures();
    await (await page.findElement("[aria-label='Label by']")).select("bill_length_mm");
    await page.waitForFigures();
    assert.match(await getSummary(page), /Trained on bill_depth_mm, flipper_length_mm\./);
  });

  it("takes options in loadTable, and rejects unknown or invalid ones", async () => {
    const page = await site.openHtml("");
    const results = await page.evaluate(async () => {
      const { init, SomGrid } = await import(`${location.origin}/som-grid.js`);
      await init();
      const grid = new SomGrid({ demo: "table" });
      const text = "a\tb\tc\n1.234\t-200\t1\n12.500\t7\t5\n250.000\t9\t2\n";
      const optionSets = [
        {
          decimalSeparator: "comma",
          delimiter: "\t",
          missingValues: [-200],
          label: "c",
          includeTotals: true,
          headerLine: 1,
        },
        { decimalSeparator: "point", train: ["c", "a"] },
        undefined,
        { delimeter: ";" },
        { headerLine: 0 },
        { encoding: "utf-8" },
        "tab",
      ];
      const load = (options) => Promise.try(() => grid.loadTable(text, options));
      return Promise.all(
        optionSets.map((options) =>
          load(options).then(
            ({ used, missing, label }) => `${used} ${missing} ${label}`,
            (error) => error.message,
          ),
        ),
      );
    });
    const expected = [
      /^a,b 1 c$/,
      /^c,a 0 undefined$/,
      /Set decimal-separator/,
      /"delimeter" is not a setting; use delimiter, decimalSeparator/,
      /headerLine cannot be "0"/,
      /encoding.*not an option of loadTable/,
      /`options` must be an object/,
    ];
    for (const [index, pattern] of expected.entries()) assert.match(results[index], pattern);
  });

  it("undoes a paste, with the earlier table's options and step", async () => {
    const page = await site.openHtml(
      createTag('src="tables/missing-code.csv" missing-values="-200" train="temp, ozone"'),
      { routes },
    );
    const getState = async () => [await page.getWeights(), await getSummary(page), await page.getAttribute("train")];
    const expected = await getState();
    await page.clickControl("Stop");
    await pasteText(page, "1 2 3\n4 6 8\n");
    assert.deepEqual([await page.getGridProperty("dimensions"), await page.getAttribute("src")], [3, null]);
    await page.clickControl("Undo");
    assert.deepEqual(await getState(), expected);
  });

  it("undoes several pastes, back to a file that has since changed on disk", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, writeTemporaryFile("edited.csv", "x,y\n1,5\n2,7\n4,1\n"));
    const summary = await getSummary(page);
    writeTemporaryFile("edited.csv", "a,b\n1,2\n");
    await page.clickControl("Stop");
    await pasteText(page, "1 2 3\n4 6 8\n");
    await pasteText(page, "1 2 3 4\n4 6 8 9\n");
    await page.clickControl("Undo");
    assert.equal(await page.getGridProperty("dimensions"), 3);
    await page.clickControl("Undo");
    assert.equal(await getSummary(page), summary);
    await page.clickControl("Undo");
    assert.match(await getSummary(page), /penguins/);
  });

  it("resets the column options when an import option renames the columns", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, writeTemporaryFile("numbers.csv", "10,20,30\n1,2,3\n4,5,1\n7,1,2\n"));
    await (await page.findElement('[value="column 2"]')).click();
    await page.waitForFigures();
    await page.clickControl("Use line 1 as the header");
    assert.match(await getSummary(page), /3 rows\. Trained on 10, 20, 30\./);
  });

  it("overrides the footer and the row names", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, writeTemporaryFile("people.csv", "name,x,y\nAda,1,5\nBo,2,7\nCy,4,1\nDi,3,3\n"));
    await (await page.findElement("[part=import] summary")).click();
    await page.waitUntil(() => queryShadow(".fields"));
    await setImportOption(page, "Last data line", "4");
    await setImportOption(page, "Row names", '""');
    assert.match(await getSummary(page), /3 rows\./);
    assert.equal(await page.getAttribute("name-column"), "");
  });

  it("keeps a local file's options out of a link", async () => {
    const page = await site.openHtml(createTag());
    await uploadTable(page, "tests/tables/missing-code.csv");
    await page.clickControl("Read -200 as missing");
    await page.evaluate(() => getFigure().setAttribute("exclude-columns", "ozone"));
    await page.clickControl("Copy link");
    assert.doesNotMatch(await page.evaluate(() => queryShadow("textarea").value.split("#")[1]), /ozone|missing/);
  });
});
