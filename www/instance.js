// One instance of the WebAssembly. The build wraps this file in a function, so that there can be many.
import { adoptExtras, initSync } from "../target/web/bindings.js";

export * from "../target/web/bindings.js";

/** @type {WebAssembly.Exports} */
let core;
export let hasExtras = false;

/** @param {WebAssembly.Module} module */
export function linkCore(module) {
  core = /** @type {WebAssembly.Exports} */ (/** @type {unknown} */ (initSync({ module })));
}

/** Puts the second file's functions in the core's table, and its data in the core's memory. @param {WebAssembly.Module} module */
export function linkExtras(module) {
  if (hasExtras) return;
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
