// The <svm-value> element: one measure of a lab, in a sentence.

/** @typedef {import("./measures.js").Measures} Measures */
/** @typedef {import("./api.js").SvmValueElement} SvmValueElement */

/** Of each lab that is in a page. @type {WeakMap<Element, Measures>} */
const offers = new WeakMap();
/** For each value that is in a page, what makes it look for its lab again. @type {Set<() => void>} */
const seekers = new Set();

/**
 * A lab calls this when it comes, goes or changes its id, since its values may have come first.
 * @param {Element} lab
 * @param {Measures | undefined} measures
 */
export function offerMeasures(lab, measures) {
  if (measures) offers.set(lab, measures);
  else offers.delete(lab);
  for (const seek of seekers) seek();
}

export function defineValue() {
  /** @implements {SvmValueElement} */
  class SvmValue extends HTMLElement {
    static observedAttributes = ["for", "measure"];

    /** @type {{ measures: Measures, name: string, stop: () => void } | undefined} */
    #link;

    get htmlFor() {
      return this.getAttribute("for") ?? "";
    }

    set htmlFor(id) {
      this.setAttribute("for", id);
    }

    get measure() {
      return this.getAttribute("measure") ?? "";
    }

    set measure(name) {
      this.setAttribute("measure", name);
    }

    connectedCallback() {
      seekers.add(this.#seek);
      this.#seek();
    }

    disconnectedCallback() {
      seekers.delete(this.#seek);
      this.#seek();
    }

    attributeChangedCallback() {
      this.#seek();
    }

    #seek = () => {
      const root = /** @type {Document | ShadowRoot} */ (this.getRootNode());
      const lab = this.isConnected && root.getElementById(this.htmlFor);
      const name = this.measure.trim();
      const measures = lab && name ? offers.get(lab) : undefined;
      if (measures === this.#link?.measures && name === this.#link?.name) return;
      this.#link?.stop();
      this.#link = measures && { measures, name, stop: measures.watch(name, this.#show) };
    };

    /** Writing the same text again would end the reader's selection. @param {string} text */
    #show = (text) => {
      if (this.textContent !== text) this.textContent = text;
    };
  }

  if (!customElements.get("svm-value")) customElements.define("svm-value", SvmValue);
}
