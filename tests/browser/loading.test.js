// The first download, and the second file that brings the rest.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRoot } from "../../scripts/lib/run.js";
import { assertMessage, download } from "./exchange.js";
import { COLORS, open } from "./harness.js";
import { MODULE, openHost, POINTS, SCENE } from "./hosts.js";

const EXTRAS = "**/svm-lab-extras.wasm";
const fetched = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name.split("/").at(-1)));

const CORE = "**/svm-lab.wasm";
const TABLE = "x,y,class\n0.5,0.25,p\n2.5,3.5,q\n1.5,2.5,q\n";
const TABLE_POINTS = [
  [0.5, 0.25, "p"],
  [2.5, 3.5, "q"],
  [1.5, 2.5, "q"],
];

/** Holds a file back until the function that it gives is called. */
async function hold(page, file) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(file, (route) => held.then(() => route.continue()));
  return release;
}

const drop = (page, file) => page.route(file, (route) => route.abort());

/** Checks that the failure shows and that `settled()` does not wait, mends the network, and tries again. */
async function tryAgain(page, file, message) {
  await assertMessage(page, message);
  await page.settle();
  await page.unroute(file);
  await page.use("Try again");
}

/** Adds a lab to a host page whose routes are in place. */
const addLab = (page, attributes) =>
  page.evaluate(
    (attributes) =>
      document.body.insertAdjacentHTML("beforeend", `<svm-lab panels="" ${attributes}></svm-lab>`),
    attributes,
  );
const emptyHost = (t) => openHost(t, `${MODULE}<body style="padding: 20px">`, { settle: false });

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.part("plot").focus();
  await page.keyboard.press("ControlOrMeta+V");
}

test("the first picture needs one module, and the second comes when the pointer does", async (t) => {
  const page = await open(t, { scene: SCENE });
  assert.ok((await page.pixels()).count(COLORS.support) > 10);
  assert.deepEqual(await fetched(page), ["svm-lab.js", "svm-lab.wasm"]);
  await Promise.all([page.waitForRequest(EXTRAS), page.mouse.move(300, 300)]);
});

test("the lab says that it is loading, and if that fails, it can try again", async (t) => {
  const page = await emptyHost(t);
  let fail;
  const failing = new Promise((resolve) => (fail = resolve));
  await page.route(CORE, (route) => failing.then(() => route.abort()));
  await addLab(page, "");
  await page.getByText("Loading…").waitFor();
  fail();
  await assertMessage(page, /Could not download the lab/);
  assert.equal(await page.getByText("Loading…").count(), 0);
  assert.equal((await page.takeErrors()).length, 1);
  await page.unroute(CORE);
  assert.equal((await page.use("Try again")).status, "optimal");
});

test("a first module that never comes does not leave Loading… for ever", async (t) => {
  const page = await emptyHost(t);
  await page.clock.install();
  await hold(page, CORE);
  await Promise.all([page.waitForRequest(CORE), addLab(page, "")]);
  await page.clock.fastForward(21_000);
  await assertMessage(page, /stopped answering/);
  await page.button("Try again").waitFor();
  await page.takeErrors();
});

test("a failed src can be tried again", async (t) => {
  const page = await emptyHost(t);
  await page.route("**/data.csv", (route) => route.fulfill({ body: TABLE }));
  const file = /data\.csv$/;
  await drop(page, file);
  await addLab(page, 'src="data.csv"');
  await tryAgain(page, file, /Could not download data\.csv/);
  assert.deepEqual((await page.scene()).points, TABLE_POINTS);
  assert.equal((await page.takeErrors()).length, 1);
});

