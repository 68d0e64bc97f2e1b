// The measures that the host page asks of one lab, once or live.

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {{ name: string, show?: (text: string) => void }} Request with `show` if it is live */
/**
 * @typedef {object} Owner
 * @property {() => Lab | undefined} lab the instance that is running
 * @property {() => Promise<void>} start
 * @property {() => Promise<unknown>} settled
 * @property {(action: () => void) => void} report runs an action, and shows its failure
 */

export class Measures {
  /** Whether a live measure may be out of date. Till it is not, even a lab out of sight gets frames. */
  isBehind = false;
  /** @type {Set<Request>} */
  #requests = new Set();
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /** @param {string} name */
  async read(name) {
    const request = { name };
    this.#requests.add(request);
    try {
      this.#want();
      for (;;) {
        await this.#owner.settled();
        const measured = this.#owner.lab()?.measure(name);
        if (measured) return measured.number ?? measured.word ?? null;
      }
    } finally {
      this.#requests.delete(request);
      this.#want();
    }
  }

  /**
   * Starts the lab, and gives `show` the measure's text after each frame.
   * @param {string} name
   * @param {(text: string) => void} show
   * @returns {() => void} ends that
   */
  watch(name, show) {
    const request = { name, show };
    this.#requests.add(request);
    this.#check(request);
    this.#want();
    // The lab shows its own failure to start.
    this.#owner.start().catch(() => {});
    return () => {
      this.#requests.delete(request);
      this.#want();
    };
  }

  /** Tells a new instance what is asked of it. */
  start() {
    for (const request of this.#live()) this.#check(request);
    this.#want();
  }

  fallBehind() {
    this.isBehind = this.#live().length > 0;
  }

  /** Brings the live measures up to date with a frame. */
  tell() {
    const lab = this.#owner.lab();
    if (!lab || !this.isBehind) return;
    this.isBehind = !lab.isSettled();
    for (const { name, show } of this.#live()) {
      const measured = lab.measure(name);
      if (measured) show?.(measured.text);
      else this.isBehind = true;
    }
  }

  #live() {
    return [...this.#requests].filter((request) => request.show);
  }

  /** Reports a bad name once, and drops its request. @param {Request} request */
  #check(request) {
    this.#owner.report(() => {
      try {
        this.#owner.lab()?.checkMeasure(request.name);
      } catch (error) {
        this.#requests.delete(request);
        request.show?.("?");
        throw error;
      }
    });
  }

  #want() {
    this.#owner.report(() => this.#owner.lab()?.want([...this.#requests].map(({ name }) => name)));
  }
}
