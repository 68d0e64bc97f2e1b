// readTable at the JavaScript boundary. The forms that it reads are tested in tests/tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, readTable, Svm } from "../../dist/svm-lab.js";

await init();

const TEXT = "größe,mass,kind\n1.5,NA,é😀\n−2,1e3,\n3,4,b\n";
const COLUMNS = [
  { name: "größe", kind: "number", values: [1.5, -2, 3] },
  { name: "mass", kind: "number", values: [null, 1000, 4] },
  { name: "kind", kind: "category", values: ["é😀", null, "b"] },
];
const utf8 = (text) => new TextEncoder().encode(text);

test("text and every holder of bytes give the same columns, with null for a missing cell", () => {
  const inside = utf8(`junk${TEXT}junk`).subarray(4, -4);
  for (const source of [
    TEXT,
    `\ufeff${TEXT}`,
    utf8(`\ufeff${TEXT}`),
    utf8(TEXT).buffer,
    Buffer.from(TEXT),
    inside,
  ]) {
    assert.deepEqual(readTable(source).columns, COLUMNS);
  }
});

test("notes say what was interpreted", () => {
  assert.deepEqual(readTable("a,b\n1,2\n3,4\n").notes, []);
  const { columns, notes } = readTable("a;b\n1,5;2\n3,25;4\n");
  assert.deepEqual(columns[0].values, [1.5, 3.25]);
  assert.match(notes.join(" "), /decimal/);
});

test("LIBSVM data gives number columns that an Svm can train on", () => {
  const { columns } = readTable("+1 1:2 2:2\n-1 2:-1\n");
  assert.deepEqual(columns, [
    { name: "label", kind: "number", values: [1, -1] },
    { name: "x1", kind: "number", values: [2, 0] },
    { name: "x2", kind: "number", values: [2, -1] },
  ]);
  const [labels, xs, ys] = columns.map((column) => column.values);
  const rows = xs.map((x, row) => [x, ys[row]]);
  const svm = new Svm({ kernel: "linear" });
  svm.setData(rows, labels);
  svm.fit();
  assert.deepEqual([...svm.predict(rows)], labels);
});

test("the limits of a scene do not apply", () => {
  const rows = Array.from({ length: 10_001 }, (_, row) => `${row / 2},class ${row % 11}`);
  const { values } = readTable(`x,kind\n${rows.join("\n")}`).columns[1];
  assert.deepEqual([values.length, new Set(values).size], [10_001, 11]);
});

test("what cannot be read throws an Error that says why, and does no harm", () => {
  const tooLong = "1,2\n".repeat(5 * 2 ** 20 + 1);
  for (const [source, message] of [
    [undefined, /takes a string/],
    [[1, 2], /takes a string/],
    [new Float64Array(2), /takes a string/],
    ["", /empty|no /],
    [Buffer.from("PK\x03\x04\x14\x00"), /workbook/],
    [Buffer.from("größe,b\n1,2", "latin1"), /not UTF-8/],
    [Buffer.from(TEXT, "utf16le"), /not UTF-8/],
    [tooLong, /20 MB/],
    [utf8(tooLong), /20 MB/],
  ]) {
    assert.throws(() => readTable(source), { name: "Error", message });
  }
  assert.deepEqual(readTable(TEXT).columns, COLUMNS);
});
