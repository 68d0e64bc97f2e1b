// Gives one lab its frames, and tells those who wait when it has settled.
import { windowOf } from "./appearance.js";

/** @typedef {import("../target/web/bindings.js").Fit} Fit */

/** A hidden tab gets no animation frames, so whoever waits for a fit is served by a timer. */
const TIMER_FRAME = 40;

export class Frames {
  /** Out of sight, a lab gets frames only while someone waits for it, or for its measures. */
  isVisible = false;
  /** Whether something has happened that no frame has yet seen. */
  #isBehind = false;
  /** @type {(() => void) | undefined} */
  #cancel;
  /** @type {{ resolve: (fit: Fit) => void, reject: (error: unknown) => void }[]} */
  #waiting = [];
  #element;
  #lab;
  #draw;
  #measures;

  /**
   * @param {Element} element
   * @param {() => import("../target/web/bindings.js").Lab | undefined} lab the instance that is running
   * @param {() => boolean} draw runs one frame, and tells whether another is needed
   * @param {import("./measures.js").Measures} measures
   */
  constructor(element, lab, draw, measures) {
    this.#measures = measures;
    this.#element = element;
    this.#lab = lab;
    this.#draw = draw;
  }

  request() {
    this.#isBehind = true;
    this.#measures.fallBehind();
    this.#schedule();
  }

  /** @returns {Promise<Fit>} */
  settled() {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.cancel();
      this.request();
    });
  }

  cancel() {
    this.#cancel?.();
    this.#cancel = undefined;
  }

  /** @param {unknown} error */
  refuse(error) {
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }

  #schedule() {
    const isAwaited = this.#waiting.length > 0;
    const isWanted = this.isVisible || isAwaited || this.#measures.isBehind;
    if (this.#cancel || !this.#lab() || !isWanted) return;
    const view = windowOf(this.#element);
    const frame = view.requestAnimationFrame(() => this.#frame());
    const timer = isAwaited ? setTimeout(() => this.#frame(), TIMER_FRAME) : undefined;
    this.#cancel = () => {
      view.cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }

  #frame() {
    this.cancel();
    this.#isBehind = false;
    if (this.#draw()) this.#schedule();
    if (!this.#cancel && !this.isVisible && this.#waiting.length === 0) this.#lab()?.sleep();
    // The controls catch up in microtasks, and the layout that they change may need a frame.
    if (this.#waiting.length > 0) setTimeout(() => this.#settle());
  }

  #settle() {
    const lab = this.#lab();
    if (!lab || this.#isBehind) return;
    if (!lab.isSettled()) return this.#schedule();
    for (const { resolve } of this.#waiting.splice(0)) resolve(lab.fit());
    if (!this.isVisible) lab.sleep();
  }
}
