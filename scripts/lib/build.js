// Builds dist/, and the Python package's front end, from src/ and www/.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fillPage } from "../../www/template.js";
import { inRoot, ROOT, runPackage } from "./run.js";
import { ensurePackages, ensureRust } from "./tools.js";
import { bindWasm, compileRust, GENERATED } from "./wasm.js";

/** @param {typeof import("esbuild")} esbuild */
function bundleScripts(esbuild) {
  esbuild.buildSync({
    entryPoints: [inRoot("www/lab.css")],
    outfile: inRoot(GENERATED, "lab.css"),
    bundle: true,
    minify: true,
  });
  /** @type {import("esbuild").BuildOptions} */
  const shared = {
    absWorkingDir: ROOT,
    bundle: true,
    minify: true,
    // A browser that is too old for the lab must still get as far as saying so.
    target: "es2019",
    supported: { "import-meta": true, "regexp-lookbehind-assertions": false },
    loader: { ".css": "text", ".html": "text", ".wasm": "binary" },
  };
  esbuild.buildSync({ ...shared, entryPoints: ["www/module.js"], outfile: "dist/svm-lab.js", format: "esm" });
  // Vite's dev server moves a package's .js entry away from its .wasm, but leaves a .jsx entry in place.
  writeFileSync(inRoot("dist/development.jsx"), 'export * from "./svm-lab.js";\n');
  // Inside a named function, the script can read its own source, and so write it into a new page.
  const wrapper = { banner: { js: "(function svmLabScript() {" }, footer: { js: "})();" } };
  esbuild.buildSync({
    ...shared,
    ...wrapper,
    entryPoints: ["www/inline.js"],
    outfile: "dist/svm-lab.inline.js",
    format: "iife",
  });
  const [page, script] = ["index.html", "dist/svm-lab.inline.js"].map((file) =>
    readFileSync(inRoot(file), "utf8"),
  );
  writeFileSync(inRoot("dist/index.html"), page);
  writeFileSync(inRoot("dist/svm-lab.html"), fillPage(page, script));
  // The widget holds that function uncalled, so only the first widget on a page unpacks the WebAssembly.
  const uncalled = `const svmLabScript = ${script.trimEnd().replace(/\(\);$/, ";")}`;
  esbuild.buildSync({
    ...shared,
    banner: { js: uncalled },
    entryPoints: ["www/widget.js"],
    outfile: "python/svm_lab/widget.js",
    format: "esm",
  });
}

function bundleTypes() {
  const options = [
    "--silent",
    "--no-banner",
    "--no-check",
    "--inline-declare-global",
    "--project",
    "scripts/lib/tsconfig.types.json",
  ];
  runPackage("dts-bundle-generator/dist/bin/dts-bundle-generator.js", [
    ...options,
    "-o",
    "dist/svm-lab.d.ts",
    "www/api.ts",
  ]);
  // The types name the DOM and Symbol.dispose, which a user's project may not have asked for.
  const libraries = ["dom", "esnext.disposable"].map((name) => `/// <reference lib="${name}" />\n`).join("");
  writeFileSync(inRoot("dist/svm-lab.d.ts"), libraries + readFileSync(inRoot("dist/svm-lab.d.ts"), "utf8"));
}

/** A draft skips link-time optimisation and the types, and keeps function names for profiling. */
export async function build({ isDraft = process.argv.includes("--draft") } = {}) {
  ensureRust();
  // npm installs while cargo compiles.
  const compiling = compileRust(isDraft);
  ensurePackages();
  await compiling;
  const esbuild = await import("esbuild");
  rmSync(inRoot("dist"), { recursive: true, force: true });
  mkdirSync(inRoot("dist"));
  await bindWasm(esbuild, isDraft);
  bundleScripts(esbuild);
  if (!isDraft) bundleTypes();
}
