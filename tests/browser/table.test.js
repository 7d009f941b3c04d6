import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { it } from "node:test";
import { describeInAllBrowsers, describeInChromiumAndFirefox } from "./support/harness.js";
import { writeTemporaryFile } from "./support/temporary-files.js";

const TABLE_TAG = '<som-grid demo="table" seed="1" at="end" controls="data inspect share"></som-grid>';
const SMALL_CSV = "kind,x,y\na,1,10\nb,2,30\na,4,20\n";

const splitLines = (text) => text.trim().split("\r\n");
const getCaptions = (page) =>
  page.evaluate(() =>
    [...getFigure().shadowRoot.querySelectorAll("[part=caption]")].map((caption) => caption.textContent),
  );

describeInAllBrowsers("the table demo", (site) => {
  it("opens with the penguins, and summarizes the import", async () => {
    const page = await site.openHtml(TABLE_TAG);
    assert.equal(
      await page.getText("[part=summary]"),
      "Palmer penguins: 344 rows (2 with no values, so not on the map). Trained on bill_length_mm, bill_depth_mm, " +
        "flipper_length_mm, body_mass_g. Scaling: z-scores. 8 missing cells. Left out: species (text), island (text), " +
        "sex (text). (Horst, Hill and Gorman; Palmer Station LTER; CC0)",
    );
    assert.deepEqual(await getCaptions(page), [
      "U-matrix",
      "species",
      "Hits",
      "bill_length_mm",
      "bill_depth_mm",
      "flipper_length_mm",
      "body_mass_g",
    ]);
    assert.match(await page.getText(".small > :last-child [part=legend]"), /^[23],\d{3}[56],\d{3}$/);
  });

  it("applies changes of columns, label and scaling at the same step", async () => {
    const page = await site.openHtml(TABLE_TAG);
    await (await page.findElement("[value=bill_depth_mm]")).click();
    await (await page.findElement("select")).select("island");
    await page.waitForFigures();
    const standardizedWeights = await page.getWeights();
    await page.clickControl("unscaled");
    assert.deepEqual(await getCaptions(page), [
      "U-matrix",
      "island",
      "Hits",
      "bill_length_mm",
      "flipper_length_mm",
      "body_mass_g",
    ]);
    assert.match(await page.getText("[part=summary]"), /Scaling: unscaled.*bill_depth_mm \(not chosen\)/);
    assert.equal(await page.getText("[part~=columns] legend"), "Train on 3 of 7 columns");
    assert.match(await page.getText("[part=views]"), /BiscoeDreamTorgersen/);
    assert.notDeepEqual(await page.getWeights(), standardizedWeights);
    await page.clickControl("Copy embed code");
    const pastedPage = await site.openHtml(await page.evaluate(() => queryShadow("textarea").value), { head: "" });
    assert.deepEqual(
      [await pastedPage.getWeights(), await pastedPage.getGridProperty("finished")],
      [await page.getWeights(), true],
    );
  });

  it("keeps the last column checked, and reports an unknown column", async () => {
    const expectedErrors = { 1: /train cannot be "mass": it takes bill_length_mm/ };
    const page = await site.openHtml(
      '<som-grid demo="table" train="body_mass_g"></som-grid><som-grid demo="table" train="mass"></som-grid>',
      { expectedErrors },
    );
    await (await page.findElement("[value=body_mass_g]")).click();
    await page.waitForFigures({ expectedErrors });
    assert.deepEqual(
      [await page.getErrorText(), await page.evaluate(() => queryShadow("[value=body_mass_g]").checked)],
      ["Keep at least one column to train on.", true],
    );
    assert.match(await page.getErrorText(1), expectedErrors[1]);
    await page.evaluate(() => getFigure(1).removeAttribute("train"));
    await page.waitForFigures();
    assert.deepEqual([await page.getErrorText(1), await page.getGridProperty("dimensions", 1)], ["", 4]);
  });

  it("lists the selected node's rows, and exports every row and weight", async () => {
    const page = await site.openHtml(TABLE_TAG);
    const [header, ...rows] = splitLines((await page.downloadFile("Rows")).text);
    const sourceLines = readFileSync("www/samples/penguins.csv", "utf8").trim().split("\n");
    assert.equal(header, `${sourceLines[0]},som_column,som_row,som_distance`);
    assert.deepEqual(
      rows.map((row) => row.split(",").slice(0, 7).join()),
      sourceLines.slice(1),
    );
    const cells = rows.map((row) => row.split(","));
    const bmus = await page.evaluate(
      (cells) =>
        cells.map((row) =>
          row[2] === "NA" ? ["", ""] : Object.values(getFigure().grid.winner(row.slice(2, 6).map(Number))).map(String),
        ),
      cells,
    );
    assert.deepEqual(
      cells.map((row) => row.slice(7, 9)),
      bmus,
    );

    const [column, row] = bmus[0].map(Number);
    await page.mouse.click(
      ...(await page.getClientPoint(
        "canvas",
        (column + 0.5) / (await page.getGridProperty("columns")),
        (row + 0.5) / (await page.getGridProperty("rows")),
      )),
    );
    await page.waitForFigures();
    const listedLineNumbers = await page.evaluate(() =>
      [...queryShadow("tbody").rows].map((row) => +row.cells[0].textContent),
    );
    assert.deepEqual(
      listedLineNumbers,
      bmus.flatMap((bmu, index) => (`${bmu}` === `${bmus[0]}` ? [index + 2] : [])),
    );
    assert.match(await page.getText("[part=inspector]"), /mostly Adelie .*σ/);

    const exportedWeights = splitLines((await page.downloadFile("Weights")).text)
      .slice(1)
      .flatMap((line) => line.split(",").slice(2));
    const weights = await page.getWeights();
    assert.equal(exportedWeights.length, weights.length);
    assert.ok(weights.every((weight, index) => Math.abs(exportedWeights[index] / weight - 1) < 1e-5));
  });

  it("paginates the rows of a node with many hits", async () => {
    const page = await site.openHtml('<som-grid demo="table" columns="1" rows="1"></som-grid>');
    await (await page.findElement("canvas")).click();
    const countListedRows = () => page.evaluate(() => queryShadow("tbody").rows.length);
    const initialRowCount = await countListedRows();
    await page.clickControl("Show more of 342");
    assert.deepEqual([initialRowCount, await countListedRows()], [75, 150]);
  });

  it("trains to completion before an export at step 0", async () => {
    const page = await site.openHtml('<som-grid demo="table" seed="1"></som-grid>');
    assert.equal(
      (await page.downloadFile("Rows")).text,
      (await (await site.openHtml(TABLE_TAG)).downloadFile("Rows")).text,
    );
  });

  it("saves each requested export, with the step in its name if unfinished, unless Reset cancels it", async () => {
    const page = await site.openHtml('<som-grid demo="table" columns="60" rows="60"></som-grid>');
    const clickButtons = (...names) =>
      page.evaluate(async (names) => {
        const buttons = [...getFigure().shadowRoot.querySelectorAll("button")];
        for (const name of names) buttons.find((button) => button.textContent === name).click();
        await getFigure().ready;
      }, names);
    await clickButtons("Weights", "Reset");
    await page.evaluate(() => getFigure().grid.seek(6));
    await clickButtons("Rows", "Weights");
    await page.waitUntil(() => recorded.downloads.length >= 2);
    assert.deepEqual(await page.evaluate(() => recorded.downloads.map((file) => file.name)), [
      "rows-at-step-6.csv",
      "weights-at-step-6.csv",
    ]);
  });

  const interruptions = {
    "a click on a checkbox of the previous table": () => queryShadow("[value=body_mass_g]").click(),
    "being detached and reattached": async () => {
      const removed = document.body.removeChild(getFigure());
      await waitForFrames(1);
      document.body.append(removed);
    },
  };
  for (const [name, interrupt] of Object.entries(interruptions)) {
    it(`continues to load a file after ${name}`, async () => {
      const page = await site.openHtml(TABLE_TAG);
      await page.evaluate(
        `queryShadow("[type=file]").addEventListener("change", () => { window.interrupted = (${interrupt})(); })`,
      );
      await page.uploadFile(writeTemporaryFile("small.csv", SMALL_CSV));
      await page.evaluate(() => window.interrupted);
      await page.waitForFigures();
      assert.match(await page.getText("[part=summary]"), /^small\.csv: 3 rows\. /);
    });
  }

  const summariesByFile = {
    "constant-column.csv": /3 rows.*batch \(constant\)/,
    "missing-cells.csv": /4 rows\..* 2 missing cells/,
    "spreadsheet-export.csv": /3 rows\. Trained on Länge, Gewicht/,
    "index-and-text.csv": /Trained on x, y\./,
    "no-header.tsv": /3 rows\. Trained on column 1, column 2, column 3/,
    "wild-cell.csv": /[Ll]ine 7/,
  };
  it("reads files from the file input, and starts training", async () => {
    const page = await site.openHtml(TABLE_TAG);
    for (const [name, expectedSummary] of Object.entries(summariesByFile)) {
      await page.uploadFile(`tests/tables/${name}`);
      await page.waitForFigures();
      assert.match(await page.getText("[part=source]"), expectedSummary);
      assert.ok(
        (await page.getWeights()).every(Number.isFinite) && (await page.evaluate(() => getFigure().running)),
        name,
      );
    }
    await page.uploadFile(writeTemporaryFile("wide.txt", Buffer.from("\ufeff身長\tß\r\n1\t5\r\n3\t2\r\n", "utf16le")));
    await page.waitForFigures();
    assert.match(await page.getText("[part=summary]"), /2 rows\. Trained on 身長, ß/);
  });

  it("accepts a drop, and a paste only while it has the focus", async () => {
    const page = await site.openHtml(TABLE_TAG);
    const dispatchTransfer = (type, text) =>
      page.evaluate(
        async (type, text) => {
          const data = new DataTransfer();
          if (type === "drop") data.items.add(new File([text], "dropped.csv"));
          else data.setData("text/plain", text);
          const event = Object.assign(new Event(type, { bubbles: true, cancelable: true }), {
            dataTransfer: data,
            clipboardData: data,
          });
          (type === "drop" ? queryShadow("canvas") : document.body).dispatchEvent(event);
          await getFigure().ready;
          return `${event.defaultPrevented} ${queryShadow("[part=summary] b").textContent}`;
        },
        type,
        text,
      );
    assert.equal(await dispatchTransfer("paste", SMALL_CSV), "false Palmer penguins:");
    assert.equal(await dispatchTransfer("drop", SMALL_CSV), "true dropped.csv:");
    await page.clickControl("Stop");
    assert.equal(await dispatchTransfer("paste", SMALL_CSV), "true Pasted table:");
  });

  it("keeps its state when a load fails, and reports the cause", async () => {
    const page = await site.openHtml(TABLE_TAG);
    const initialState = [await page.getWeights(), await page.getText("[part=summary]")];
    const oversizedPath = writeTemporaryFile("huge.csv", "");
    truncateSync(oversizedPath, 101 * 2 ** 20);
    const invalidFiles = [
      [writeTemporaryFile("book.xlsx", "PK\x03\x04\x14\0\0\0"), /^book\.xlsx: .*save it as CSV/],
      [writeTemporaryFile("ragged.csv", "a,b,c\n1,2,3\n4,5,6\n7,8\n1,5,3\n"), /Line 4/],
      [oversizedPath, /limit of 100 MB/],
    ];
    for (const [path, message] of invalidFiles) {
      await page.uploadFile(path);
      await page.waitForFigures();
      assert.match(await page.getErrorText(), message);
      assert.deepEqual([await page.getWeights(), await page.getText("[part=summary]")], initialState);
    }
  });

  it("shows progress on a long load, lets other figures run, and can be stopped", async () => {
    const page = await site.openHtml(`${TABLE_TAG}<som-grid></som-grid>`, { viewport: { height: 1500 } });
    const initialState = await page.getWeights();
    const path = writeTemporaryFile("long.csv", `a,b,c,d\n${"1.25,2.5,3,4\n2,1,7.75,3\n".repeat(450_000)}`);
    for (const name of ["Stop", "Cancel"]) {
      await page.evaluate((name) => {
        getFigure(1).reset();
        getFigure(1).start();
        window.stopped = new Promise((resolve) => {
          let initialStep;
          new MutationObserver((_, observer) => {
            if (!/Working… [1-9]/.test(queryShadow("[part=readout]").textContent)) return;
            if (getFigure(1).grid.iteration === (initialStep ??= getFigure(1).grid.iteration)) return;
            observer.disconnect();
            [...getFigure().shadowRoot.querySelectorAll("button")]
              .find((button) => button.textContent === name)
              .click();
            resolve();
          }).observe(queryShadow("[part=readout]"), { childList: true });
        });
      }, name);
      await page.uploadFile(path);
      await page.evaluate(() => window.stopped);
      await page.waitForFigures();
      assert.deepEqual([await page.getWeights(), await page.getErrorText()], [initialState, ""]);
    }
  });

  it("escapes cell text, renders many labels on their nodes, and escapes formulas in exports", async () => {
    const page = await site.openHtml(TABLE_TAG);
    const names = ["<img src=x>", "=1+1", ...Array.from({ length: 10 }, (_, index) => `name ${index}`)];
    await page.uploadFile(
      writeTemporaryFile(
        "names.csv",
        `<b>who</b>,x,y\n${names.map((name, index) => `${name},${index * index},${(7 * index) % 12}`).join("\n")}`,
      ),
    );
    await page.waitForFigures();
    await (await page.findElement("select")).select("<b>who</b>");
    await page.waitForFigures();
    const { text } = await page.downloadFile("Rows");
    await page.waitForFigures();
    assert.match(text, /\r\n'=1\+1,/);
    const renderedLabels = await page.evaluate(() =>
      [...queryShadow(".has-text .names").children].map((name) => name.textContent),
    );
    assert.deepEqual(renderedLabels.sort(), names.sort());
    assert.equal(await page.evaluate(() => queryShadow("img")), null);
  });

  it("omits a local file and its column names from a link, with a notice", async () => {
    const page = await site.openHtml(TABLE_TAG);
    await page.uploadFile(writeTemporaryFile("secret.csv", "salary,age\n1,5\n2,3\n7,4\n"));
    await page.waitForFigures();
    await (await page.findElement("[value=age]")).click();
    await page.waitForFigures();
    site.server.requestedPaths.length = 0;
    for (const name of ["Copy link", "Copy embed code", "Copy iframe"]) {
      await page.clickControl(name);
      await page.waitUntil(() => queryShadow(".copied p").textContent.includes("Your file is not in it"));
      assert.doesNotMatch(await page.evaluate(() => queryShadow("textarea").value), /salary|secret/);
    }
    assert.deepEqual(site.server.requestedPaths, []);
  });

  it("loads src, reloads when it changes, and keeps its state on HTTP 404", async () => {
    site.server.routes["/data/"] = "tests/tables";
    const page = await site.openHtml('<som-grid demo="table" src="data/no-header.tsv" at="50"></som-grid>');
    const setSrc = async (src, options) => {
      await page.evaluate((src) => getFigure().setAttribute("src", src), src);
      await page.waitForFigures(options);
      return [
        await page.getGridProperty("dimensions"),
        await page.getGridProperty("iteration"),
        await page.getErrorText(),
      ];
    };
    assert.equal(await page.getGridProperty("dimensions"), 3);
    assert.deepEqual(await setSrc("data/index-and-text.csv"), [2, 50, ""]);
    assert.deepEqual(await setSrc("data/none.csv", { expectedErrors: { 0: /^none\.csv: .*HTTP 404/ } }), [
      2,
      50,
      "none.csv: The server answered HTTP 404. Check src.",
    ]);
  });

  it("shows what a program loads through its grid", async () => {
    const page = await site.openHtml(TABLE_TAG);
    await page.evaluate((text) => getFigure().grid.loadTable(text), SMALL_CSV);
    await page.waitForFigures();
    assert.deepEqual((await getCaptions(page)).slice(-2), ["x", "y"]);
    await page.evaluate(() => getFigure().grid.loadRows([1e9 - 1, 1e9, 1e9 + 1], 1));
    await page.waitForFigures();
    assert.deepEqual(await getCaptions(page), ["U-matrix", "Hits", "column 1"]);
    assert.match(await page.getText(".small [part=legend]"), /^999,999,99\d\.\d\d1,000,000,00\d\.\d\d$/);
  });
});

describeInChromiumAndFirefox("the table demo in a narrow viewport", (site) => {
  it("keeps a wide table's controls and errors in view, and truncates its captions in an export", async () => {
    const page = await site.openHtml(TABLE_TAG, { viewport: { width: 375, height: 700 } });
    const createLine = (createCell) => Array.from({ length: 40 }, (_, index) => createCell(index)).join();
    const rows = [1, 2, 3].map((row) => createLine((index) => (row * (index + 1)) % 41));
    await page.uploadFile(
      writeTemporaryFile(
        "survey.csv",
        [createLine((index) => `How satisfied are you with matter ${index} on the whole`), ...rows].join("\n"),
      ),
    );
    await page.waitForFigures();
    const { text } = await page.downloadFile("Save SVG");
    assert.match(text, />How satisfied[^<]{0,20}…</);
    await page.evaluate(() => scrollTo(0, 0));
    await page.uploadFile(writeTemporaryFile("empty.csv", ""));
    await page.waitForFigures();
    const [mapBottom, startBottom, errorBottom] = await page.evaluate(() =>
      ["canvas", "[part~=start]", "[part=error]"].map(
        (selector) => queryShadow(selector).getBoundingClientRect().bottom,
      ),
    );
    assert.ok(
      startBottom - mapBottom < 700 && errorBottom <= 700 && (await page.getErrorText()),
      `${[mapBottom, startBottom, errorBottom]}`,
    );
  });
});
