// The work that the full page keeps: across reloads, tabs and frames, and when storage fails.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { assertMessage, exported, SMALL, temporary } from "./exchange.js";
import { open } from "./harness.js";
import { labWith, MODULE, openHost } from "./hosts.js";

const linkTo = (scene) =>
  `#scene=1.${deflateSync(JSON.stringify({ version: 1, ...scene })).toString("base64url")}`;
const OTHER = { ...SMALL, points: SMALL.points.slice(1), axes: { x: "length", y: "width" } };
const fullPage = (attributes = "") => MODULE + labWith({ version: 1, ...SMALL }, `fullpage ${attributes}`);

/** A full page that starts from four points. Further tabs get it too. */
async function openHome(t, options) {
  const page = await openHost(t, fullPage(), options);
  const body = `<!doctype html>${fullPage()}`;
  await page.context().route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  return page;
}

/** These take a page or a frame. */
const sceneOf = (frame) =>
  frame.evaluate(async () => {
    await customElements.whenDefined("svm-lab");
    await window.lab.settled();
    return window.lab.scene;
  });
const countOf = async (frame) => (await sceneOf(frame)).points.length;
const alerts = async (page) => (await page.getByRole("alert").allTextContents()).join("");

async function addPoint(page, at) {
  await sceneOf(page);
  await page.mouse.click(...(await page.evaluate((at) => window.lab.toClient(at), at)));
  return sceneOf(page);
}

async function reload(page) {
  await page.reload();
  return sceneOf(page);
}

async function newTab(page, address = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await sceneOf(tab);
  return tab;
}

/** The number of points in each piece of recent work, newest first. */
async function listed(page) {
  await page.use("Open");
  const rows = await page.getByRole("list", { name: "Recent work" }).locator("small").allTextContents();
  await page.keys("Escape");
  return rows.map((row) => parseInt(row.replace(",", "")));
}

async function openText(page, text) {
  await page.use("Open");
  await page.textbox("Text to open").fill(text);
  await page.use("Read the text");
}

/** These run in the page. */
function fillStorage() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}
function stallDatabase() {
  const { open } = IDBFactory.prototype;
  // An upgrade that never ends holds up every other request to open.
  const request = open.call(indexedDB, "svm-lab", 2);
  request.onerror = (event) => event.preventDefault();
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("busy");
    const spin = () => (window.isFreed ? request.transaction.abort() : (store.get(0).onsuccess = spin));
    spin();
  };
}

test("a reload restores work and view, says so, is no step to undo, and adds no record", async (t) => {
  const page = await openHome(t);
  assert.deepEqual(await listed(page), []);
  await addPoint(page, [2, 1]);
  await page.keys("+");
  const work = await page.scene();
  assert.deepEqual(await reload(page), work);
  await page.keys("ControlOrMeta+z");
  assert.deepEqual(await page.scene(), work);
  assert.deepEqual(await reload(page), work);
  await assertMessage(page, /Restored your work/);
  await page.use("Start afresh");
  assert.equal(await countOf(page), 4);
  assert.equal((await reload(page)).points.length, 4);
  assert.equal(await alerts(page), "");
  assert.deepEqual(await listed(page), [5]);
});

test("a pasted link and other data sets overwrite nothing, and browsing leaves no litter", async (t) => {
  const page = await openHome(t);
  const work = await addPoint(page, [2, 1]);
  await page.use("Present");
  await page.getByRole("button", { name: /^Save/ }).click();
  await page.keys("Escape", "Escape");
  for (const preset of ["circles", "xor", "blobs"]) {
    await page.evaluate((preset) => window.lab.setAttribute("preset", preset), preset);
    await page.enter("C", preset.length);
  }
  assert.equal((await reload(page)).preset.name, "blobs");
  assert.deepEqual(await listed(page), [5]);
  await openText(page, page.url() + linkTo(OTHER));
  assert.deepEqual((await reload(page)).points, OTHER.points);
  assert.deepEqual(await listed(page), [3, 5]);

  await page.use("Open");
  await page.getByRole("button", { name: /^Your own points/ }).click();
  assert.deepEqual((await sceneOf(page)).points, work.points);
  await addPoint(page, [2, 2.5]);
  assert.deepEqual(await listed(page), [6, 3], "its edits continue its record");

  await page.use("Open");
  for (const name of ["Remove", "Put back", "Remove"])
    await page.getByRole("listitem").filter({ hasText: "width against length" }).getByText(name).click();
  await page.keys("Escape");
  assert.deepEqual(await listed(page), [6]);
});

