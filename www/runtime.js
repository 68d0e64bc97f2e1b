// Compiles each WebAssembly module once, and makes as many separate instances of it as are wanted.
import { createBindings as createCore } from "../target/web/bindings.factory.js";
import { createBindings as createExtras } from "../target/web/extras.factory.js";

/** The smallest module that uses a SIMD type: one function type that returns a v128. */
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);
/** The style sheet sets the first two, with `color-mix()` and `:has()`. README.md says the same. */
const BROWSERS = "Chrome or Edge 111, Firefox 121, Safari or iOS 16.4, or later";

/** @typedef {() => Promise<Uint8Array<ArrayBuffer>>} Load gives a file's bytes */
/** @typedef {ReturnType<typeof createCore>} Instance */
/** @typedef {ReturnType<typeof createExtras>} Extras */

function simdProblem() {
  if (globalThis.WebAssembly?.validate(SIMD_PROBE)) return undefined;
  return new Error(
    `svm-lab needs WebAssembly with SIMD, which this browser lacks or has turned off. Use ${BROWSERS}.`,
  );
}

/**
 * Why the element cannot run in this browser, if it cannot. Ask before using anything newer than 2019.
 * @returns {Error | undefined}
 */
export function browserProblem() {
  const problem = simdProblem();
  if (problem) return problem;
  const canLayOut = "adoptedStyleSheets" in document && CSS.supports("container-type", "inline-size");
  return canLayOut ? undefined : new Error(`This browser is too old for svm-lab. Use ${BROWSERS}.`);
}

/** One of the two WebAssembly files. */
class Part {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiling;
  #load;
  /** Set once `compile` has succeeded. @type {WebAssembly.Module | undefined} */
  module;

  /** @param {Load} load */
  constructor(load) {
    this.#load = load;
  }

  /** A failure is not remembered, so that a later call can try again. */
  compile() {
    this.#compiling ??= this.#compile().catch((error) => {
      this.#compiling = undefined;
      throw error;
    });
    return this.#compiling;
  }

  async #compile() {
    const problem = simdProblem();
    if (problem) throw problem;
    const module = await WebAssembly.compile(await this.#load()).catch((cause) => {
      throw new Error(
        `svm-lab could not compile its WebAssembly. If this page has a Content Security Policy, its script-src must allow 'wasm-unsafe-eval'. (${cause.message})`,
        { cause },
      );
    });
    this.module = module;
    return module;
  }
}

class ExtrasPart extends Part {
  /**
   * Runs `work` on an instance of its own, so that a large table's memory is freed and a trap harms nothing.
   * @template Result
   * @param {(exports: Extras) => Result} work
   * @returns {Promise<Result>}
   */
  async use(work) {
    const module = await this.compile();
    const instance = createExtras();
    instance.initSync({ module });
    return work(instance);
  }
}

export class Runtime {
  /** @param {{ core: Load, extras: Load }} loads */
  constructor({ core, extras }) {
    /** The lab and the solver. */
    this.core = new Part(core);
    /** The table reader and the lessons. */
    this.extras = new ExtrasPart(extras);
  }

  /** A new instance with its own memory. The core must have been compiled. */
  instantiate() {
    const instance = createCore();
    instance.initSync({ module: /** @type {WebAssembly.Module} */ (this.core.module) });
    return instance;
  }
}
