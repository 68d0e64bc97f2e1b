// Links, work that is kept across reloads, and the Share dialog.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import {
  assertInert,
  assertMessage,
  download,
  exported,
  HOSTILE,
  MOST_BYTES,
  SMALL,
  temporary,
} from "./exchange.js";
import { open } from "./harness.js";

const FIXTURES = new URL("../fixtures/version-1/", import.meta.url);

/** Made as docs/formats.md describes, without the lab. */
const fragmentOf = (text) => `#scene=1.${deflateSync(text).toString("base64url")}`;
const linkTo = (scene) => fragmentOf(JSON.stringify({ version: 1, ...scene }));
const shareUrl = (page) => page.evaluate(() => window.lab.shareUrl());
const points = async (page) => (await page.scene()).points;

/** Changes the fragment, and returns once the lab has heard. */
function follow(page, fragment) {
  return page.evaluate((fragment) => {
    location.hash = fragment;
    return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
  }, fragment);
}

async function reload(page) {
  await page.reload();
  await page.settle();
  return page.scene();
}

/** Adds a point by a click, and gives the scene. */
async function addPoint(page, at) {
  const count = (await points(page)).length;
  await page.clickAt(at);
  assert.equal((await points(page)).length, count + 1);
  return page.scene();
}

/** Runs in the page. */
async function settledScene() {
  await customElements.whenDefined("svm-lab");
  await window.lab.settled();
  return window.lab.scene;
}

/** `found`, less the fields that `wanted` does not have. */
function within(found, wanted) {
  if (wanted?.constructor !== Object || found?.constructor !== Object) return found;
  return Object.fromEntries(Object.keys(wanted).map((name) => [name, within(found[name], wanted[name])]));
}

test("frozen version-1 scenes and links open whole", async (t) => {
  const page = await open(t, { scene: SMALL });
  const files = readdirSync(FIXTURES).filter((file) => file.endsWith(".json"));
  assert.ok(files.length >= 24);
  // Nothing here needs a fit or a picture.
  await page.evaluate(() => (window.lab.style.display = "none"));
  for (const file of files) {
    const { scene, link, opened } = JSON.parse(readFileSync(new URL(file, FIXTURES), "utf8"));
    await follow(page, link);
    assert.deepEqual(within(await page.scene(), opened), opened, `the link of ${file}`);
    await page.evaluate((scene) => void (window.lab.scene = scene), scene);
    assert.deepEqual(within(await page.scene(), opened), opened, file);
  }
});

test("a link holds the whole scene to the last bit, and a preset's is short", async (t) => {
  const { scene } = JSON.parse(readFileSync(new URL("every-field.json", FIXTURES), "utf8"));
  const page = await open(t, {
    scene: { ...scene, points: [...scene.points, [Math.PI, 5e-324, 1], [-1 / 3, 2 ** -40, "1"]] },
  });
  const copy = await open(t, { path: await shareUrl(page) });
  assert.deepEqual(await copy.scene(), await page.scene());

  await page.setScene({ preset: { name: "moons", size: 300, seed: 5 }, params: { C: 3 }, panels: [] });
  const { hash } = new URL(await shareUrl(page));
  assert.ok(hash.length < 200, hash);
  await follow(copy, hash);
  assert.deepEqual(await copy.scene(), await page.scene());
});

test("a label that names a property of every object keeps its weight", async (t) => {
  const page = await open(t, { scene: SMALL });
  await follow(
    page,
    fragmentOf(
      '{"version":1,"params":{"classWeight":{"__proto__":5}},"points":[[0,0,"__proto__"],[1,1,"b"]],"panels":[]}',
    ),
  );
  assert.match(String(await exported(page, "scene")), /"classWeight":\{"__proto__":5\}/);
});

test("work survives a reload, and links in a new tab or the same one", async (t) => {
  const page = await open(t);
  const home = page.url();
  await page.use("Close Lifted view");
  const work = await addPoint(page, [0, 1.9]);
  assert.deepEqual(await reload(page), work);

  const tab = await page.context().newPage();
  await tab.goto(home + linkTo(SMALL));
  assert.deepEqual((await tab.evaluate(settledScene)).points, SMALL.points);
  await tab.mouse.click(...(await tab.evaluate(() => window.lab.toClient([2, 1]))));
  const edited = await tab.evaluate(settledScene);
  assert.equal(edited.points.length, 5);
  await tab.reload();
  assert.deepEqual(await tab.evaluate(settledScene), edited, "work on a link is kept too");
  await tab.goto("about:blank");
  await tab.goto(home);
  assert.deepEqual(await tab.evaluate(settledScene), work, "another tab finds the earlier work");
  await tab.close();

  await follow(page, linkTo(SMALL));
  await assertMessage(page, /Restored your work/);
  await page.use("Show the original");
  assert.deepEqual(await points(page), SMALL.points);
  const onLink = await addPoint(page, [2, 2.5]);
  await page.goBack();
  await page.waitForFunction(() => window.lab.scene.preset);
  assert.deepEqual(await page.scene(), work);
  await page.goForward();
  await page.waitForFunction(() => !window.lab.scene.preset);
  assert.deepEqual(await page.scene(), onLink);
});