test("an edit in a stale tab is kept beside the newer work, and a look there changes nothing", async (t) => {
  const page = await openHome(t);
  await addPoint(page, [2, 1]);
  const stale = await newTab(page);
  const looker = await newTab(page);
  await addPoint(page, [2, 2.5]);
  const newer = await addPoint(page, [1, 2]);
  await looker.keyboard.press("+");
  assert.deepEqual((await reload(looker)).points, newer.points);
  const fork = await addPoint(stale, [3, 1]);
  assert.deepEqual(await reload(page), newer);
  assert.deepEqual(await reload(stale), fork);
  assert.deepEqual(await listed(page), [6, 7]);
});

test("two iframes of one link each get their own work back", async (t) => {
  const frame = `<iframe src="index.html${linkTo(SMALL)}" width="600" height="760"></iframe>`;
  const page = await openHost(t, frame + frame, { settle: false });
  const scenes = () => Promise.all(page.frames().slice(1).map(sceneOf));
  await scenes();
  for (const index of [0, 1]) {
    const plot = page.frames()[index + 1].locator('[part="plot"]');
    await plot.click({ position: { x: 200 + 90 * index, y: 60 } });
    const before = await scenes();
    assert.equal(before[index].points.length, 5);
    assert.notDeepEqual(before[0], before[1]);
    await page.reload();
    assert.deepEqual(await scenes(), before);
  }
});

test("a link with earlier edits says so, keeps its limits, and offers the original", async (t) => {
  const page = await open(t, { path: linkTo({ ...SMALL, controls: ["c", "files"] }) });
  const work = await addPoint(page, [2, 1]);
  const address = page.url();
  assert.deepEqual(await sceneOf(await newTab(page)), work);
  await reload(page);
  await assertMessage(page, /Restored your work/);
  await page.use("Show the original");
  assert.deepEqual((await page.scene()).points, SMALL.points);
  assert.deepEqual(await listed(page), [5]);

  await openText(page, JSON.stringify({ version: 1, ...OTHER }));
  assert.equal(page.url(), address);
  const latest = await reload(page);
  assert.deepEqual([latest.points, latest.controls], [OTHER.points, ["c", "files"]]);
});

test("a link followed to earlier edits is one step, under the element's limits", async (t) => {
  const page = await openHome(t);
  const home = page.url();
  await page.evaluate(() => window.lab.setAttribute("controls", "c"));
  await addPoint(await newTab(page, home + linkTo(OTHER)), [2, 2]);
  await page.goto(home + linkTo(OTHER));
  await assertMessage(page, /Restored your work/);
  const { axes, points, controls } = await sceneOf(page);
  assert.deepEqual([axes.x, points.length, controls], ["length", 4, ["c"]]);
  await page.keys("ControlOrMeta+z");
  assert.deepEqual([(await page.scene()).points, page.url()], [SMALL.points, home]);
});

test("an offline file with earlier edits offers the original", async (t) => {
  const file = temporary(t, "lab.html");
  writeFileSync(file, await exported(await open(t, { scene: SMALL }), "html"));
  const page = await open(t, { path: pathToFileURL(file).href });
  const work = await addPoint(page, [2, 1]);
  assert.deepEqual(await reload(page), work);
  await page.use("Show the original");
  assert.equal(await countOf(page), 4);
});

