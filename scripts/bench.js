// Runs the benchmarks that are named, or all of them.
import { build } from "./lib/build.js";
import { fail, run } from "./lib/run.js";

/** @type {Record<string, string[]>} */
const BENCHMARKS = {
  shapes: ["bench/library.js", "shapes"],
  family: ["bench/library.js", "family"],
  tune: ["bench/tune.js"],
  page: ["bench/page.js"],
  panels: ["bench/panels.js"],
  lift: ["bench/lift.js"],
  files: ["bench/files.js"],
  size: ["bench/size.js"],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const chosen = names.map(
  (name) => BENCHMARKS[name] ?? fail(`the benchmarks are ${Object.keys(BENCHMARKS).join(", ")}, not ${name}`),
);
await build({ isDraft: false });
for (const args of chosen) run(process.execPath, args);
