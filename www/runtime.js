// Compiles the WebAssembly once, and makes as many separate instances of it as are wanted.
import { BUILD } from "../target/web/build.js";
import { createBindings } from "../target/web/factory.js";

/** The smallest module that uses a SIMD type: one function type that returns a v128. */
const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

/** @typedef {() => Promise<Uint8Array<ArrayBuffer>>} Load gives a file's bytes */
/** @typedef {ReturnType<typeof createBindings>} Instance */

/** One of the two WebAssembly files. */
class Part {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiling;
  #name;
  #load;
  /** Set once `compile` has succeeded. @type {WebAssembly.Module | undefined} */
  module;

  /**
   * @param {string} name
   * @param {Load} load
   */
  constructor(name, load) {
    this.#name = name;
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
    if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
      throw new Error(
        "svm-lab needs WebAssembly with SIMD, which this browser lacks or has turned off. Current Chrome, Edge, Firefox and Safari have it.",
      );
    }
    const bytes = await this.#load();
    if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "\0asm")
      throw new Error(
        `svm-lab was sent something other than its WebAssembly. Is ${this.#name} beside the script?`,
      );
    const module = await WebAssembly.compile(bytes).catch((cause) => {
      throw new Error(
        `svm-lab could not compile its WebAssembly. If this page has a Content Security Policy, its script-src must allow 'wasm-unsafe-eval'. (${cause.message})`,
        { cause },
      );
    });
    // A cache, or a site that is updated while a page is open, can mix two builds. That would corrupt the memory.
    const [mark] = WebAssembly.Module.customSections(module, "build");
    if (new TextDecoder().decode(mark) !== BUILD)
      throw new Error(`svm-lab’s script and ${this.#name} are from different versions. Reload the page.`);
    return (this.module = module);
  }
}

export class Runtime {
  /** @param {{ core: Load, extras: Load }} loads */
  constructor({ core, extras }) {
    /** All that a first picture needs. */
    this.core = new Part("svm-lab.wasm", core);
    this.extras = new Part("svm-lab-extras.wasm", extras);
  }

  /** A new instance with its own memory. The core must have been compiled. */
  instantiate() {
    const instance = createBindings();
    instance.linkCore(/** @type {WebAssembly.Module} */ (this.core.module));
    return instance;
  }
}
