// Builds the two WebAssembly files in dist/, and the glue that they need.
import { createHash } from "node:crypto";
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ask, fail, inRoot, run, runPackage } from "./run.js";
import { WASM_TARGET } from "./tools.js";

export const GENERATED = "target/web";
const SPLIT = "target/split";
/** Where each file is made, and where it goes. */
const PARTS = {
  [`${GENERATED}/bindings_bg.wasm`]: "dist/svm-lab.wasm",
  [`${SPLIT}/split_extras.wasm`]: "dist/svm-lab-extras.wasm",
};
/** Gzip finds most to share when like functions lie together, and few are merged into their callers. */
const OPTIMISE = [
  "-Os",
  "--skip-pass=reorder-functions",
  "--one-caller-inline-max-function-size=20",
  "--reorder-functions-by-name",
  "--strip-debug",
];
/** What Rust's wasm32 target emits by default, and SIMD. */
const FEATURES = [
  "simd",
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
  "mutable-globals",
];

/** Options that keep the builder's folders out of the dependencies' panic messages. */
function pathsHidden() {
  const metadata =
    ask("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${WASM_TARGET}`]) ??
    fail("cargo could not fetch the dependencies");
  const fetched = /** @type {{ source?: string, manifest_path: string }[]} */ (
    JSON.parse(metadata).packages
  ).filter(({ source }) => source);
  const folders = new Set(fetched.map(({ manifest_path }) => dirname(dirname(manifest_path))));
  return [
    "--config",
    `target.${WASM_TARGET}.rustflags=${JSON.stringify([...folders].map((folder) => `--remap-path-prefix=${folder}=`))}`,
  ];
}

/**
 * Gives a name for this build.
 * @param {string} profile
 */
function compile(profile) {
  run("cargo", [
    "build",
    ...pathsHidden(),
    "--locked",
    "--package",
    "svm-lab",
    "--profile",
    profile,
    "--target",
    WASM_TARGET,
    "--target-dir",
    "target",
  ]);
  const compiled = `target/${WASM_TARGET}/${profile}/svm_lab.wasm`;
  run("wasm-split-cli", [compiled, SPLIT]);
  const options = ["--target", "web", "--omit-default-module-path", "--keep-lld-exports", "--no-demangle"];
  run("wasm-bindgen", [`${SPLIT}/main.wasm`, ...options, "--out-dir", GENERATED, "--out-name", "bindings"]);
  return createHash("sha256")
    .update(readFileSync(inRoot(compiled)))
    .digest("hex")
    .slice(0, 16);
}

/**
 * wasm-bindgen's imports are named with hashes, which gzip cannot shrink. Each gets a number
 * instead, padded to the same length so that nothing in the WebAssembly moves.
 * @param {string[]} files
 */
function numberImports(files) {
  /** @type {Map<string, string>} */
  const names = new Map();
  /** @param {string} name */
  const rename = (name) => {
    const numbered = names.get(name) ?? String(names.size).padStart(name.length, "_");
    names.set(name, numbered);
    return numbered;
  };
  for (const file of files)
    writeFileSync(
      inRoot(file),
      readFileSync(inRoot(file), "latin1").replace(/__wbg_\w+_[0-9a-f]{16}/g, rename),
      "latin1",
    );
}

/**
 * wasm-bindgen's glue is a singleton. Inside a function, each call gives a separate instance.
 * @param {typeof import("esbuild")} esbuild
 */
function wrapGlueInFactory(esbuild) {
  // The glue imports the loader of the extras under this name.
  writeFileSync(
    inRoot(GENERATED, "__wasm_split.js"),
    'export { confirmExtras as __wasm_split_load_extras } from "../../www/instance.js";\n',
  );
  esbuild.buildSync({
    entryPoints: [inRoot("www/instance.js")],
    outfile: inRoot(GENERATED, "factory.js"),
    bundle: true,
    format: "iife",
    globalName: "bindings",
    banner: { js: "export function createBindings() {" },
    footer: { js: "return bindings; }" },
  });
  writeFileSync(
    inRoot(GENERATED, "factory.d.ts"),
    'export function createBindings(): typeof import("../../www/instance.js");\n',
  );
}

/**
 * @param {typeof import("esbuild")} esbuild
 * @param {boolean} isDraft
 */
export function buildWasm(esbuild, isDraft) {
  const build = compile(isDraft ? "draft" : "release");
  // A custom section named "build", by which www/runtime.js tells that the files belong together.
  const mark = Uint8Array.of(0, 6 + build.length, 5, ...Buffer.from(`build${build}`));
  writeFileSync(inRoot(GENERATED, "build.js"), `export const BUILD = "${build}";\n`);
  for (const [from, to] of Object.entries(PARTS)) {
    if (isDraft) copyFileSync(inRoot(from), inRoot(to));
    else
      runPackage("binaryen/bin/wasm-opt", [
        ...OPTIMISE,
        ...FEATURES.map((name) => `--enable-${name}`),
        from,
        "-o",
        to,
      ]);
    appendFileSync(inRoot(to), mark);
  }
  wrapGlueInFactory(esbuild);
  if (!isDraft) numberImports([`${GENERATED}/factory.js`, ...Object.values(PARTS)]);
}
