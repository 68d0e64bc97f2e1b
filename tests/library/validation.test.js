// What docs/library.md promises of crossValidate.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Svm } from "../../dist/svm-lab.js";

await init();

const { data, folds, validation } = JSON.parse(
  readFileSync(new URL("../../src/svm/tests/reference.json", import.meta.url), "utf8"),
);

function trained(params, { X, y } = data.ring) {
  const svm = new Svm(params);
  svm.setData(X, y);
  return svm;
}

test("it gives scikit-learn's errors, with a row for each gamma and a column for each C", () => {
  for (const { data: name, params, C, gamma, errors } of validation) {
    const rows = trained(params, data[name]).crossValidate({ C, gamma, folds });
    assert.deepEqual(
      rows.map((row) => row.length),
      gamma.map(() => C.length),
    );
    const found = rows.flat().flatMap((cell) => [cell.training, cell.validation]);
    errors
      .flat(2)
      .forEach((wanted, index) =>
        assert.ok(
          Math.abs(found[index] - wanted) < 2e-4,
          `${JSON.stringify(params)}: item ${index} is ${found[index]}, not ${wanted}`,
        ),
      );
  }
});

test("it uses the present gamma if given none, takes C in any order, and leaves the fit alone", () => {
  const svm = trained({ C: 7, gamma: 2 });
  const fit = svm.fit();
  const [, row] = svm.crossValidate({ C: [0.3, 30], gamma: [0.2, 2], folds });
  assert.deepEqual(svm.crossValidate({ C: [30, 0.3], folds }), [row.toReversed()]);
  assert.deepEqual(svm.fit(), fit);
});

test("a cell is null if some fold has no model", () => {
  const [[soft, hard]] = trained({ kernel: "linear" }).crossValidate({ C: [1, Infinity], folds });
  assert.ok(soft.validation > 0);
  assert.equal(hard, null);
  assert.deepEqual(trained({}).crossValidate({ C: [1], folds: data.ring.y }), [[null]]);
});

test("invalid input throws an Error that names it", () => {
  const cases = [
    [/48 points but 2 folds/, { folds: [0, 1] }],
    [/folds/, { folds: folds.map(() => 0) }],
    [/folds/, { folds: folds.map((fold) => 2 * fold) }],
    [/folds/, { folds: folds.with(0, -1) }],
    [/\bC\b/, { C: [] }],
    [/\bC\b/, { C: [1, 0] }],
    [/gamma/, { gamma: [NaN] }],
    [/gamma/, { gamma: [] }],
    [/gama/, { gama: [1] }],
    [/nu-svc/, {}, { task: "nu-svc" }],
    [/one-class/, {}, { task: "one-class" }],
  ];
  const isRefused = ([message, grid, params]) => {
    try {
      return !trained(params).crossValidate({ C: [1], folds, ...grid });
    } catch (error) {
      return error instanceof Error && message.test(error.message);
    }
  };
  assert.deepEqual(
    cases.filter((item) => !isRefused(item)),
    [],
  );
});
