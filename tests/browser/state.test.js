// What is on screen stays true to the scene, whatever a real pointer, finger or key does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, COLORS, open } from "./harness.js";
import { PAIR, preset } from "./scenes.js";

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

const LONG_PAGE = `<!doctype html>
  <meta name="viewport" content="width=device-width" />
  <script type="module" src="svm-lab.js"></script>
  <svm-lab></svm-lab>
  <div style="height: 3000px"></div>`;

test("in a sorted table, typing x, Tab, y changes one point", async (t) => {
  const page = await open(t, { scene: { ...PAIR, panels: ["table"] } });
  await page.use("x₁");
  // Point 3 is the leftmost, and its new x sends it to the other end of the table.
  await page.textbox("x₁ of point 3").click();
  await page.keys("ControlOrMeta+a", ..."3.5", "Tab");
  await page.keys("ControlOrMeta+a", ..."2.5", "Enter");
  assert.deepEqual((await page.scene()).points, PAIR.points.with(2, [3.5, 2.5, "A"]));
});

test("the list of test points does not go on showing a refused choice", async (t) => {
  const page = await open(t, { scene: { ...preset("penguins"), panels: ["test"] } });
  const list = page.select("Test points");
  await list.focus();
  await page.keys("ArrowDown");
  const split = await page.scene();
  assert.equal(await list.inputValue(), "split");

  // Measured data has no fresh sample to draw.
  await page.keys("ArrowDown");
  assert.equal(await list.inputValue(), "split");
  assert.deepEqual(await page.scene(), split);
  assert.match(await page.getByRole("alert").first().textContent(), /sample/);
  await page.takeErrors();
});

test("a finger that scrolls the page over the plot leaves the scene as it was", async (t) => {
  const page = await open(t, { ...PHONE, path: "long.html", html: LONG_PAGE, scene: PAIR });
  const before = await page.scene();
  const [x, y] = await page.at([0, -2]);
  await page.touch(...[0, 6, 12, 24, 50, 90, 130].map((rise) => [[x, y - rise]]));
  await page.waitForFunction(() => scrollY > 0);
  await page.settle();
  assert.deepEqual(await page.scene(), before);
});

test("a pinch that starts on a point zooms, and moves no point", async (t) => {
  const page = await open(t, { ...PHONE, scene: PAIR });
  const width = async () => page.scene().then(({ window: { x } }) => x[1] - x[0]);
  const before = await width();
  const [x, y] = await page.at([-1, 0]);
  const spread = (by) => [
    [x - by, y],
    [x + 60 + by, y],
  ];
  // The first finger has begun to drag the point when the second lands.
  await page.touch([[x + 12, y]], [[x, y]], spread(0), spread(15), spread(30));
  assertNear((await width()) / before, 0.5, 0.02);
  assert.deepEqual((await page.scene()).points, PAIR.points);
});

test("Ctrl+click leaves no drag stuck", async (t) => {
  const page = await open(t, { scene: PAIR });
  const before = await page.scene();
  // On a Mac this opens a menu, and the page never hears of the release.
  await page.mouse.move(...(await page.at([1, 0])));
  await page.keyboard.down("Control");
  await page.mouse.down();
  await page.keyboard.up("Control");
  await page.mouse.move(...(await page.at([2, 2])), { steps: 3 });
  await page.settle();
  assert.deepEqual(await page.scene(), before);

  await page.mouse.up();
  await page.drag(await page.at([-1, 0]), await page.at([-2, -1]));
  const { points } = await page.scene();
  assertNear(points[0].slice(0, 2), [-2, -1], 0.03);
  assert.deepEqual(points.slice(1), PAIR.points.slice(1));
});

/** Runs in the page. It also finds the painter's own canvases, which are in no document. */
function recordCanvases() {
  window.canvases = new Set();
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
    if (kind === "2d") window.canvases.add(this);
    return getContext.call(this, kind, ...options);
  };
}

test("the axes and a crowd of points return after the canvases lose their contexts", async (t) => {
  const scene = { preset: { name: "blobs", size: 400 }, panels: [] };
  const page = await open(t, { scene, init: recordCanvases });
  const announce = (name) =>
    page.evaluate((name) => {
      for (const canvas of [...window.canvases]) {
        canvas.getContext("2d").reset();
        canvas.dispatchEvent(new Event(name));
      }
    }, name);
  const before = await page.pixels();
  assert.ok(before.count(COLORS.blue) > 1000);
  await announce("contextlost");
  assert.equal((await page.pixels()).count(COLORS.blue), 0);
  await announce("contextrestored");
  assert.equal((await page.pixels()).difference(before), 0);
});

test("a class chosen on one slide does not follow to a slide that lacks it", async (t) => {
  const page = await open(t, { scene: preset("clusters"), reducedMotion: "reduce" });
  await page.use("Present");
  await page.use("Save scene");
  await page.use("Moons");
  await page.use("Save scene");
  const moons = await page.scene();

  await page.keys("PageUp");
  assert.equal((await page.scene()).classes.length, 5);
  await page.part("plot").focus();
  await page.keys("5");
  await page.keys("PageDown");
  // Out of the middle, to where Moons has no point.
  await page.keys(...Array(8).fill("Shift+ArrowUp"), "Enter");
  const { points } = await page.scene();
  assert.equal(points.length, moons.points.length + 1);
  assert.ok(moons.classes.includes(points.at(-1)[2]));
});

test("dragging a support vector of Iris moves the boundary and the surface", async (t) => {
  const scene = { ...preset("iris"), panels: ["lift"] };
  const page = await open(t, { scene, reducedMotion: "reduce" });
  const { at } = await page.supportVector();
  // Taking hold of the point selects it, which changes both pictures already.
  await page.drag(at, [at[0] + 8, at[1]], { steps: 1, hold: true });
  const plot = await page.pixels();
  const surface = await page.screenPixels("lift");
  await page.mouse.move(at[0] + 110, at[1] - 20, { steps: 3 });
  // The point's own mark is about a thousandth of either picture.
  const moved = [
    (await page.pixels()).difference(plot),
    (await page.screenPixels("lift")).difference(surface),
  ];
  assert.ok(Math.min(...moved) > 0.005, `these shares of the pixels changed: ${moved}`);
});
