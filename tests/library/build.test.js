// What the build promises of the files in dist/.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Linter } from "eslint";
import { inRoot } from "../../scripts/lib/run.js";
import { WASM_TARGET, wasmEnvironment } from "../../scripts/lib/tools.js";
import { fetchInlineScript } from "../../www/fetch.js";
import { serve } from "../../scripts/lib/serve.js";

test("flags in the environment do not turn SIMD off", (t) => {
  // Inside the checkout, so that cargo reads .cargo/config.toml.
  const cwd = mkdtempSync(inRoot("target", "flags-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "Cargo.toml"), '[workspace]\n[package]\nname = "probe"\n[lib]\npath = "lib.rs"\n');
  writeFileSync(join(cwd, "lib.rs"), '#[cfg(not(target_feature = "simd128"))] compile_error!("no SIMD");');
  const check = (env) =>
    spawnSync("cargo", ["check", "--target", WASM_TARGET], { cwd, env, encoding: "utf8" });
  for (const name of ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"]) {
    const env = { ...process.env, [name]: "-Dwarnings" };
    assert.match(check(env).stderr, /no SIMD/);
    assert.equal(check(wasmEnvironment(env)).status, 0);
  }
});

test("the WebAssembly does not name the builder's folders", () => {
  for (const file of ["svm-lab.wasm", "svm-lab-extras.wasm"])
    assert.ok(!/registry[\\/]src/.test(readFileSync(inRoot("dist", file), "latin1")), file);
});

test("a browser of 2019 can parse the scripts, and so say that it is too old", () => {
  for (const file of ["svm-lab.js", "svm-lab.inline.js"]) {
    // Browsers had import.meta before the standard did.
    const source = readFileSync(inRoot("dist", file), "utf8").replaceAll("import.meta", "meta");
    assert.deepEqual(new Linter().verify(source, { languageOptions: { ecmaVersion: 2019 } }), []);
  }
});

test("the offline export accepts the built script", async (t) => {
  const { url, close } = await serve(inRoot("dist"));
  t.after(close);
  await fetchInlineScript(new URL("svm-lab.inline.js", url));
});
