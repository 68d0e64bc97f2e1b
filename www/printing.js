// Puts a lab on paper. The browser prints as soon as its listeners return, so nothing here may wait.
import { windowOf } from "./appearance.js";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/**
 * @typedef {object} Owner
 * @property {() => Promise<unknown>} download fetches what the lab needs to start
 * @property {() => Lab | undefined} start gives the running lab, in the theme that the page now has
 * @property {() => boolean} draw runs one frame, and tells whether another is needed
 * @property {() => void} resume goes back to the screen
 */

/** In milliseconds. A lab that needs longer is printed as far as it has come. */
const PATIENCE = 3000;
/** Printing cannot wait for a download, so a lab that is still unseen this long after it came makes its own. */
const DOWNLOAD_DELAY = 5000;

export class Printer {
  /** @type {AbortController | undefined} */
  #listening;
  #element;
  #owner;

  /**
   * @param {HTMLElement} element
   * @param {Owner} owner
   */
  constructor(element, owner) {
    this.#element = element;
    this.#owner = owner;
  }

  /** Listens to the window that the element is now in. */
  listen() {
    this.stop();
    const { signal } = (this.#listening = new AbortController());
    const view = windowOf(this.#element);
    // A failure shows when the lab is seen.
    const timer = setTimeout(() => this.#owner.download().catch(() => {}), DOWNLOAD_DELAY);
    signal.addEventListener("abort", () => clearTimeout(timer), { once: true });
    view.addEventListener("beforeprint", () => this.#prepare(), { signal });
    view.addEventListener("afterprint", () => this.#owner.resume(), { signal });
    // Only now does the lab have its size on paper. Not every browser tells in time.
    const follow = (/** @type {MediaQueryListEvent} */ { matches }) =>
      matches ? this.#prepare() : this.#owner.resume();
    view.matchMedia("print").addEventListener("change", follow, { signal });
  }

  stop() {
    this.#listening?.abort();
  }

  #prepare() {
    const lab = withItsMicrotasks(this.#owner.start);
    if (!lab) return;
    // WebGL's picture can be read only in the task that drew it, and this makes the lab draw anew.
    lab.sleep();
    const deadline = performance.now() + PATIENCE;
    let isDone = false;
    while (!isDone && performance.now() < deadline)
      isDone = !withItsMicrotasks(this.#owner.draw) && lab.isSettled();
    const solids = this.#element.shadowRoot?.querySelectorAll("canvas[data-webgl]:not([hidden])");
    for (const solid of solids ?? []) flatten(/** @type {HTMLCanvasElement} */ (solid));
    // A page may hold only a few WebGL contexts. The next frame draws both canvases afresh.
    lab.sleep();
  }
}

/**
 * Copies WebGL's picture, which would print blank, under that of the 2-D canvas in front of it.
 * @param {HTMLCanvasElement} solid
 */
function flatten(solid) {
  const { width, height } = solid;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const front = /** @type {HTMLCanvasElement} */ (solid.nextElementSibling).getContext("2d");
  if (!copy || !front) return;
  copy.drawImage(solid, 0, 0);
  front.save();
  front.resetTransform();
  front.globalCompositeOperation = "destination-over";
  front.drawImage(copy.canvas, 0, 0);
  front.restore();
}

/**
 * Runs `work`, and at once the microtasks that it queues. The lab lays itself out in those, and
 * under a script's call of `print()` the browser would run none until the pages were made.
 * @template Result
 * @param {() => Result} work
 */
function withItsMicrotasks(work) {
  const { queueMicrotask } = globalThis;
  /** @type {(() => void)[]} */
  const tasks = [];
  globalThis.queueMicrotask = (task) => void tasks.push(task);
  try {
    return work();
  } finally {
    try {
      for (const task of tasks) task();
    } finally {
      globalThis.queueMicrotask = queueMicrotask;
    }
  }
}
