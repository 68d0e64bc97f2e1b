// The lab as a figure in prose: its attributes, its room, its numbers and its print.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/run.js";
import { assertNear, COLORS, open } from "./harness.js";
import { labWith, MODULE, openHost, POINTS, SCENE, serveFor } from "./hosts.js";

/** A street that is 2 wide. */
const STREET = {
  version: 1,
  params: { kernel: "linear", C: "inf" },
  points: [
    [-1, 0, "a"],
    [-3, 1, "a"],
    [1, 0, "b"],
  ],
};
const FAR_BELOW = '<div style="height: 4000px"></div>';

const set = (page, name, value) => page.evaluate((pair) => window.lab.setAttribute(...pair), [name, value]);
const measure = (page, name) => page.evaluate((name) => window.lab.measure(name), name);
const heightOf = async (page) => (await page.locator("svm-lab").boundingBox()).height;
const reads = (page, text) =>
  page.waitForFunction((text) => document.querySelector("svm-value").textContent === text, text);

test("show, main and probe apply at the start and later", async (t) => {
  const page = await openHost(t, MODULE + labWith(STREET, 'bare show="" probe="0.5 1"'));
  assert.deepEqual([(await page.scene()).show, await measure(page, "f:probe")], [[], 0.5]);
  await page.evaluate(() => window.lab.removeAttribute("probe"));
  const middle = await page.at([0, 0.5]);
  assert.equal((await page.pixels()).has(COLORS.ink, middle, 2), false);
  assert.ok((await page.pixels()).has(COLORS.blue, await page.at([-1, 0])));
  await set(page, "show", "boundary");
  assert.ok((await page.pixels()).has(COLORS.ink, middle, 2));
  await set(page, "main", "loss");
  await page.settle();
  assert.deepEqual([await page.part("loss").isVisible(), await page.part("plot").isVisible()], [true, false]);
});

test("a figure stays bare when it is given a scene or a file", async (t) => {
  const page = await openHost(t, `${MODULE}<svm-lab bare></svm-lab>`, { scene: SCENE });
  const assertBare = async () => {
    await page.settle();
    assert.deepEqual([(await page.scene()).bare, await page.getByRole("button").count()], [true, 0]);
  };
  await assertBare();
  await page.setScene(STREET);
  await assertBare();
  await page.route("**/scene.json", (route) => route.fulfill({ json: SCENE }));
  await set(page, "src", "scene.json");
  await assertBare();
  assert.deepEqual((await page.scene()).points, POINTS);
});

test("height is in pixels, and the page's CSS overrides it", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE, 'height="333"'));
  assert.equal(await heightOf(page), 333);
  await set(page, "height", "450");
  assert.equal(await heightOf(page), 450);
  await page.addStyleTag({ content: "svm-lab { height: 500px }" });
  assert.equal(await heightOf(page), 500);
});

for (const width of [360, 1000]) {
  test(`at ${width} pixels, a lab is as tall before it starts as after`, async (t) => {
    const labs = [
      ...["", "bare", 'bare panels="lift"', 'bare main="loss"', 'height="250"', 'lesson="hyperplanes"'].map(
        (attributes) => `<svm-lab ${attributes}></svm-lab>`,
      ),
      labWith({ ...SCENE, bare: true }),
    ];
    const options = { settle: false, viewport: { width, height: 800 } };
    const page = await openHost(t, MODULE + FAR_BELOW + labs.join(""), options);
    const heights = () => page.locator("svm-lab").evaluateAll((labs) => labs.map((lab) => lab.offsetHeight));
    const before = await heights();
    assert.equal(await page.locator("canvas").count(), 0);
    await page.locator("svm-lab").evaluateAll((labs) => Promise.all(labs.map((lab) => lab.settled())));
    assert.deepEqual(await heights(), before);
  });
}

test("every bad attribute is shown and fired, until it is mended", async (t) => {
  const page = await openHost(
    t,
    `${MODULE}<svm-lab bare kernel="gauss" show="road" height="tall"></svm-lab>`,
  );
  const message = () => page.locator(".message").textContent();
  assert.match(await message(), /gauss.*road.*tall/);
  assert.equal((await page.takeErrors()).length, 3);
  await set(page, "kernel", "rbf");
  await set(page, "probe", "here");
  await page.settle();
  assert.match(await message(), /road.*tall.*here/);
  assert.doesNotMatch(await message(), /gauss/);
  assert.equal((await page.takeErrors()).length, 1);
});

