// What both builds offer.
import { createBindings } from "../target/web/factory.js";
import { defineElement } from "./element.js";
import { Runtime } from "./runtime.js";

/**
 * Defines the element, and gives the library.
 * @param {() => Promise<Uint8Array<ArrayBuffer>>} loadWasm
 * @param {import("./sharing.js").Origin} origin
 * @returns {typeof import("./api.js")}
 */
export function start(loadWasm, origin) {
  const runtime = new Runtime(loadWasm);
  defineElement(runtime, origin);
  const library = createBindings();
  const { Svm, lessons, readTable } = library;
  return { Svm, lessons, readTable, init: async () => void library.initSync({ module: await runtime.compile() }) };
}
