// Times dragging in the real page, with the lifted view open, beside what LIBSVM would need for
// the same frame: a retraining and a 128 × 128 grid.
import { close, drag, longTasks, megabytes, moons, show } from "./driver.js";
import { figure, newPeer, time, timeGrid } from "./peer.js";
import { KERNELS, SIZES, TASKS } from "./workloads.js";

const RBF = { kernel: "rbf", gamma: 1 };
/** @type {{ params: import("./peer.js").Settings, classes?: number }[]} */
const WORKLOADS = [
  ...KERNELS.map((params) => ({ params: { ...params, C: 1 } })),
  { params: { kernel: "rbf", C: 10, gamma: 100 } },
  ...TASKS.slice(1).map((task) => ({ params: { ...task, ...RBF } })),
  { params: RBF, classes: 10 },
];

console.log("\nMilliseconds to open a scene, and of script in a frame while a support vector is dragged");
for (const size of SIZES) {
  for (const { params, classes } of WORKLOADS) {
    const scene = moons(size, params, classes);
    const { milliseconds, at } = await show(scene);
    const { median, worst } = await drag(at);

    // In regression the page draws a curve, and no grid.
    const peer = params.task?.endsWith("svr") ? undefined : newPeer(params);
    const [X, y] = [scene.points.map((point) => point.slice(0, 2)), scene.points.map((point) => point[2])];
    const theirs = peer && time(() => peer.train(X, y)) + timeGrid(peer, 128);
    peer?.free();
    const name = [size, ...Object.values(params), classes ? `${classes} classes` : []].flat().join(" ");
    const ratio = theirs ? ` (${figure(theirs / median)}× LIBSVM)` : "";
    console.log(
      `${name}: open ${figure(milliseconds)}, median ${figure(median)}${ratio}, worst ${figure(worst)}; tasks: ${await longTasks()}`,
    );
  }
  console.log(`WebAssembly memory has grown to ${figure(await megabytes())} MB`);
}
await close();
