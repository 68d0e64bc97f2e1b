// Builds the two WebAssembly files in dist/, and the glue that they need.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ask, fail, inRoot, runAsync } from "./run.js";
import { WASM_TARGET, wasmEnvironment } from "./tools.js";

export const GENERATED = "target/web";
/** Each package, which also names its file in dist/, and the name of its glue in GENERATED. */
const MODULES = [
  { name: "svm-lab", glue: "bindings" },
  { name: "svm-lab-extras", glue: "extras" },
];

/** Options that keep the builder's folders out of the dependencies' panic messages. */
function pathsHidden() {
  const metadata =
    ask("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${WASM_TARGET}`]) ??
    fail("cargo could not fetch the dependencies");
  /** @type {{ source?: string, manifest_path: string }[]} */
  const packages = JSON.parse(metadata).packages;
  const fetched = packages.filter(({ source }) => source);
  const folders = new Set(fetched.map(({ manifest_path }) => dirname(dirname(manifest_path))));
  const flags = [...folders].map((folder) => `--remap-path-prefix=${folder}=`);
  return ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify(flags)}`];
}

/** @param {boolean} isDraft */
const profileOf = (isDraft) => (isDraft ? "draft" : "release");

/** @type {(command: string) => string[]} */
const xtask = (command) => [
  command,
  "--quiet",
  "--locked",
  "--package=xtask",
  "--profile=xtask",
  "--target-dir=target",
];

/**
 * Compiles both modules, and beside them the tool that makes their glue.
 * @param {boolean} isDraft
 */
export function compileRust(isDraft) {
  const modules = [
    "build",
    "--locked",
    ...pathsHidden(),
    ...MODULES.map(({ name }) => `--package=${name}`),
    `--profile=${profileOf(isDraft)}`,
    `--target=${WASM_TARGET}`,
    "--target-dir=target",
  ];
  return Promise.all([runAsync("cargo", modules, wasmEnvironment()), runAsync("cargo", xtask("build"))]);
}

/**
 * wasm-bindgen's glue is a singleton. Inside a function, each call gives a separate instance.
 * @param {typeof import("esbuild")} esbuild
 * @param {string} glue
 * @param {string} build
 */
function wrapGlueInFactory(esbuild, glue, build) {
  esbuild.buildSync({
    entryPoints: [inRoot(GENERATED, `${glue}.js`)],
    outfile: inRoot(GENERATED, `${glue}.factory.js`),
    bundle: true,
    format: "iife",
    globalName: "bindings",
    banner: { js: `export const BUILD = "${build}";\nexport function createBindings() {` },
    footer: { js: "return bindings; }" },
  });
  writeFileSync(
    inRoot(GENERATED, `${glue}.factory.d.ts`),
    `export const BUILD: string;\nexport function createBindings(): typeof import("./${glue}.js");\n`,
  );
}

/**
 * Makes the glue and the files in dist/ from what `compileRust` left.
 * @param {typeof import("esbuild")} esbuild
 * @param {boolean} isDraft
 */
export async function bindWasm(esbuild, isDraft) {
  for (const { name, glue } of MODULES) {
    const compiled = `target/${WASM_TARGET}/${profileOf(isDraft)}/${name.replaceAll("-", "_")}.wasm`;
    const options = isDraft ? ["--keep-names"] : [];
    await runAsync("cargo", [...xtask("run"), "--", compiled, GENERATED, glue, ...options]);
    const bytes = readFileSync(inRoot(GENERATED, `${glue}_bg.wasm`));
    const build = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
    // A last custom section, "build", by which www/fetch.js tells that the file is whole and fits the glue.
    const mark = Uint8Array.of(0, 6 + build.length, 5, ...Buffer.from(`build${build}`));
    writeFileSync(inRoot("dist", `${name}.wasm`), Buffer.concat([bytes, mark]));
    wrapGlueInFactory(esbuild, glue, build);
  }
}
