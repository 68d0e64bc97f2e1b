// What docs/library.md promises of the Svm class.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Svm } from "../../dist/svm-lab.js";
import { choices } from "./choices.js";

await init();

const X = [
  [0, 0],
  [1, 0.2],
  [0.3, 1],
  [2, 2],
  [3, 1.5],
  [0.8, 0.9],
];
const Y = ["a", "a", "a", "b", "b", "b"];
const GRID = { x: [-1, 4], y: [0, 2], width: 41, height: 17 };

function trained(params, rows = X, labels = Y) {
  const svm = new Svm(params);
  svm.setData(rows, labels);
  return svm;
}

function assertNear(found, wanted, tolerance = 1e-6) {
  assert.equal(found.length, wanted.length);
  wanted.forEach((value, index) =>
    assert.ok(
      Math.abs(found[index] - value) <= tolerance * Math.max(1, Math.abs(value)),
      `item ${index} is ${found[index]}, not ${value}`,
    ),
  );
}

test("invalid input throws an Error that names the row or parameter, and changes nothing", () => {
  const parameters = {
    C: [0, -1, NaN, "big"],
    gamma: [0, Infinity, "1"],
    sigma: [0],
    degree: [0, 2.5, 11],
    coef0: [NaN],
    order: [-1, 11],
    epsilon: [-1],
    nu: [0, 1.1],
    kernel: ["cubic", 3],
    task: ["svm"],
    multiclass: ["all"],
    classWeight: [{ a: 0 }, "even"],
    standardize: ["yes"],
    gama: [1],
  };
  const calls = [
    // The valid parameter beside each must not be taken either.
    ...Object.entries(parameters).flatMap(([name, values]) =>
      values.map((value) => [new RegExp(`\\b${name}\\b`), "set", { C: 50, [name]: value }]),
    ),
    ...[[1], [1, NaN], [1, Infinity], [1, "2"], [1, null], 7].map((row) => [
      /row 1\b/,
      "setData",
      [[0, 0], row],
      ["a", "b"],
    ]),
    [/row 0\b/, "setData", [[]], ["a"]],
    [/row 0\b/, "setData", [Array(17).fill(0)], ["a"]],
    [/6 rows but 1 label/, "setData", X, ["a"]],
    [/row 10\b/, "setData", Array.from({ length: 11 }, (_, x) => [x]), [...Array(11).keys()]],
    [/row 6\b/, "add", [1, 2, 3], "a"],
    ...[undefined, NaN, {}].map((label) => [/row 6\b/, "add", [1, 2], label]),
    [/row 2\b/, "move", 2, [NaN, 0]],
    [/row 6\b/, "move", 6, [0, 0]],
    [/row 2\b/, "relabel", 2, null],
    ...[-1, 1.5, 6].map((row) => [new RegExp(`row ${row} `), "remove", row]),
    [/row 1\b/, "predict", [[0, 0], [0]]],
    [/machine 1\b/, "decisionFunction", X, 1],
    [/width/, "field", { ...GRID, width: 0 }],
    [/\by\b/, "field", { ...GRID, y: [2, 0] }],
  ];
  const svm = trained();
  const before = svm.fit();
  for (const [message, method, ...args] of calls) {
    const call = `${method} ${JSON.stringify(args)}`;
    assert.throws(() => svm[method](...args), { name: "Error", message }, call);
    svm.restart();
    assert.deepEqual(svm.fit(), before, call);
  }
  assert.throws(() => new Svm({ nu: 2 }), { name: "Error", message: /\bnu\b/ });
});

