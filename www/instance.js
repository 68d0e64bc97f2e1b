// One instance of the WebAssembly. The build wraps this file in a function, so that there can be many.
import { adoptExtras, initSync } from "../target/web/bindings.js";

export * from "../target/web/bindings.js";

/** @type {WebAssembly.Exports} */
let core;
let coreBuild = "";
export let hasExtras = false;

/** @param {WebAssembly.Module} module */
const buildOf = (module) => new Uint8Array(WebAssembly.Module.customSections(module, "build")[0]).join();

/** @param {WebAssembly.Module} module */
export function linkCore(module) {
  core = /** @type {WebAssembly.Exports} */ (/** @type {unknown} */ (initSync({ module })));
  coreBuild = buildOf(module);
}

/** Puts the second file's functions in the core's table, and its data in the core's memory. @param {WebAssembly.Module} module */
export function linkExtras(module) {
  if (hasExtras) return;
  // A cache, or a site that is updated while a page is open, can mix them. That would corrupt the memory.
  if (buildOf(module) !== coreBuild) throw new Error("svm-lab.wasm and svm-lab-extras.wasm are from different versions. Reload the page.");
  new WebAssembly.Instance(module, { __wasm_split: core });
  adoptExtras();
  hasExtras = true;
}

/**
 * The loader that `wasm_split` calls within `adoptExtras`, when there is nothing left to load.
 * @param {number} callback
 * @param {number} data
 */
export function confirmExtras(callback, data) {
  /** @type {WebAssembly.Table} */ (core.__indirect_function_table).get(callback)(data, true);
}
