// The tarball of the built dist/, used from a project outside the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, createServer } from "vite";
import { ROOT } from "../../scripts/lib/run.js";
import { assertNear, open } from "./harness.js";
import { serveFor } from "./hosts.js";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "svm-lab-")));
const [copy, project] = ["copy", "project"].map((name) => join(folder, name));
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

const FIT = `
import { init, readTable, Svm } from "svm-lab";
export const fitting = init().then(() => {
  const svm = new Svm({ kernel: "linear", C: "inf" });
  svm.setData([[0, 0], [2, 0]], ["a", "b"]);
  return [svm.decisionFunction([[3, 0]])[0], readTable("x,y\\n1,2\\n3,4").columns.length];
});`;
const FILES = {
  "package.json": '{ "private": true, "type": "module" }',
  "fit.js": FIT,
  "main.js": 'import { fitting } from "./fit.js"; window.fitting = fitting;',
  "index.html":
    '<!doctype html><script type="module" src="./main.js"></script><svm-lab preset="xor" panels=""></svm-lab>',
  "typed.ts": `${FIT}
import type { Fit, Scene } from "svm-lab";
const lab = document.createElement("svm-lab");
lab.scene = { version: 1, points: [[0, 0, "a"]] } satisfies Scene;
export const fit: Promise<Fit> = lab.settled();
export const width: Promise<number | string | null> = lab.measure("marginWidth");
document.createElement("svm-value").htmlFor = "figure";
// @ts-expect-error There is no such kernel.
new Svm({ kernel: "gauss" });`,
};

function run(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    shell: process.platform === "win32" && program === "npm",
  });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

before(() => {
  for (const name of [...manifest.files, ".gitignore", "LICENSE"])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  // npm 10 runs `prepare` when packing, even with --ignore-scripts. Here it does nothing, and anywhere else it fails.
  const prepare = `node -e "process.exit(Number(!fs.existsSync('.gitignore')))"`;
  writeFileSync(
    join(copy, "package.json"),
    JSON.stringify({ ...manifest, scripts: { ...manifest.scripts, prepare } }),
  );
  const [{ filename }] = JSON.parse(run(copy, "npm", "pack", "--json"));
  mkdirSync(project);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
  run(project, "npm", "install", "--offline", "--no-audit", "--no-fund", join(copy, filename));
});
after(() => rmSync(folder, { recursive: true, force: true }));

test("the package holds the built files, and depends on nothing", () => {
  assert.deepEqual(
    readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith(".")),
    ["svm-lab"],
  );
  const files = readdirSync(join(project, "node_modules/svm-lab/dist")).sort();
  assert.deepEqual(files, [
    "development.jsx",
    "index.html",
    "svm-lab-extras.wasm",
    "svm-lab.d.ts",
    "svm-lab.html",
    "svm-lab.inline.js",
    "svm-lab.js",
    "svm-lab.wasm",
  ]);
});

test("it fits in Node", () => {
  const printed = run(
    project,
    process.execPath,
    "-e",
    'import("./fit.js").then(async ({ fitting }) => console.log(JSON.stringify(await fitting)))',
  );
  assertNear(JSON.parse(printed), [2, 2], 1e-9);
});

test("its types compile in a strict project", () => {
  const options = ["--strict", "--noEmit", "--target", "es2022", "--lib", "es2022", "--module", "nodenext"];
  assert.equal(
    run(project, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...options, "typed.ts"),
    "",
  );
});

async function assertWorks(t, path) {
  const page = await open(t, { path });
  assert.equal((await page.settle()).status, "optimal");
  assertNear(await page.evaluate(() => window.fitting), [2, 2], 1e-9);
  const html = await page.evaluate(async () => (await window.lab.export("html")).text());
  assert.equal((await (await open(t, { path: "copy.html", html })).scene()).preset.name, "xor");
}

const VITE = { root: project, configFile: false, logLevel: "error" };

test("it works under Vite's dev server, with no configuration", async (t) => {
  const server = await createServer({
    ...VITE,
    server: { host: "127.0.0.1", port: 0, hmr: false, watch: null },
  });
  t.after(() => server.close());
  await server.listen();
  await assertWorks(t, server.resolvedUrls.local[0]);
});

test("it works in Vite's build, in a subfolder", async (t) => {
  await build({ ...VITE, base: "./" });
  await assertWorks(t, `${await serveFor(t, project)}dist/`);
});
