// What the benchmarks range over.

/** @typedef {import("./peer.js").Settings} Settings */

export const SIZES = (process.env.SIZES ?? "20,200,2000,10000").split(",").map(Number);

/** @type {Settings[]} */
export const KERNELS = [
  { kernel: "linear" },
  { kernel: "poly", gamma: 0.5, coef0: 1, degree: 3 },
  { kernel: "rbf", gamma: 1 },
  { kernel: "sigmoid", gamma: 0.2, coef0: 0 },
  { kernel: "laplace", gamma: 1 },
  { kernel: "bessel", gamma: 2 },
  { kernel: "anova", gamma: 1, degree: 2 },
  { kernel: "spline" },
];
export const TASKS = [
  { task: "svc" },
  { task: "nu-svc", nu: 0.5 },
  { task: "svr", epsilon: 0.1 },
  { task: "nu-svr", nu: 0.5 },
  { task: "one-class", nu: 0.2 },
];