test("deeply nested and cyclic values are refused with the limit, and change nothing", () => {
  const nest = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, 1);
  const inObject = (inner) => ({ inner });
  const cyclic = {};
  cyclic.left = cyclic;
  cyclic.right = cyclic;
  const values = [
    nest(200_000, inObject),
    nest(200_000, (inner) => [inner]),
    nest(200_000, (inner) => new Map([["inner", inner]])),
    cyclic,
  ];
  const svm = trained();
  const before = svm.fit();
  const refusal = { name: "Error", message: /nested at most 32 deep/ };
  for (const value of values) {
    assert.throws(() => new Svm({ C: value }), refusal);
    for (const name of ["C", "gamma", "classWeight", "unknown"]) {
      assert.throws(() => svm.set({ [name]: value }), refusal);
    }
    assert.throws(() => svm.field({ ...GRID, x: value }), refusal);
    assert.throws(() => svm.crossValidate({ C: [1], folds: [0, 1, 0, 1, 0, 1], unknown: value }), refusal);
  }
  // The parameters are themselves the first level.
  assert.throws(() => svm.set({ unknown: nest(31, inObject) }), /no parameter named "unknown"/);
  assert.throws(() => svm.set({ unknown: nest(32, inObject) }), refusal);
  svm.restart();
  assert.deepEqual(svm.fit(), before);
});

test("valid input with no model is a status, and only asking for values throws", () => {
  assert.equal(new Svm().fit().status, "needs-data");
  const svm = trained({ C: Infinity }, [...X, X[1]], [...Y, "b"]);
  const { status, machines, culprits, message } = svm.fit();
  assert.deepEqual([status, machines, culprits], ["not-separable", [], [1, 6]]);
  assert.match(message, /same place/);
  assert.throws(() => svm.predict(X), /not-separable/);
  svm.remove(6);
  assert.deepEqual(svm.predict(X), Y);
});

test("the defaults are as documented, and a parameter not in use is kept", () => {
  const defaults = {
    task: "svc",
    kernel: "rbf",
    C: 1,
    gamma: 1,
    degree: 3,
    coef0: 1,
    order: 1,
    epsilon: 0.1,
    nu: 0.5,
    classWeight: {},
    multiclass: "ovo",
    standardize: false,
  };
  const labels = [0, 0, 1, 1, 2, 2];
  for (const given of [{}, { kernel: "poly" }, { kernel: "bessel" }, { task: "svr" }, { task: "nu-svc" }]) {
    assert.deepEqual(trained(given, X, labels).fit(), trained({ ...defaults, ...given }, X, labels).fit());
  }
  const svm = trained({ kernel: "linear", sigma: 0.5, classWeight: { absent: 9 } });
  assert.deepEqual(svm.fit(), trained({ kernel: "linear" }).fit());
  svm.set({ kernel: "rbf" });
  assertNear(svm.decisionFunction(X), trained({ gamma: 2 }).decisionFunction(X));
});

test("f is the sum of coef·K and the intercept, row by row, after edits too", () => {
  const kernels = {
    linear: (x, z) => x[0] * z[0] + x[1] * z[1],
    rbf: (x, z) => Math.exp(-((x[0] - z[0]) ** 2) - (x[1] - z[1]) ** 2),
  };
  for (const [kernel, K] of Object.entries(kernels)) {
    for (const standardize of [false, true]) {
      const svm = trained({ kernel, standardize });
      svm.remove(1);
      svm.add(Float32Array.of(4, 0), "a");
      svm.move(1, [0.5, 1.5]);
      const rows = [X[0], [0.5, 1.5], ...X.slice(3), [4, 0]];
      const {
        machines: [{ coef, intercept }],
        scaling,
      } = svm.fit();
      const seen = (x) =>
        standardize ? x.map((value, axis) => (value - scaling.mean[axis]) / scaling.scale[axis]) : x;
      const values = svm.decisionFunction(X);
      assert.ok(values instanceof Float64Array);
      assertNear(
        values,
        X.map((x) => rows.reduce((sum, row, index) => sum + coef[index] * K(seen(row), seen(x)), intercept)),
      );
    }
  }
});