test("a link still gives its own scene after its opening was undone", async (t) => {
  const page = await open(t, { path: linkTo(SMALL) });
  const work = await addPoint(page, [2, 1]);
  const other = {
    ...SMALL,
    points: [
      [5, 5, "c"],
      [6, 6, "d"],
    ],
  };
  await follow(page, linkTo(other));
  await assertMessage(page, /Undo returns/);
  await page.use("Undo");
  assert.deepEqual(await page.scene(), work);
  await follow(page, "");
  await follow(page, linkTo(other));
  assert.deepEqual(await points(page), other.points);
});

test("a damaged, newer or oversized link gets a message, and leaves the work", async (t) => {
  const page = await open(t, { scene: SMALL });
  const link = linkTo(HOSTILE);
  for (const [fragment, message] of [
    [link.slice(0, -9), /damaged or cut short/],
    [link.replace("=1.", "=2."), /link is of version 2, and needs a newer/],
    [link.slice(0, 40) + (link[40] === "A" ? "B" : "A") + link.slice(41), /damaged or cut short/],
    [linkTo({ version: 3 }), /scene: this is of version 3, and needs a newer/],
    ["#scene=", /damaged or cut short/],
    [fragmentOf('{"version":1}'.padEnd(MOST_BYTES + 1)), /more than 20 MB/],
    [linkTo({ points: Array(10_001).fill([0, 0]) }), /at most 10,000/],
  ]) {
    await follow(page, fragment);
    await assertMessage(page, message);
    assert.match((await page.takeErrors()).join(), message);
    assert.deepEqual(await points(page), SMALL.points);
  }
  await follow(page, fragmentOf('{"version":1,"panels":[]}'.padEnd(MOST_BYTES)));
  assert.deepEqual(await points(page), []);
});

test("a page loaded with a damaged link says so, over the earlier work", async (t) => {
  const page = await open(t);
  await page.use("Close Lifted view");
  const work = await addPoint(page, [0, 1.9]);
  const address = page.url() + linkTo(SMALL).slice(0, -9);
  await page.goto("about:blank");
  await page.goto(address);
  await page.settle();
  assert.match((await page.takeErrors()).join(), /damaged/);
  assert.deepEqual(await page.scene(), work);
  assert.match((await page.getByRole("alert").allTextContents()).join(), /damaged or cut short/);
});

test("the Share dialog's choices reach its preview, link, iframe, element and offline file", async (t) => {
  const page = await open(t, { scene: HOSTILE, permissions: ["clipboard-read", "clipboard-write"] });
  const own = await page.scene();
  await page.use("Share");
  const preview = page.getByRole("img", { name: "Preview", exact: true });
  const kernel = (scope) => scope.getByRole("combobox", { name: "Kernel", exact: true });
  await kernel(preview).waitFor();
  await page.checkbox("Kernel").uncheck();
  await page.checkbox("Lock the points").check();
  await page.checkbox("Lifted view").check();
  await kernel(preview).waitFor({ state: "hidden" });
  const shared = await preview.locator("svm-lab").evaluate((lab) => lab.scene);
  assert.deepEqual(shared, { ...own, locked: true, panels: ["lift"], controls: shared.controls });
  assert.deepEqual(
    ["kernel", "c"].map((name) => shared.controls.includes(name)),
    [false, true],
  );

  const texts = {};
  for (const form of ["Link", "Iframe", "Element"]) {
    await page.use(form);
    await page.button("Copy").click();
    await assertMessage(page, /Copied/);
    texts[form] = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(texts[form], await page.textbox("Text to share").inputValue());
  }
  const file = temporary(t, "lab.html");
  writeFileSync(file, readFileSync(await (await download(page, "Download as one offline file")).path()));
  await page.keys("Escape");
  assert.deepEqual(await page.scene(), own, "the instructor's own lab is as it was");
  await page.close();

  for (const [form, options] of Object.entries({
    link: { path: texts.Link },
    iframe: { path: "course.html", html: `<!doctype html>${texts.Iframe}` },
    element: { path: "course.html", html: `<!doctype html>${texts.Element}` },
    file: { path: pathToFileURL(file).href, offline: true },
  })) {
    const student = await open(t, { ...options, settle: false });
    const frame = student.frames().at(-1);
    assert.deepEqual(await frame.evaluate(settledScene), shared, form);
    assert.deepEqual(
      [await kernel(frame).count(), await frame.getByRole("slider", { name: "C", exact: true }).count()],
      [0, 1],
      form,
    );
    await frame.getByRole("application", { name: "Plot", exact: true }).click();
    assert.deepEqual((await frame.evaluate(settledScene)).points, own.points, `${form} is locked`);
    await assertInert(frame);
    await student.close();
  }
});
