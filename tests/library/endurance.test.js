// Long use of one machine. `SVM_LAB_EFFORT=20` makes 100,000 edits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Svm } from "../../dist/svm-lab.js";
import { choices } from "./choices.js";

const EDITS = 5000 * Number(process.env.SVM_LAB_EFFORT ?? 1);
const SIZE = 40;

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory ??= this.exports.memory;
  }
};
await init();

const TASKS = choices("task");
const KERNELS = choices("kernel");

test(`${EDITS} edits over every task and kernel leave the memory flat`, () => {
  let state = 1;
  const uniform = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (count) => Math.floor(uniform() * count);
  // On a grid, many points coincide or lie on one line.
  const point = () => [below(9) / 2 - 2, below(9) / 2 - 2];
  const svm = new Svm();
  svm.setData(
    Array.from({ length: SIZE }, point),
    Array.from({ length: SIZE }, () => below(3)),
  );
  const edits = [
    () => svm.move(below(SIZE), point()),
    () => svm.relabel(below(SIZE), below(3)),
    () => {
      svm.remove(below(SIZE));
      svm.add(point(), below(3));
    },
    () => svm.set({ C: uniform() < 0.1 ? "inf" : 10 ** (below(13) - 6), nu: 0.05 + 0.9 * uniform() }),
    () => svm.set({ gamma: 10 ** (below(7) - 3), degree: 1 + below(6), standardize: uniform() < 0.3 }),
    () => svm.set({ task: TASKS[below(TASKS.length)], kernel: KERNELS[below(KERNELS.length)] }),
  ];
  let early = 0;
  let models = 0;
  for (let count = 1; count <= EDITS; count++) {
    edits[below(edits.length)]();
    if (svm.fit().machines.length > 0) models += Number(Number.isFinite(svm.decisionFunction([point()])[0]));
    if (count === 1000) early = memory.buffer.byteLength;
  }
  assert.ok(models > EDITS / 2, `only ${models} fits gave a model`);
  // The memory grows in pages of 64 KiB, so this allows 33 bytes an edit at the least effort.
  assert.ok(
    memory.buffer.byteLength - early <= 2 ** 17,
    `it grew from ${early} to ${memory.buffer.byteLength} bytes`,
  );
});
