// The entry of svm-lab.js. Bundlers recognise `new URL("./…", import.meta.url)`, and copy those files.
import { BUILD as CORE_BUILD } from "../target/web/bindings.factory.js";
import { BUILD as EXTRAS_BUILD } from "../target/web/extras.factory.js";
import { start } from "./entry.js";
import { fetchInlineScript, fetchWasm } from "./fetch.js";

/**
 * @param {URL} url
 * @param {string} what
 * @param {string} build
 * @returns {import("./runtime.js").Load}
 */
function loader(url, what, build) {
  const nodeFiles = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (nodeFiles) return () => nodeFiles.readFile(url);
  return () => fetchWasm(url, { what, build, script: import.meta.url });
}

export const { init, lessons, readTable, Svm } = start(
  {
    core: loader(new URL("./svm-lab.wasm", import.meta.url), "the lab (svm-lab.wasm)", CORE_BUILD),
    extras: loader(
      new URL("./svm-lab-extras.wasm", import.meta.url),
      "the lessons and the table reader (svm-lab-extras.wasm)",
      EXTRAS_BUILD,
    ),
  },
  {
    home: import.meta.url.replace(/[^/]*$/, "index.html"),
    scriptTag: `<script type="module" src="${import.meta.url}"></script>`,
    inlineScript: () => fetchInlineScript(new URL("./svm-lab.inline.js", import.meta.url)),
  },
);