test("a failed lesson, and a failed list of lessons, can be tried again", async (t) => {
  const listing = await open(t, { scene: SCENE });
  await drop(listing, EXTRAS);
  await listing.button("Lessons").click();
  await tryAgain(listing, EXTRAS, /Could not download the lessons/);
  await listing.locator(".syllabus button").first().click();
  const lesson = new URLSearchParams((await listing.evaluate(() => window.lab.shareUrl())).split("#")[1]);

  const page = await emptyHost(t);
  await drop(page, EXTRAS);
  await addLab(page, `lesson="${lesson.get("lesson")}"`);
  await tryAgain(page, EXTRAS, /Could not download the lessons/);
  assert.match(await page.evaluate(() => window.lab.shareUrl()), /#lesson=/);
  assert.equal((await page.takeErrors()).length, 1);
});

test("a failed offline file can be tried again, and export() rejects", async (t) => {
  const page = await open(t, { scene: SCENE });
  const file = "**/svm-lab.inline.js";
  await page.route(file, (route) => route.fulfill({ body: "<!doctype html>Sign in" }));
  await assert.rejects(
    page.evaluate(() => window.lab.export("html")),
    /sign in/,
  );
  await page.use("Share");
  await page.button("Download as one offline file").click();
  await assertMessage(page, /sign in/);
  await page.unroute(file);
  assert.equal((await download(page, "Try again")).suggestedFilename(), "svm-lab.html");
});

test("editing works before the second file has come, and what is pasted then is not lost", async (t) => {
  const page = await open(t, { scene: SCENE, permissions: ["clipboard-write"] });
  const release = await hold(page, EXTRAS);
  await page.clickAt([0, 0]);
  assert.equal((await page.scene()).points.length, POINTS.length + 1);
  await paste(page, TABLE);
  release();
  await page.use("Use these points");
  assert.deepEqual((await page.scene()).points, TABLE_POINTS);
});

const FAULTS = [
  ["is missing", { status: 404, body: "" }, /svm-lab-extras\.wasm.*404/],
  ["is a page", { body: "<!doctype html>" }, /Something else arrived/],
];
for (const [name, response, message] of FAULTS) {
  test(`if the second file ${name}, Try again goes on with what was pasted`, async (t) => {
    const page = await open(t, { scene: SCENE, permissions: ["clipboard-write"] });
    await page.route(EXTRAS, (route) => route.fulfill(response));
    await paste(page, TABLE);
    await page.use("Try again");
    assert.deepEqual((await page.scene()).points, POINTS);
    await tryAgain(page, EXTRAS, message);
    await page.use("Use these points");
    assert.deepEqual((await page.scene()).points, TABLE_POINTS);
  });
}

test("a second file of another build offers Reload", async (t) => {
  const other = Buffer.from(readFileSync(inRoot("dist/svm-lab-extras.wasm")));
  other.write("0123456789abcdef", other.length - 16);
  const page = await open(t, { scene: SCENE });
  await page.route(EXTRAS, (route) => route.fulfill({ body: other }));
  await page.use("Lessons");
  await assertMessage(page, /different versions/);
  await Promise.all([page.waitForEvent("load"), page.button("Reload").click()]);
});

test("a browser as old as Safari 15 gets a message, and no blank page", async (t) => {
  const init = () => {
    window.CSSStyleSheet = function () {
      throw new TypeError("Illegal constructor");
    };
    delete Document.prototype.adoptedStyleSheets;
    delete Element.prototype.replaceChildren;
    delete Object.hasOwn;
    delete Array.prototype.at;
  };
  const page = await open(t, { settle: false, init });
  await assertMessage(page, /too old.*Safari or iOS 16\.4/);
  await assert.rejects(page.settle(), /too old/);
  assert.match((await page.takeErrors()).join(), /too old/);
});

test("a browser without SIMD is told so, and fetches no WebAssembly", async (t) => {
  const page = await open(t, { settle: false, init: () => void (WebAssembly.validate = () => false) });
  await assertMessage(page, /needs WebAssembly with SIMD/);
  assert.match((await page.takeErrors()).join(), /SIMD/);
  assert.deepEqual(await fetched(page), ["svm-lab.js"]);
});
