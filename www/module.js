import { createBindings } from "../target/web/factory.js";
const library = createBindings();
export const { Svm } = library;
export async function init() {
  await library.default({ module_or_path: process.getBuiltinModule("node:fs").readFileSync(new URL("svm-lab.wasm", import.meta.url)) });
}
