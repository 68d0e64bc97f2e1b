// Builds dist/, and the Python package's front end, from src/ and www/.
import { createHash } from "node:crypto";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fillPage } from "../../www/template.js";
import { ask, fail, ROOT, run, runPackage } from "./run.js";
import { ensurePackages, ensureRust, ensureWasmTools, WASM_TARGET } from "./tools.js";

const GENERATED = "target/web";
const SPLIT = "target/split";
/** Gzip finds most to share when like functions lie together, and few are merged into their callers. */
const OPTIMISE = ["-Os", "--skip-pass=reorder-functions", "--one-caller-inline-max-function-size=30", "--reorder-functions-by-name"];
/** What Rust's wasm32 target emits by default, and SIMD. */
const WASM_FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "mutable-globals"];

/** @param {string[]} parts */
const inRoot = (...parts) => join(ROOT, ...parts);

/**
 * A custom section by which www/instance.js tells that the two files belong together.
 * @param {Uint8Array} compiled
 */
function buildMark(compiled) {
  const [name, digest] = [Buffer.from("build"), createHash("sha256").update(compiled).digest()];
  return Uint8Array.of(0, 1 + name.length + digest.length, name.length, ...name, ...digest);
}

/** Options that keep the builder's folders out of the dependencies' panic messages. */
function pathsHidden() {
  const { packages } = JSON.parse(ask("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${WASM_TARGET}`]) ?? fail("cargo could not fetch the dependencies"));
  const fetched = /** @type {{ source?: string, manifest_path: string }[]} */ (packages).filter(({ source }) => source);
  const folders = new Set(fetched.map(({ manifest_path }) => dirname(dirname(manifest_path))));
  return ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify([...folders].map((folder) => `--remap-path-prefix=${folder}=`))}`];
}

/** @param {boolean} isDraft */
function compileRust(isDraft) {
  const profile = isDraft ? "draft" : "release";
  run("cargo", ["build", ...pathsHidden(), "--locked", "--package", "svm-lab", "--profile", profile, "--target", WASM_TARGET, "--target-dir", "target"]);
  const compiled = `target/${WASM_TARGET}/${profile}/svm_lab.wasm`;
  run("wasm-split-cli", [compiled, SPLIT]);
  const options = ["--target", "web", "--omit-default-module-path", "--keep-lld-exports", "--no-demangle"];
  run("wasm-bindgen", [`${SPLIT}/main.wasm`, ...options, "--out-dir", GENERATED, "--out-name", "bindings"]);
  for (const [from, to] of [[`${GENERATED}/bindings_bg.wasm`, "dist/svm-lab.wasm"], [`${SPLIT}/split_extras.wasm`, "dist/svm-lab-extras.wasm"]]) {
    if (isDraft) copyFileSync(inRoot(from), inRoot(to));
    else runPackage("binaryen/bin/wasm-opt", [...OPTIMISE, "--strip-debug", ...WASM_FEATURES.map((name) => `--enable-${name}`), from, "-o", to]);
    appendFileSync(inRoot(to), buildMark(readFileSync(inRoot(compiled))));
  }
}

/**
 * wasm-bindgen's glue is a singleton. Inside a function, each call gives a separate instance.
 * @param {typeof import("esbuild")} esbuild
 */
function wrapGlueInFactory(esbuild) {
  // The glue imports the loader of the extras under this name.
  writeFileSync(inRoot(GENERATED, "__wasm_split.js"), 'export { confirmExtras as __wasm_split_load_extras } from "../../www/instance.js";\n');
  esbuild.buildSync({
    entryPoints: [inRoot("www/instance.js")],
    outfile: inRoot(GENERATED, "factory.js"),
    bundle: true,
    format: "iife",
    globalName: "bindings",
    banner: { js: "export function createBindings() {" },
    footer: { js: "return bindings; }" },
  });
  writeFileSync(inRoot(GENERATED, "factory.d.ts"), 'export function createBindings(): typeof import("../../www/instance.js");\n');
}

/** @param {typeof import("esbuild")} esbuild */
function bundleScripts(esbuild) {
  /** @type {import("esbuild").BuildOptions} */
  const shared = { absWorkingDir: ROOT, bundle: true, minify: true, target: "es2022", loader: { ".css": "text", ".html": "text", ".wasm": "binary" } };
  esbuild.buildSync({ ...shared, entryPoints: ["www/module.js"], outfile: "dist/svm-lab.js", format: "esm" });
  // Vite's dev server moves a package's .js entry away from its .wasm, but leaves a .jsx entry in place.
  writeFileSync(inRoot("dist/development.jsx"), 'export * from "./svm-lab.js";\n');
  // Inside a named function, the script can read its own source, and so write it into a new page.
  const wrapper = { banner: { js: "(function svmLabScript() {" }, footer: { js: "})();" } };
  esbuild.buildSync({ ...shared, ...wrapper, entryPoints: ["www/inline.js"], outfile: "dist/svm-lab.inline.js", format: "iife" });
  const [page, script] = ["index.html", "dist/svm-lab.inline.js"].map((file) => readFileSync(inRoot(file), "utf8"));
  writeFileSync(inRoot("dist/index.html"), page);
  writeFileSync(inRoot("dist/svm-lab.html"), fillPage(page, script));
  // The widget holds that function uncalled, so only the first widget on a page unpacks the WebAssembly.
  const uncalled = `const svmLabScript = ${script.trimEnd().replace(/\(\);$/, ";")}`;
  esbuild.buildSync({ ...shared, banner: { js: uncalled }, entryPoints: ["www/widget.js"], outfile: "python/svm_lab/widget.js", format: "esm" });
}

function bundleTypes() {
  const options = ["--silent", "--no-banner", "--no-check", "--inline-declare-global", "--project", "tsconfig.json"];
  runPackage("dts-bundle-generator/dist/bin/dts-bundle-generator.js", [...options, "-o", "dist/svm-lab.d.ts", "www/api.ts"]);
  // The types name the DOM and Symbol.dispose, which a user's project may not have asked for.
  const libraries = ["dom", "esnext.disposable"].map((name) => `/// <reference lib="${name}" />\n`).join("");
  writeFileSync(inRoot("dist/svm-lab.d.ts"), libraries + readFileSync(inRoot("dist/svm-lab.d.ts"), "utf8"));
}

/** A draft skips the slow optimisers and the types, and keeps function names for profiling. */
export async function build({ isDraft = process.argv.includes("--draft") } = {}) {
  ensurePackages();
  ensureRust();
  ensureWasmTools();
  const esbuild = await import("esbuild");
  rmSync(inRoot("dist"), { recursive: true, force: true });
  mkdirSync(inRoot("dist"));
  compileRust(isDraft);
  wrapGlueInFactory(esbuild);
  bundleScripts(esbuild);
  if (!isDraft) bundleTypes();
}