test("classes are sorted: numbers by value, then strings by code point", () => {
  const classes = (labels) =>
    trained(
      {},
      labels.map((_, index) => [index]),
      labels,
    ).fit().classes;
  assert.deepEqual(classes([10, -1, 9, 0.5]), [-1, 0.5, 9, 10]);
  assert.deepEqual(classes(["😀", "a", "\uff21", "B", "10", "9", 11]), [
    11,
    "10",
    "9",
    "B",
    "a",
    "\uff21",
    "😀",
  ]);
});

test("machines come in the order of their classes, and f > 0 favours the later", () => {
  const rows = [
    [0, 0],
    [0, 5],
    [5, 0],
    [5, 5],
  ];
  const labels = [3, 1, 0, 2];
  const sides = (svm) =>
    svm.fit().machines.map(({ coef }) =>
      [-1, 1]
        .map((sign) =>
          labels
            .filter((_, row) => Math.sign(coef[row]) === sign)
            .sort()
            .join(""),
        )
        .join(" "),
    );
  const svm = trained({}, rows, labels);
  assert.deepEqual(sides(svm), ["0 1", "0 2", "0 3", "1 2", "1 3", "2 3"]);
  assertNear(svm.decisionFunction([rows[1], rows[0]], 4), [-1, 1]);
  assert.deepEqual(svm.predict(rows), labels);
  svm.set({ multiclass: "ovr" });
  assert.deepEqual(sides(svm), ["123 0", "023 1", "013 2", "012 3"]);
  assert.deepEqual(svm.predict(rows), labels);
});

test("a tied vote goes to the first class", () => {
  const svm = trained(
    { kernel: "linear", C: "inf" },
    [
      [0, 2],
      [3, 2],
      [2, 0],
      [2, -3],
      [-2, -1],
      [-4, 2],
    ],
    [..."ccbbaa"],
  );
  const places = Array.from({ length: 1600 }, (_, index) => [
    (index % 40) / 10 - 2.013,
    Math.floor(index / 40) / 10 - 2.007,
  ]);
  const [ab, ac, bc] = [0, 1, 2].map((machine) => svm.decisionFunction(places, machine));
  const tied = places.filter((_, index) => ab[index] * bc[index] > 0 && ab[index] * ac[index] < 0);
  assert.deepEqual([...new Set(svm.predict(tied))], ["a"]);
});

test("predict gives values in regression, and ±1 in one-class", () => {
  const line = trained({ task: "svr", kernel: "linear", C: 100, epsilon: 0 }, [[0], [1], [2]], [1, 3, 5]);
  assertNear(line.predict([[10]]), [21]);
  const novelty = new Svm({ task: "one-class", gamma: 0.1, nu: 0.2 });
  novelty.setData(X);
  assert.deepEqual(
    novelty.predict([
      [1, 1],
      [9, 9],
    ]),
    [1, -1],
  );
  assertNear([novelty.fit().machines[0].coef.reduce((sum, coef) => sum + coef)], [0.2 * X.length]);
});

test("field runs row by row with y ascending, both ends included", () => {
  const nodes = Array.from({ length: 41 * 17 }, (_, index) => [
    (index % 41) / 8 - 1,
    Math.floor(index / 41) / 8,
  ]);
  for (const kernel of choices("kernel")) {
    const svm = trained({ kernel, C: 10 }, X, [0, 0, 1, 1, 2, 2]);
    assertNear(svm.field(GRID), svm.decisionFunction(nodes), 2e-3);
    assertNear(svm.field(GRID, 2), svm.decisionFunction(nodes, 2), 2e-3);
  }
});

test("a result is a copy, which outlives edits and free", () => {
  const svm = trained();
  const fit = svm.fit();
  const copy = structuredClone(fit);
  svm.set({ C: 100 });
  assert.notDeepEqual(svm.fit(), copy);
  svm.free();
  assert.deepEqual(fit, copy);
  assert.throws(() => svm.fit());
});
