// The syntax of attributes, which needs no browser.
import assert from "node:assert/strict";
import { it } from "node:test";
import { formatAttribute, parseAttribute } from "../../www/api/attributes.ts";

it("parses each syntax, and leaves other text for the engine to reject", () => {
  const cases = [
    ...["", "wrap", "true", " 1 "].map((text) => ["wrap", text, true]),
    ...["false", "0"].map((text) => ["wrap", text, false]),
    ["wrap", "maybe", "maybe"],
    ...[" 250", "+250", "2.5e2", "250."].map((text) => ["iterations", text, 250]),
    ...["", "0x10", "1e999", "Infinity", "0,5", "1-2"].map((text) => ["rate", text, text]),
    ["at", " end ", "end"],
    ["view", " net,umatrix  hits ", ["net", "umatrix", "hits"]],
    ["train", "body mass, depth ", ["body mass", "depth"]],
    ["train", '["a,b", 2024]', ["a,b", "2024"]],
    ["train", "[a", "[a"],
    ["missing-values", "", []],
    ["delimiter", "\t", "\t"],
  ];
  for (const [name, text, expected] of cases)
    assert.deepEqual(parseAttribute(name, text), expected, `${name}="${text}"`);
});

it("formats any list so that it reads back", () => {
  for (const list of [[], ["a"], ["a b", "c"], ["a,b"], ["[m]", "x"], [" a"], ["", "b"], ['"q"']]) {
    assert.deepEqual(parseAttribute("train", formatAttribute(list)), list);
  }
});
