// The full page in Chromium, with a record of how long its frames and tasks take.
import { join } from "node:path";
import { launchChromium } from "../scripts/lib/browser.js";
import { ROOT } from "../scripts/lib/run.js";
import { serve } from "../scripts/lib/serve.js";
import { sample } from "./data.js";
import { figure } from "./peer.js";

const MOVES = 40;
/** The first moves of a drag also compile its code. */
const WARM_UP = 5;

/** Runs in the page. */
function record() {
  const request = requestAnimationFrame;
  /** @type {{ frames: number[], tasks: number[], memories: WebAssembly.Memory[] }} */
  const records = { frames: [], tasks: [], memories: [] };
  /** @param {FrameRequestCallback} callback */
  const timed = (callback) =>
    request(async (now) => {
      const start = performance.now();
      callback(now);
      // The controls are updated in microtasks, which count too.
      for (let turn = 0; turn < 4; turn++) await undefined;
      records.frames.push(performance.now() - start);
    });
  // The browser reports only tasks of more than 50 ms. They include its own layout and painting.
  new PerformanceObserver((list) =>
    records.tasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
  WebAssembly.Instance = class extends WebAssembly.Instance {
    /** @param {ConstructorParameters<typeof WebAssembly.Instance>} args */
    constructor(...args) {
      super(...args);
      if (this.exports.memory) records.memories.push(/** @type {WebAssembly.Memory} */ (this.exports.memory));
    }
  };
  Object.assign(window, {
    requestAnimationFrame: timed,
    records,
    nextFrame: () => new Promise((resolve) => request(() => setTimeout(resolve))),
  });
}

const [server, browser] = await Promise.all([serve(join(ROOT, "dist")), launchChromium()]);
export const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.addInitScript(record);
await page.goto(server.url);
export const lab = page.locator("svm-lab");
export const settle = () => lab.evaluate((/** @type {any} */ lab) => lab.settled().then(() => {}));
await lab.hover();
await settle();

export async function close() {
  await browser.close();
  server.close();
}

/** @param {"frames" | "tasks"} kind @returns {Promise<number[]>} */
export const take = (kind) => page.evaluate(`nextFrame().then(() => records.${kind}.splice(0))`);

/** The long tasks since the last call, in words. */
export async function longTasks() {
  const tasks = await take("tasks");
  return tasks.length > 0
    ? `${tasks.length} over 50 ms, longest ${figure(Math.max(...tasks))}`
    : "none over 50 ms";
}

/** @returns {Promise<number>} */
export const megabytes = () => page.evaluate("records.memories.at(-1).buffer.byteLength / 2 ** 20");

/**
 * Moons, which with more than two classes are cut into upright strips.
 * @param {number} size
 * @param {import("./peer.js").Settings} params
 * @param {number} [classes]
 */
export function moons(size, params, classes = 2) {
  const { X, y } = sample("moons", size);
  const strip = (/** @type {number} */ x) =>
    Math.min(classes / 2 - 1, Math.max(0, Math.floor(((x + 2) * classes) / 8)));
  return { version: 1, params, points: X.map((x, row) => [...x, y[row] * (1 + strip(x[0]))]) };
}

/**
 * Shows a scene, and gives the milliseconds until it settled, and a support vector's place.
 * @param {ReturnType<typeof moons>} scene
 * @returns {Promise<{ milliseconds: number, at: number[] }>}
 */
export async function show(scene) {
  // Handing over the points is a long task of the driver's own.
  const handle = await page.evaluateHandle((json) => JSON.parse(json), JSON.stringify(scene));
  await take("tasks");
  return lab.evaluate(async (/** @type {any} */ lab, scene) => {
    const start = performance.now();
    lab.scene = scene;
    const { machines } = await lab.settled();
    return {
      milliseconds: performance.now() - start,
      at: lab.toClient(scene.points[machines[0].coef.findIndex(Boolean)].slice(0, 2)),
    };
  }, handle);
}

/**
 * Drags a point in a circle, and gives the script time of the longest frame after each move.
 * @param {number[]} at
 */
export async function drag([left, top]) {
  await page.mouse.move(left, top);
  await page.mouse.down();
  const frames = [];
  for (let move = 1; move <= MOVES; move++) {
    await page.mouse.move(left + 30 * Math.sin(move / 5), top + 30 * (1 - Math.cos(move / 5)));
    frames.push(Math.max(0, ...(await take("frames"))));
  }
  await page.mouse.up();
  await settle();
  const steady = frames.slice(WARM_UP).sort((a, b) => a - b);
  return { median: steady[steady.length >> 1], worst: steady[steady.length - 1] };
}

/**
 * Frames a second while a point moves in every frame, which a driven mouse is too slow for.
 * @param {number[]} at
 * @returns {Promise<number>}
 */
export async function frameRate([left, top]) {
  await page.mouse.move(left, top);
  await page.mouse.down();
  const rate = await page.locator("[part=plot]").evaluate(
    async (plot, [left, top, moves]) => {
      const start = performance.now();
      for (let move = 1; move <= moves; move++) {
        plot.dispatchEvent(
          new PointerEvent("pointermove", {
            pointerId: 1,
            clientX: left + 30 * Math.sin(move / 5),
            clientY: top + 30 * (1 - Math.cos(move / 5)),
          }),
        );
        await /** @type {any} */ (window).nextFrame();
      }
      return (1000 * moves) / (performance.now() - start);
    },
    [left, top, 3 * MOVES],
  );
  await page.mouse.up();
  await settle();
  return rate;
}
