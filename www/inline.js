// The entry of svm-lab.inline.js, a classic script. It offers the library as the global `SvmLab`.
import extras from "../dist/svm-lab-extras.wasm";
import core from "../dist/svm-lab.wasm";
import { start } from "./entry.js";

/* global svmLabScript -- the function that the build wraps this script in */

const own = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src || "svm-lab.inline.js";

const library = start(
  { core: async () => core, extras: async () => extras },
  {
    home: own.replace(/[^/]*$/, "svm-lab.html"),
    scriptTag: `<script src="${own}"></script>`,
    inlineScript: async () => `(${svmLabScript})();`,
  },
);
Object.assign(globalThis, { SvmLab: library });
