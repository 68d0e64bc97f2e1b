// The work that `settled()` waits for, besides the fit and the content.

export class Pending {
  /** Each with the function that ends the wait for it. @type {Map<Promise<void>, () => void>} */
  #waits = new Map();

  get isEmpty() {
    return this.#waits.size === 0;
  }

  /** @param {Promise<unknown>} work */
  add(work) {
    let end = () => {};
    /** @type {Promise<void>} */
    const wait = new Promise((resolve) => {
      end = () => {
        this.#waits.delete(wait);
        resolve();
      };
    });
    this.#waits.set(wait, end);
    work.then(end, end);
  }

  async done() {
    await Promise.all(this.#waits.keys());
  }

  /** Stops waiting, since the work now waits for the user, or its lab has gone. */
  release() {
    for (const end of this.#waits.values()) end();
  }
}
