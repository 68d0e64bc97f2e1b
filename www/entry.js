// What both builds offer.
import { createBindings as createCore } from "../target/web/bindings.factory.js";
import { createBindings as createExtras } from "../target/web/extras.factory.js";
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
  // The library keeps an instance of each module, so that its calls are synchronous.
  const core = createCore();
  const extras = createExtras();
  const init = async () => {
    const [coreModule, extrasModule] = await Promise.all([runtime.core.compile(), runtime.extras.compile()]);
    core.initSync({ module: coreModule });
    extras.initSync({ module: extrasModule });
  };
  return { Svm: core.Svm, lessons: extras.lessons, readTable: extras.readTable, init };
}
