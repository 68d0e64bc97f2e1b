// What both builds offer.
import { createBindings } from "../target/web/factory.js";
import { defineElement } from "./element.js";
import { Runtime } from "./runtime.js";

/**
 * Defines the element, and gives the library.
 * @param {ConstructorParameters<typeof Runtime>[0]} loads
 * @param {import("./sharing.js").Origin} origin
 * @returns {typeof import("./api.js")}
 */
export function start(loads, origin) {
  const runtime = new Runtime(loads);
  defineElement(runtime, origin);
  const library = createBindings();
  const { Svm, lessons, readTable } = library;
  const init = async () => {
    const [core, extras] = await Promise.all([runtime.core.compile(), runtime.extras.compile()]);
    library.linkCore(core);
    library.linkExtras(extras);
  };
  return { Svm, lessons, readTable, init };
}
