// Times dragging in the real page, with the lifted view open, beside what LIBSVM would need for
// the same frame: a retraining and a 128 × 128 grid.
import { join } from "node:path";
import { launchChromium } from "../scripts/lib/browser.js";
import { ROOT } from "../scripts/lib/run.js";
import { serve } from "../scripts/lib/serve.js";
import { sample } from "./data.js";
import { figure, newPeer, time } from "./peer.js";

const MOVES = 40;
/** @type {import("./peer.js").Settings[]} */
const SETTINGS = [
  ...["linear", "poly", "rbf", "laplace", "bessel", "anova", "spline"].map((kernel) => ({ kernel, C: 1, gamma: 1, coef0: 1, degree: 3 })),
  { kernel: "sigmoid", C: 1, gamma: 0.2, coef0: 0 },
  { kernel: "rbf", C: 10, gamma: 100 },
  { task: "svr", kernel: "rbf", C: 1, gamma: 1 },
];

/** Records how long each animation frame's script runs. It runs in the page. */
function recordFrames() {
  const request = requestAnimationFrame;
  /** @type {number[]} */
  const frames = [];
  /** @param {FrameRequestCallback} callback */
  const timed = (callback) =>
    request(async (now) => {
      const start = performance.now();
      callback(now);
      // The controls are updated in microtasks, which count too.
      for (let turn = 0; turn < 4; turn++) await undefined;
      frames.push(performance.now() - start);
    });
  Object.assign(window, { requestAnimationFrame: timed, frameTimes: frames, nextFrame: () => new Promise((resolve) => request(() => setTimeout(resolve))) });
}

const [server, browser] = await Promise.all([serve(join(ROOT, "dist")), launchChromium()]);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.addInitScript(recordFrames);
await page.goto(server.url);
const lab = page.locator("svm-lab");
const takeFrames = async () => /** @type {number[]} */ (await page.evaluate("frameTimes.splice(0)")).sort((a, b) => a - b);

console.log("\nMilliseconds of script in a frame while a support vector is dragged, and the longest frame of loading the scene");
for (const size of (process.env.SIZES ?? "200,2000").split(",").map(Number)) {
  for (const params of SETTINGS) {
    const { X, y } = sample("moons", size);
    const scene = { version: 1, params, points: X.map((x, row) => [...x, y[row]]) };
    const [left, top] = await lab.evaluate(async (/** @type {any} */ lab, scene) => {
      lab.scene = scene;
      const { machines } = await lab.settled();
      return lab.toClient(scene.points[machines[0].coef.findIndex(Boolean)].slice(0, 2));
    }, scene);
    const loading = await takeFrames();
    await page.mouse.move(left, top);
    await page.mouse.down();
    const frames = [];
    for (let move = 1; move <= MOVES; move++) {
      await page.mouse.move(left + 30 * Math.sin(move / 5), top + 30 * (1 - Math.cos(move / 5)));
      await page.evaluate("nextFrame()");
      frames.push((await takeFrames()).at(-1) ?? 0);
    }
    await page.mouse.up();
    await lab.evaluate((/** @type {any} */ lab) => lab.settled().then(() => {}));
    const steady = frames.slice(5).sort((a, b) => a - b);
    const median = steady[steady.length >> 1];

    const peer = params.task ? undefined : newPeer(params);
    const probes = Array.from({ length: 512 }, (_, index) => [-3 + (6 * index) / 512, 3 * Math.sin(index)]);
    const theirs = peer && time(() => peer.train(X, y)) + (time(() => probes.forEach((x) => peer.predictOne(x))) * 128 ** 2) / probes.length;
    peer?.free();
    const ratio = theirs ? ` (${figure(theirs / median)}× LIBSVM)` : "";
    console.log(`${size} ${Object.values(params).join(" ")}: median ${figure(median)}${ratio}, worst ${figure(Math.max(...steady))}, loading ${figure(Math.max(...loading))}`);
  }
}
await browser.close();
server.close();
