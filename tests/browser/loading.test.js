// The first download, and the second file that brings the rest.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inRoot } from "../../scripts/lib/run.js";
import { assertMessage } from "./exchange.js";
import { COLORS, open } from "./harness.js";
import { POINTS, SCENE } from "./hosts.js";

const EXTRAS = "**/svm-lab-extras.wasm";
const fetched = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1)));

/** Holds the second file back until the function that it gives is called. */
async function holdExtras(page) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(EXTRAS, (route) => held.then(() => route.continue()));
  return release;
}

test("the first picture needs at most 400 kB gzipped", async (t) => {
  const page = await open(t);
  assert.ok((await page.pixels()).count(COLORS.support) > 100);
  await page.locator("canvas[data-webgl]").waitFor();
  const files = ["index.html", ...(await fetched(page))];
  assert.deepEqual(files, ["index.html", "svm-lab.js", "svm-lab.wasm"]);
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(inRoot("dist", file))).length, 0);
  assert.ok(bytes <= 400_000, `it needs ${bytes} bytes`);
});

test("editing works before the second file has come, and a dialog fills in when it does", async (t) => {
  const page = await open(t, { scene: SCENE });
  const release = await holdExtras(page);
  await page.clickAt([0, 0]);
  await page.enter("C", 5);
  const { points, params } = await page.scene();
  assert.deepEqual([points.length, params.C], [POINTS.length + 1, 5]);
  await page.button("Export").click();
  await page.getByRole("dialog").getByText("Loading…").waitFor();
  release();
  await page.button("Download scene.json").waitFor();
});

test("what is pasted before the second file has come is not lost", async (t) => {
  const page = await open(t, { scene: SCENE, permissions: ["clipboard-write"] });
  const release = await holdExtras(page);
  await page.evaluate(() => navigator.clipboard.writeText("x,y,class\n0.5,0.25,p\n2.5,3.5,q\n1.5,2.5,q\n"));
  await page.part("plot").focus();
  await page.keyboard.press("ControlOrMeta+V");
  release();
  await page.use("Use these points");
  assert.deepEqual((await page.scene()).points, [
    [0.5, 0.25, "p"],
    [2.5, 3.5, "q"],
    [1.5, 2.5, "q"],
  ]);
});

const other = Buffer.from(readFileSync(inRoot("dist/svm-lab-extras.wasm")));
other[other.length - 1] ^= 1;
const FAULTS = [
  ["is missing", { status: 404, body: "" }, /svm-lab-extras\.wasm.*404/],
  ["is a page", { body: "<!doctype html>" }, /Is svm-lab-extras\.wasm beside the script/],
  ["is of another build", { body: other }, /different versions/],
];
for (const [name, response, message] of FAULTS) {
  test(`if the second file ${name}, the lab says so, keeps its scene, and tries again`, async (t) => {
    const page = await open(t, { scene: SCENE });
    await page.route(EXTRAS, (route) => route.fulfill(response));
    await assert.rejects(page.setScene({ ...SCENE, panels: ["table"] }), message);
    await assertMessage(page, message);
    assert.match((await page.takeErrors()).join(), message);
    assert.deepEqual((await page.scene()).points, POINTS);
    await page.unroute(EXTRAS);
    await page.settle();
    await page.part("table").getByRole("row").nth(POINTS.length).waitFor();
  });
}

test("a browser without SIMD is told so, and fetches no WebAssembly", async (t) => {
  const page = await open(t, { settle: false, init: () => void (WebAssembly.validate = () => false) });
  await assertMessage(page, /needs WebAssembly with SIMD/);
  assert.match((await page.takeErrors()).join(), /SIMD/);
  assert.deepEqual(await fetched(page), ["svm-lab.js"]);
});
