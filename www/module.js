// The entry of svm-lab.js. Bundlers recognise `new URL("./…", import.meta.url)`, and copy those files.
import { start } from "./entry.js";
import { fetchBytes } from "./fetch.js";

const [core, extras] = [
  new URL("./svm-lab.wasm", import.meta.url),
  new URL("./svm-lab-extras.wasm", import.meta.url),
].map((url) => {
  const nodeFiles = url.protocol === "file:" && globalThis.process?.getBuiltinModule?.("node:fs/promises");
  return () => (nodeFiles ? nodeFiles.readFile(url) : fetchBytes(url));
});

export const { init, lessons, readTable, Svm } = start(
  { core, extras },
  {
    home: import.meta.url.replace(/[^/]*$/, "index.html"),
    scriptTag: `<script type="module" src="${import.meta.url}"></script>`,
    inlineScript: async () =>
      new TextDecoder().decode(await fetchBytes(new URL("./svm-lab.inline.js", import.meta.url))),
  },
);
