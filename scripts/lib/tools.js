// Finds or installs what the project needs. It imports no package, since it installs them.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ask, attempt, fail, ROOT, run } from "./run.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";
const CACHE =
  process.env.SVM_LAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "svm-lab");

/** @param {string} folder */
function putOnPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

export function ensurePackages() {
  const changed = (/** @type {string} */ file) =>
    statSync(join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const installed = changed("node_modules/.package-lock.json");
  if (!installed || installed < changed("package-lock.json"))
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

function hasWasmTarget() {
  const folder = ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** Puts on PATH a Rust that can build WebAssembly: the one at hand, else rustup's, else conda-forge's. */
export function ensureRust() {
  if (hasWasmTarget()) return;
  const prefix = join(CACHE, "rust");
  const isCached = existsSync(join(prefix, "lib", "rustlib", WASM_TARGET));
  if (!isCached) {
    console.log("Installing Rust's WebAssembly target…");
    if (ask("rustup", ["target", "add", WASM_TARGET]) !== undefined && hasWasmTarget()) return;
    if (!ask("micromamba", ["--version"])) {
      fail(
        `install Rust with its ${WASM_TARGET} target (rustup target add ${WASM_TARGET}), or install micromamba`,
      );
    }
    run("micromamba", [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "-c",
      "conda-forge",
      `rust=${CONDA_RUST}`,
      `rust-std-${WASM_TARGET}=${CONDA_RUST}`,
    ]);
  }
  putOnPath(join(prefix, "bin"));
}

/**
 * The environment in which cargo compiles WebAssembly. Either of these variables would replace the
 * project's flags, SIMD among them, and what they hold is meant for the host: its linker, or its CPU.
 * CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS adds to the project's flags instead.
 */
export function wasmEnvironment(env = process.env) {
  return { ...env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
}

export function ensureLinters() {
  for (const [command, component] of [
    ["fmt", "rustfmt"],
    ["clippy", "clippy"],
  ]) {
    const isReady =
      ask("cargo", [command, "--version"]) || attempt("rustup", ["component", "add", component]);
    if (!isReady) fail(`install Rust's ${component} (rustup component add ${component})`);
  }
}

/**
 * Installs Debian packages if this is root, as in a container, and tells whether it did.
 * @param {string[]} names
 */
export function installFromDebian(names) {
  if (process.getuid?.() !== 0) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  /** @param {string[]} args */
  const apt = (...args) => attempt("apt-get", ["-qq", ...args], env);
  return ask("apt-get", ["--version"]) !== undefined && apt("update") && apt("install", "-y", ...names);
}

/**
 * Sets SVM_LAB_PYTHON to an interpreter that can run the exported scripts and the widget.
 * One that is set already is used as it is.
 * @param {string[]} more what else pip is to install
 */
export function ensurePython(more = []) {
  const folder = join(CACHE, "python");
  const python =
    process.env.SVM_LAB_PYTHON ?? join(folder, process.platform === "win32" ? "Scripts" : "bin", "python");
  if (!process.env.SVM_LAB_PYTHON) {
    // Windows has no python3.
    const create = () =>
      ["python3", "python"].some((name) => ask(name, ["-m", "venv", folder]) !== undefined);
    if (
      !ask(python, ["-m", "pip", "--version"]) &&
      !create() &&
      !(installFromDebian(["python3-venv"]) && create())
    )
      fail("install Python 3, with its venv module");
    const lists = ["tests/requirements.txt", "python/tests/requirements.txt"].flatMap((file) => ["-r", file]);
    run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...lists, ...more]);
  }
  process.env.SVM_LAB_PYTHON = python;
}