for (const [what, attributes, part, least] of [
  ["a plot with one slider", 'controls="c"', "plot", 0.7],
  ["a plot alone", "", "plot", 0.9],
  ...["lift", "gram", "loss", "tune"].map((name) => [
    `the ${name} panel alone`,
    `main="${name}"`,
    name,
    0.75,
  ]),
]) {
  test(`in a figure of 600 × 300, ${what} gets ${100 * least}% of the box`, async (t) => {
    const page = await openHost(t, `${MODULE}<svm-lab bare height="300" style="width: 600px" ${attributes}>`);
    const area = await page
      .part(part)
      .locator("canvas:not([data-webgl])")
      .evaluateAll((all) => all.reduce((sum, canvas) => sum + canvas.clientWidth * canvas.clientHeight, 0));
    const share = area / (600 * 300);
    t.diagnostic(`${what}: ${share.toFixed(3)}`);
    assert.ok(share >= least, `it gets ${share}`);
  });
}

test("measure gives a number, a word or null from a lab out of sight, and refuses a bad name", async (t) => {
  const page = await openHost(t, MODULE + FAR_BELOW + labWith(STREET), { settle: false });
  assertNear(await measure(page, "marginWidth"), 2, 1e-9);
  assert.equal(await measure(page, "status"), "optimal");
  assert.equal(await measure(page, "C"), Infinity);
  assert.equal(await measure(page, "rmse"), null);
  await assert.rejects(measure(page, "girth"), /measure.*marginWidth.*girth/s);
  await assert.rejects(measure(page, "alpha"), /needs :0, :selected or :probe/);
});

test("a measure does not depend on which panels are open", async (t) => {
  const scene = { version: 1, preset: { name: "moons", noise: 0.5 }, holdout: { fresh: true, seed: 1 } };
  const page = await openHost(t, MODULE + labWith(scene, 'panels=""'));
  const all = () =>
    page.evaluate(() =>
      Promise.all(["validationError", "testAccuracy", "smoStep"].map((name) => window.lab.measure(name))),
    );
  const closed = await all();
  assert.ok(closed.every(Number.isFinite), String(closed));
  assert.deepEqual((await page.scene()).panels, []);
  await set(page, "panels", "tune test steps");
  assert.deepEqual(await all(), closed);
});

test("a value follows its lab during a drag, and is written as lessons write it", async (t) => {
  const value = '<svm-value for="a" measure="marginWidth"></svm-value>';
  const page = await openHost(t, MODULE + value + labWith(STREET, 'id="a" bare'));
  await reads(page, "2");
  await page.drag(await page.at([1, 0]), await page.at([0, 0]), { hold: true });
  assertNear(Number(await page.locator("svm-value").textContent()), 1, 0.03);
  await page.mouse.up();
  for (const [name, text] of Object.entries({ accuracy: "100%", kernel: "linear", rmse: "–", girth: "?" })) {
    await page.locator("svm-value").evaluate((value, name) => void (value.measure = name), name);
    await reads(page, text);
  }
  assert.match((await page.takeErrors()).join(), /girth/);
});

test("a value finds a lab that comes later, is out of sight, is replaced or gets its id", async (t) => {
  const markup = `${MODULE}<svm-value for="a" measure="C">soon</svm-value>${FAR_BELOW}<main></main>`;
  const page = await openHost(t, markup, { settle: false });
  const put = (html) => page.locator("main").evaluate((main, html) => void (main.innerHTML = html), html);
  await reads(page, "soon");
  await put('<svm-lab id="a" c="2"></svm-lab>');
  await reads(page, "2");
  await set(page, "c", "3");
  await reads(page, "3");
  await put('<svm-lab c="4"></svm-lab>');
  await set(page, "id", "a");
  await reads(page, "4");
  assert.equal(await page.locator("canvas[data-webgl]").count(), 0, "a lab out of sight holds no WebGL");
});

/** Runs in the page. Notes in `printed` the share of each pane's canvas that is drawn on, when it goes to paper. */
function watchPrint() {
  window.inked = () =>
    [...document.querySelectorAll("svm-lab")].map((lab) =>
      [...lab.shadowRoot.querySelectorAll("canvas:not([data-webgl])")]
        .filter((canvas) => canvas.clientWidth > 0)
        .map((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data.filter((byte, index) => index % 4 === 3 && byte > 0).length / (data.length / 4);
        }),
    );
  window.paper = matchMedia("print");
  window.paper.onchange = ({ matches }) => matches && (window.printed = window.inked());
}

