// Every case of tests/reference, solved from nothing and at the end of a chain of edits.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Svm } from "../../dist/svm-lab.js";

/** Relative to max(1, |f|). The references are good to about 1e-4. */
const TOLERANCE = 1e-3;
const FOLDER = new URL("../reference/", import.meta.url);

await init();

function cold(svm, { X, y }) {
  svm.setData(X, y);
  return svm.fit();
}

/** Starts from other parameters and other points, and refits after each edit on the way to the case. */
function throughEdits(svm, { params, X, y }) {
  const shifted = (x) => x.map((value, axis) => value + 0.5 - axis * 0.75);
  const { C = 1, gamma = 1, nu = 0.5 } = params;
  const half = Math.ceil(X.length / 2);
  const edits = [
    () => svm.set({ C: typeof C === "number" ? C * 7 : 3, gamma: gamma / 2, nu: nu / 2 }),
    () => svm.setData([shifted(X.at(-1)), ...X.slice(0, half)], [y[0], ...y.slice(0, half)]),
    () => svm.move(1, shifted(X[0])),
    ...X.slice(half).map((x, index) => () => svm.add(x, y[half + index])),
    () => svm.relabel(1, y.at(-1)),
    () => svm.remove(0),
    () => svm.set({ gamma, nu }),
    () => svm.relabel(0, y[0]),
    () => svm.set({ C }),
    () => svm.move(0, X[0]),
  ];
  let fit;
  for (const edit of edits) {
    edit();
    fit = svm.fit();
  }
  return fit;
}

function check(svm, route, expected) {
  if (expected.throws) return assert.throws(() => route(svm, expected), { name: "Error", message: /row \d/ });
  const { status } = route(svm, expected);
  if (expected.mayRefuse && status === "ill-conditioned") return;
  assert.equal(status, expected.status ?? "optimal");
  for (const [machine, values] of (expected.decision ?? []).entries()) {
    const found = svm.decisionFunction(expected.probes, machine);
    for (const [probe, value] of values.entries()) {
      const isNear = Math.abs(found[probe] - value) <= TOLERANCE * Math.max(1, Math.abs(value));
      assert.ok(
        isNear,
        `machine ${machine} has f(${expected.probes[probe]}) = ${found[probe]}, not ${value}`,
      );
    }
  }
}

for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".json"))) {
  for (const route of [cold, throughEdits]) {
    test(`${file}, ${route.name}`, () => {
      const cases = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
      assert.ok(cases.length > 0);
      const faults = cases.flatMap((expected) => {
        const svm = new Svm(expected.params);
        try {
          check(svm, route, expected);
          return [];
        } catch (error) {
          return [`${expected.name} ${JSON.stringify(expected.params)}: ${error.message}`];
        } finally {
          svm.free();
        }
      });
      assert.deepEqual(faults, []);
    });
  }
}
