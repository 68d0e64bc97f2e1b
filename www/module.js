// The entry of svm-lab.js. Bundlers recognise `new URL("./…", import.meta.url)`, and copy those files.
import { start } from "./entry.js";
import { fetchBytes } from "./fetch.js";

const wasm = new URL("./svm-lab.wasm", import.meta.url);
const nodeFiles = wasm.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs/promises");

export const { init, lessons, readTable, Svm } = start(() => (nodeFiles ? nodeFiles.readFile(wasm) : fetchBytes(wasm)), {
  home: import.meta.url.replace(/[^/]*$/, "index.html"),
  scriptTag: `<script type="module" src="${import.meta.url}"></script>`,
  inlineScript: async () => new TextDecoder().decode(await fetchBytes(new URL("./svm-lab.inline.js", import.meta.url))),
});