test("a lesson never overwrites the user's work", async (t) => {
  const page = await openHome(t);
  const work = await addPoint(page, [2, 1]);
  await page.use("Lessons");
  await page.locator(".syllabus button").first().click();
  await page.settle();
  await page.part("plot").click();
  assert.notDeepEqual((await reload(page)).points, work.points);
  assert.match(page.url(), /#lesson=/);
  await page.evaluate(() => (location.hash = ""));
  await page.waitForFunction(() => window.lab.scene.points.length === 5);
  assert.deepEqual(await sceneOf(page), work);
});

test("a reload in the very task of an edit keeps ten slides of 10,000 points", async (t) => {
  const page = await openHome(t);
  await page.evaluate(() => {
    const points = Array.from({ length: 10_000 }, (_, index) => {
      const side = index % 2;
      return [5 * side + Math.sin(index), Math.cos(index * index), side ? "left wing" : "right wing"];
    });
    const slide = { version: 1, params: { kernel: "linear" }, panels: [], points };
    window.lab.scene = { ...slide, slides: Array(9).fill(slide) };
  });
  assert.deepEqual(await listed(page), [10_000]);
  await page.use("Present");
  const click = (button) => {
    button.click();
    location.reload();
  };
  await Promise.all([page.waitForEvent("load"), page.button("Save scene").evaluate(click)]);
  await page.settle();
  assert.equal(await page.evaluate(() => window.lab.scene.slides.length), 10);

  await page.textbox("C value").fill("7");
  const edit = (input) => {
    input.dispatchEvent(new Event("change"));
    location.reload();
  };
  await Promise.all([page.waitForEvent("load"), page.textbox("C value").evaluate(edit)]);
  await page.settle();
  const found = await page.evaluate(() => [window.lab.scene.params.C, window.lab.scene.slides.length]);
  assert.deepEqual(found, [7, 10]);
  assert.deepEqual(await listed(page), [10_000]);
});

test("points that are in no slide stay under Open when a slide is shown", async (t) => {
  const page = await openHome(t);
  await page.use("Present");
  await page.use("Save scene");
  await page.use("Save scene");
  await page.use("Stop presenting");
  await addPoint(page, [2, 1]);
  await page.use("Previous scene");
  assert.equal((await reload(page)).points.length, 4);
  assert.deepEqual(await listed(page), [4, 5]);
});

test("full storage is told of once, and older work never passes for the newest", async (t) => {
  const page = await openHome(t);
  await addPoint(page, [2, 1]);
  await page.evaluate(fillStorage);
  await addPoint(page, [2, 2.5]);
  await assertMessage(page, /cannot keep your work.*full/);
  const work = await addPoint(page, [1, 2]);
  assert.equal(await alerts(page), "");
  const tab = await newTab(page);
  assert.equal(await countOf(tab), 5);
  await assertMessage(tab, /could not keep your last changes/);
  assert.deepEqual(await reload(page), work, "the tab itself had room");
  assert.deepEqual(await listed(page), [7]);
});

test("a sandbox is told of after an edit, and not before", async (t) => {
  const markup = `<iframe sandbox="allow-scripts" src="svm-lab.html${linkTo(SMALL)}" width="900" height="700"></iframe>`;
  const frame = (await openHost(t, markup, { settle: false })).frames()[1];
  await sceneOf(frame);
  assert.equal(await alerts(frame), "");
  await frame.locator('[part="plot"]').click();
  await assertMessage(frame, /cannot keep your work/);
});

test("a stalled database blocks nothing, and its late answer replaces no edit", async (t) => {
  const page = await openHome(t);
  await addPoint(page, [2, 1]);
  await addPoint(page, [2, 2.5]);
  assert.deepEqual(await listed(page), [6]);
  await page.addInitScript(stallDatabase);
  assert.equal((await reload(page)).points.length, 4);
  await assertMessage(page, /slow to bring back your work/);
  const work = await addPoint(page, [1, 2]);
  await page.evaluate(() => (window.isFreed = true));
  await assertMessage(page, /earlier work is under Open/);
  assert.deepEqual(await sceneOf(page), work);
  assert.deepEqual(await listed(page), [5, 6]);
});

test("what version 0.1.0 stored is taken over, and deleted only once it is safe", async (t) => {
  const old = JSON.parse(readFileSync(new URL("../fixtures/storage/0.1.0.json", import.meta.url), "utf8"));
  const page = await open(t, { path: "svm-lab.js", settle: false });
  await page.evaluate((old) => {
    Object.assign(localStorage, old.localStorage);
    Object.assign(sessionStorage, old.sessionStorage);
    window.name = "full";
  }, old);
  await page.addInitScript(`if (window.name === "full") (${fillStorage})()`);
  const oldKeys = () =>
    page.evaluate(() =>
      [localStorage, sessionStorage].flatMap(Object.keys).filter((key) => /^svm-lab:/.test(key)),
    );
  const visit = async (link) => {
    await page.goto(new URL("svm-lab.js", page.url()).href);
    await page.goto(new URL(`./${link}`, page.url()).href);
    return sceneOf(page);
  };
  const { points } = JSON.parse(Object.values(old.localStorage)[0]);
  assert.deepEqual((await visit("")).points, points);
  assert.equal((await oldKeys()).length, 4);

  await page.evaluate(() => (window.name = ""));
  assert.equal((await visit(old.untouchedLink)).points.length, 4);
  assert.equal(await alerts(page), "");
  assert.deepEqual(new Set(await listed(page)), new Set([5, points.length]));
  assert.deepEqual(await oldKeys(), []);
  assert.equal((await visit(old.editedLink)).points.length, 5);
  assert.deepEqual((await visit("")).points, points);
});

test("a full page that is removed and put back goes on with the same record", async (t) => {
  const page = await openHome(t);
  await addPoint(page, [2, 1]);
  await page.evaluate(async () => {
    const { lab } = window;
    lab.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(lab);
  });
  const work = await addPoint(page, [2, 2.5]);
  assert.deepEqual(await reload(page), work);
  assert.deepEqual(await listed(page), [6]);
});

test("a lab that is not the full page lists no work", async (t) => {
  const page = await openHome(t);
  await addPoint(page, [2, 1]);
  await page.evaluate((markup) => (document.body.innerHTML = markup), labWith({ version: 1, ...SMALL }));
  assert.equal(await countOf(page), 4);
  assert.deepEqual(await listed(page), []);
});
