// The entry of svm-lab.js.
import { createBindings } from "../target/web/factory.js";
import { defineElement } from "./element.js";
import { Runtime } from "./runtime.js";

const runtime = new Runtime(async () => {
  const url = new URL("./svm-lab.wasm", import.meta.url);
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files) return files.readFile(url);
  const response = await fetch(url).catch((cause) => {
    throw new Error(`svm-lab could not fetch ${url}. From another origin, it needs CORS headers.`, { cause });
  });
  if (!response.ok) throw new Error(`svm-lab could not fetch ${url}: status ${response.status}.`);
  return response.arrayBuffer();
});

const library = createBindings();

/** @type {typeof import("./api.js").init} */
export const init = async () => void library.initSync({ module: await runtime.compile() });

export const { Svm } = library;

defineElement(runtime);
