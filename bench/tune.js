// Times the tuning panel's map beside LIBSVM, which trains every fold of every cell from nothing.
import { init, Svm } from "../dist/svm-lab.js";
import { sample, SHAPES } from "./data.js";
import { figure, newPeer, summarise, time } from "./peer.js";

/** @typedef {import("./data.js").Data} Data */
/** @typedef {{ C: number[], gamma: number[], folds: number[] }} Grid */

const SIZE = 200;
const FOLDS = 5;
/** How far validation errors may differ, on average and in any cell. LIBSVM stops sooner and has an f32 kernel. */
const TOLERANCE = { mean: 0.005, most: 0.05 };

/**
 * One axis of the grid in src/figure/charts/tune.rs.
 * @param {number} first
 * @param {number} step
 */
const powers = (first, step) =>
  Array.from({ length: 15 }, (_, index) => Number((10 ** (first + step * index)).toPrecision(2)));

/**
 * Each cell's validation error, row by row.
 * @param {Data} data
 * @param {Grid} grid
 */
function ours({ X, y }, grid) {
  const svm = new Svm({ kernel: "rbf" });
  svm.setData(X, y);
  const rows = svm.crossValidate(grid);
  svm.free();
  return rows.flat().map((cell) => cell?.validation ?? NaN);
}

/**
 * The same from LIBSVM, which is spared the training errors.
 * @param {Data} data
 * @param {Grid} grid
 */
function theirs({ X, y }, grid) {
  const splits = Array.from({ length: FOLDS }, (_, fold) => {
    /** @type {(item: unknown, row: number) => boolean} */
    const isKept = (_, row) => grid.folds[row] !== fold;
    return {
      points: X.filter(isKept),
      labels: y.filter(isKept),
      held: [...X.keys()].filter((row) => grid.folds[row] === fold),
    };
  });
  /** @type {(C: number, gamma: number) => number} */
  const cell = (C, gamma) => {
    const peer = /** @type {import("./peer.js").Peer} */ (newPeer({ kernel: "rbf", C, gamma }));
    let error = 0;
    for (const { points, labels, held } of splits) {
      peer.train(points, labels);
      error += held.filter((row) => peer.predictOne(X[row]) !== y[row]).length / held.length / FOLDS;
    }
    peer.free();
    return error;
  };
  return grid.gamma.flatMap((gamma) => grid.C.map((C) => cell(C, gamma)));
}

await init();
// The classes alternate, so these folds are stratified.
const grid = {
  C: powers(-2, 0.5),
  gamma: powers(-2.8, 0.4),
  folds: Array.from({ length: SIZE }, (_, row) => row % FOLDS),
};
// Both sides are compiled in tiers, and only the last tier is timed.
for (const side of [ours, theirs]) side(sample("moons", SIZE), { ...grid, gamma: [1] });

console.log(
  `\nA ${grid.C.length}×${grid.gamma.length} map of ${FOLDS}-fold cross-validation on ${SIZE} points`,
);
const ratios = Object.keys(SHAPES).map((shape) => {
  const [own, peer] = [ours, theirs].map((side) => {
    /** @type {number[]} */
    let errors = [];
    const milliseconds = time(() => (errors = side(sample(shape, SIZE), grid)));
    return { errors, milliseconds };
  });
  const gaps = own.errors.map((error, cell) => Math.abs(error - peer.errors[cell]));
  const [mean, most] = [gaps.reduce((sum, gap) => sum + gap) / gaps.length, Math.max(...gaps)];
  const ratio = peer.milliseconds / own.milliseconds;
  console.log(
    `${shape}: ${figure(own.milliseconds)} ms, LIBSVM ${figure(peer.milliseconds)} ms (${figure(ratio)}×); errors differ by ${figure(mean)} on average and ${figure(most)} at most`,
  );
  if (!(mean <= TOLERANCE.mean && most <= TOLERANCE.most)) throw new Error(`${shape}: the two maps disagree`);
  return ratio;
});
console.log(`Geometric mean / worst: ${summarise(ratios)}`);
