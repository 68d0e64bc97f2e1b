// Brings the second WebAssembly file to one element's lab, when it is wanted or is about to be.

/** @typedef {import("./runtime.js").Instance} Instance */

export class Extras {
  /** After a failure, frames stop asking until the user or the host page acts again. */
  mayRetry = true;
  /** @type {Instance | undefined} */
  #instance;
  #part;
  #onLinked;
  #onFailed;

  /**
   * @param {import("./runtime.js").Runtime["extras"]} part
   * @param {() => void} onLinked
   * @param {(error: Error) => void} onFailed
   */
  constructor(part, onLinked, onFailed) {
    this.#part = part;
    this.#onLinked = onLinked;
    this.#onFailed = onFailed;
  }

  get areLinked() {
    return Boolean(this.#instance?.hasExtras);
  }

  /**
   * @param {Instance} instance
   * @param {HTMLElement} element
   * @param {AbortSignal} signal ends with the instance
   */
  serve(instance, element, signal) {
    [this.#instance, this.mayRetry] = [instance, true];
    signal.addEventListener("abort", () => (this.#instance = undefined));
    // Nothing is missing yet, so a failure here is no news.
    const prepare = () => void this.link().catch(() => {});
    for (const name of ["pointerenter", "focusin"])
      element.addEventListener(name, prepare, { signal, once: true });
    for (const name of ["click", "keydown", "drop", "paste"])
      element.addEventListener(name, () => (this.mayRetry = true), { signal });
  }

  async link() {
    const module = await this.#part.compile();
    if (!this.#instance || this.areLinked) return;
    this.#instance.linkExtras(module);
    this.#onLinked();
  }

  /** For a frame that cannot do without them. */
  request() {
    if (!this.mayRetry) return;
    this.mayRetry = false;
    this.link().catch((error) => {
      this.mayRetry = false;
      this.#onFailed(error);
    });
  }
}
