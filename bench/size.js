// What a visitor downloads, gzipped.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inRoot } from "../scripts/lib/run.js";

const DOWNLOADS = {
  "The first picture": ["index.html", "svm-lab.js", "svm-lab.wasm"],
  "The second module": ["svm-lab-extras.wasm"],
};

for (const [name, files] of Object.entries(DOWNLOADS)) {
  let bytes = 0;
  for (const file of files) bytes += gzipSync(readFileSync(inRoot("dist", file))).length;
  console.log(`${name} (${files.join(", ")}): ${Math.round(bytes / 1000)} kB gzipped`);
}