/** The points and the axes alone cover about a fiftieth of the lifted view. */
function assertWhole(printed, counts) {
  const panes = printed.map((shares) => shares.length);
  assert.deepEqual(panes, counts);
  assert.ok(Math.min(...printed.flat()) > 0.1, JSON.stringify(printed));
}

const SEEN_AND_UNSEEN = `${MODULE}<svm-lab bare panels="lift"></svm-lab>${FAR_BELOW}<svm-lab bare panels="lift"></svm-lab>`;

test("printing shows the surface, and a lab not yet scrolled to", async (t) => {
  const page = await openHost(t, SEEN_AND_UNSEEN);
  const before = await page.screenPixels("lift");
  await page.evaluate(watchPrint);
  await page.pdf();
  assertWhole(await page.evaluate(() => window.printed), [2, 2]);
  assert.ok((await page.screenPixels("lift")).difference(before) < 0.001);
});

test("a script's print() leaves no time for microtasks, and the labs are ready all the same", async (t) => {
  const page = await openHost(t, SEEN_AND_UNSEEN);
  await page.evaluate(watchPrint);
  assertWhole(await page.evaluate(() => (dispatchEvent(new Event("beforeprint")), window.inked())), [2, 2]);
});

test("a lab that is never seen fetches its files in time for printing", async (t) => {
  const path = `${await serveFor(t, ROOT)}examples/host.html`;
  const markup = `<script type="module" src="../dist/svm-lab.js"></script>${FAR_BELOW}<svm-lab bare src="moons.json">`;
  const page = await openHost(t, markup, { path, settle: false });
  await page.waitForResponse("**/moons.json");
});

test("reveal.js's PDF shows every lab", async (t) => {
  const path = `${await serveFor(t, ROOT)}examples/deck.html?print-pdf`;
  const page = await open(t, { path, settle: false });
  await page.locator(".pdf-page").last().waitFor();
  await page.settle();
  await page.evaluate(watchPrint);
  await page.pdf({ preferCSSPageSize: true });
  assertWhole(await page.evaluate(() => window.printed), [1, 2]);
});

test("only a first visit to the full page is invited to lesson 1", async (t) => {
  const isInvited = async (page) => (await page.settle(), page.button("Start lesson 1").isVisible());
  const page = await open(t);
  assert.ok(await isInvited(page));
  const link = await page.evaluate(() => window.lab.shareUrl());
  assert.equal(await isInvited(await open(t, { path: link })), false);
  assert.equal(await isInvited(await openHost(t, `${MODULE}<svm-lab></svm-lab>`)), false);

  await page.clickAt([0, 2]);
  await page.reload();
  await page.settle();
  // The message that work was restored stands in the invitation's place.
  await page.clickAt([0, -2]);
  assert.ok(await page.getByText("widest street").isVisible());
  assert.equal(await isInvited(page), false);
});

test("the wheel zooms where nothing can scroll, or with Control", async (t) => {
  const page = await openHost(
    t,
    `${MODULE}<div style="overflow: auto">${labWith(SCENE, 'height="500"')}</div>`,
  );
  const zooms = async () => {
    await page.part("plot").hover();
    const before = (await page.scene()).window;
    await page.mouse.wheel(0, 40);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.settle();
    return JSON.stringify((await page.scene()).window) !== JSON.stringify(before);
  };
  assert.ok(await zooms());
  await page.addStyleTag({ content: "div { height: 400px }" });
  assert.equal(await zooms(), false);
  await page.waitForFunction(() => document.querySelector("div").scrollTop > 0);
  await page.keyboard.down("Control");
  assert.ok(await zooms());
});

test("Share's bare figure shows what was on screen", async (t) => {
  const path = `${await serveFor(t, join(ROOT, "dist"))}index.html`;
  const show = ["street", "boundary", "width"];
  const author = await open(t, { path, scene: { ...SCENE, show, probe: [0.5, 0.5] } });
  await author.enter("C", 7);
  await author.use("Share");
  await author.checkbox("A bare figure, to stand in prose").check();
  await author.button("Element").click();
  await author.settle();
  const markup = await author.textbox("Text to share").inputValue();

  const page = await openHost(t, markup, { path: new URL("host.html", path).href });
  const [shared, own] = [await page.scene(), await author.scene()];
  for (const field of ["points", "params", "show", "probe", "window"])
    assert.deepEqual(shared[field], own[field], field);
  assert.deepEqual([shared.bare, await page.getByRole("button").count()], [true, 0]);
  assert.ok(await page.slider("C").isVisible());
  assert.ok((await page.pixels()).has(COLORS.orange, await page.at(POINTS[2])));
});
