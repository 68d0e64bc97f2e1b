// LIBSVM compiled to WebAssembly, and the timing that both sides share.
import { createRequire } from "node:module";

/** @typedef {{ task?: string, kernel: string, C?: number, gamma?: number, degree?: number, coef0?: number, nu?: number, epsilon?: number }} Settings */
/** @typedef {{ train(X: number[][], y: number[]): void, predictOne(x: number[]): number, free(): void }} Peer */

// Its loader takes Node for a browser if fetch exists, and installs handlers that hide errors.
const { fetch } = globalThis;
Reflect.deleteProperty(globalThis, "fetch");
const Libsvm = await createRequire(import.meta.url)("libsvm-js/wasm");
globalThis.fetch = fetch;
process.removeAllListeners("uncaughtException").removeAllListeners("unhandledRejection");

const KERNELS = ["linear", "poly", "rbf", "sigmoid"];
const TASKS = ["svc", "nu-svc", "one-class", "svr", "nu-svr"];

/**
 * With LIBSVM's own default tolerance, cache and shrinking. Undefined if it lacks the kernel.
 * @param {Settings} settings
 * @returns {Peer | undefined}
 */
export function newPeer({ task = "svc", kernel, C = 1, ...rest }) {
  if (!KERNELS.includes(kernel)) return undefined;
  return new Libsvm({
    type: TASKS.indexOf(task),
    kernel: KERNELS.indexOf(kernel),
    cost: C,
    ...rest,
    quiet: true,
  });
}

/**
 * The least of several timings, in milliseconds: at least three, unless they are slow.
 * @param {() => unknown} run
 */
export function time(run) {
  const timings = [];
  for (let total = 0; total < 1500 && (timings.length < 3 || (total < 20 && timings.length < 12));) {
    const start = performance.now();
    run();
    timings.push(performance.now() - start);
    total += timings[timings.length - 1];
  }
  return Math.min(...timings);
}

/**
 * The milliseconds that a trained peer would need for a square grid, from a sample of its nodes.
 * @param {Peer} peer
 * @param {number} side
 */
export function timeGrid(peer, side) {
  const probes = Array.from({ length: 512 }, (_, index) => [-3 + (6 * index) / 512, 3 * Math.sin(index)]);
  return (time(() => probes.forEach((x) => peer.predictOne(x))) * side ** 2) / probes.length;
}

/** @param {number} value */
export const figure = (value) => String(Number(value.toPrecision(value >= 100 ? 3 : 2)));

/**
 * "geometric mean / worst".
 * @param {number[]} ratios
 */
export function summarise(ratios) {
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  return `${figure(mean)} / ${figure(Math.min(...ratios))}`;
}
