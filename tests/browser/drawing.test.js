// The lifted view, and drawing on other screens and graphics.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, COLORS, open } from "./harness.js";
import { PAIR } from "./scenes.js";

const LIFTED = { ...PAIR, params: { kernel: "rbf", C: 10, gamma: 0.5 }, panels: ["lift"] };

/** Whether a good part of a picture is of each class's hue, as it is with a surface and not with points alone. */
function showsSurface({ data }) {
  let [blue, orange] = [0, 0];
  for (let start = 0; start < data.length; start += 4) {
    blue += data[start + 2] > data[start] + 35;
    orange += data[start] > data[start + 2] + 35;
  }
  return Math.min(blue, orange) > 0.004 * (data.length / 4);
}

test("the page opens with a lifted surface, and asks for no frames while idle", async (t) => {
  const init = () => {
    const request = requestAnimationFrame.bind(window);
    window.asked = 0;
    window.requestAnimationFrame = (callback) => (window.asked++, request(callback));
    window.askedDuring = async (frames) => {
      const before = window.asked;
      while (frames-- > 0) await new Promise(request);
      return window.asked - before;
    };
  };
  const page = await open(t, { init });
  assert.ok(showsSurface(await page.screenPixels("lift")));
  assert.equal(await page.evaluate(() => window.askedDuring(10)), 0);
  const { at } = await page.supportVector();
  await page.drag(at, [at[0] + 30, at[1]]);
  assert.ok((await page.evaluate(() => window.asked)) > 0);
  // The surface takes one more frame, to be smoothed.
  assert.ok(showsSurface(await page.screenPixels("lift")));
  assert.equal(await page.evaluate(() => window.askedDuring(10)), 0);
});

test("the lifted view orbits, zooms, flattens and shares the plot's selection", async (t) => {
  const page = await open(t, { scene: LIFTED, reducedMotion: "reduce" });
  const [home, camera] = [await page.pixels("lift"), async () => (await page.scene()).camera];
  const { left, top } = home.box;
  await page.drag([left + 20, top + 20], [left + 80, top + 40]);
  const dragged = await camera();
  assert.ok((await page.pixels("lift")).difference(home) > 0.002);
  await page.keys("ArrowLeft", "+");
  const keyed = await camera();
  assert.ok(keyed.turn > dragged.turn && keyed.zoom > dragged.zoom);
  await page.use("Reset the camera");
  assert.equal((await page.pixels("lift")).difference(home), 0);

  await page.clickAt([1, 0]);
  assert.match(await page.text("lift"), /own bump/);
  await page.use("Flatten");
  assert.equal((await page.scene()).raise, 0);
  await page.part("lift").getByRole("application").focus();
  await page.keys("Escape", "n");
  assert.match(await page.text("inspector"), /^A \(−3/);
  assert.deepEqual((await page.scene()).points, PAIR.points);
});

test("at a pixel ratio of 2 the canvases are twice as fine, at any size", async (t) => {
  const page = await open(t, {
    scene: { ...PAIR, panels: ["lift"] },
    deviceScaleFactor: 2,
    viewport: { width: 1000, height: 640 },
  });
  for (const width of [1000, 911]) {
    await page.setViewportSize({ width, height: 640 });
    assert.ok((await page.pixels()).has(COLORS.ink, await page.at([0, 1]), 0));
    const ratios = (canvases) =>
      canvases.flatMap((canvas) => [canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight]);
    for (const part of ["plot", "lift"])
      assertNear(
        await page.part(part).locator("canvas").evaluateAll(ratios),
        part === "plot" ? [2, 2] : [2, 2, 2, 2],
        0.01,
      );
  }
  await page.clickAt([2, 2]);
  assertNear((await page.scene()).points[4].slice(0, 2), [2, 2], 0.03);
});

test("without WebGL the surface is still drawn, and follows a drag", async (t) => {
  const init = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  };
  const page = await open(t, { scene: LIFTED, init });
  const before = await page.pixels("lift");
  assert.ok(showsSurface(before));
  await page.drag(await page.at([1, 0]), await page.at([1, 2]));
  assert.ok((await page.pixels("lift")).difference(before) > 0.01);
});

test("the surface outlives a lost WebGL context, and returns to it", async (t) => {
  const page = await open(t, { scene: LIFTED });
  const before = await page.screenPixels("lift");
  const signal = (method, event) =>
    page
      .part("lift")
      .locator("canvas[data-webgl]")
      .evaluate(
        (canvas, [method, event]) => {
          window.loser ??= canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
          window.loser[method]();
          return new Promise((resolve) => canvas.addEventListener(event, () => resolve()));
        },
        [method, event],
      );
  await signal("loseContext", "webglcontextlost");
  assert.ok(showsSurface(await page.pixels("lift")));
  await signal("restoreContext", "webglcontextrestored");
  assert.ok(!showsSurface(await page.pixels("lift")), "the 2-D canvas has handed it back");
  assert.equal((await page.screenPixels("lift")).difference(before), 0);
});

test("grid lines lie where their numbers say", async (t) => {
  const page = await open(t, { scene: { ...PAIR, points: [] } });
  const pixels = await page.pixels();
  for (const [place, axis] of [
    [[-2, 1.25], 0],
    [[0, 1.25], 0],
    [[2, 1.25], 0],
    [[1.25, 2], 1],
    [[1.25, 0], 1],
  ]) {
    const at = await page.at(place);
    const centres = Array.from({ length: 9 }, (_, index) => Math.floor(at[axis]) + index - 3.5);
    const inks = centres.map((centre) => 255 - pixels.at(at.with(axis, centre))[0]);
    const sum = (values) => values.reduce((total, value) => total + value);
    // A crisp line may be snapped to the nearest pixel.
    assertNear(sum(inks.map((ink, index) => ink * centres[index])) / sum(inks), at[axis], 0.75);
  }
});

test("a crowd of marks that was patched during a drag looks as if drawn afresh", async (t) => {
  const page = await open(t, { scene: { preset: { name: "moons", size: 1500, noise: 0.4 }, panels: [] } });
  const { at } = await page.supportVector();
  const before = await page.pixels();
  await page.drag(at, [at[0] + 90, at[1] - 70], { steps: 12 });
  await page.keys("Escape");
  await page.mouse.move(0, 0);
  const patched = await page.pixels();
  const afresh = await (await open(t, { scene: await page.scene() })).pixels();
  assert.ok(patched.difference(before) > 1e-4, "the drag changed the picture");
  assert.ok(patched.difference(afresh) < 2e-5, `${patched.difference(afresh)} of the pixels differ`);
});

test("a long fit of 10,000 points shows its progress, and gives way to an edit", async (t) => {
  const page = await open(t, { scene: { panels: [] } });
  await page.evaluate(() => {
    window.fits = [];
    window.lab.addEventListener("fit", () => window.fits.push(window.lab.scene.params.C));
    window.lab.scene = {
      version: 1,
      preset: { name: "moons", size: 10_000, noise: 0.9 },
      params: { gamma: 30, C: 1e9 },
      panels: [],
    };
  });
  await page.part("activity").getByText("Solving…").waitFor();
  await page.evaluate(() => (window.lab.setAttribute("kernel", "linear"), window.lab.setAttribute("c", "1")));
  assert.equal((await page.settle()).status, "optimal");
  assert.deepEqual(await page.evaluate(() => window.fits), [1]);
  assert.equal(await page.part("activity").isVisible(), false);
});

test("with 10,000 points the boundary shows through the crowd, and no readout runs into the next", async (t) => {
  const page = await open(t, {
    scene: { preset: { name: "moons", size: 10_000, noise: 0.45 }, params: { kernel: "linear" } },
  });
  const [{ coef, intercept }] = (await page.settle()).machines;
  const [{ points }, pixels] = [await page.scene(), await page.pixels()];
  const w = [0, 1].map((axis) => coef.reduce((sum, share, row) => sum + share * points[row][axis], 0));
  for (const x of [-2, -1, 0, 1])
    assert.ok(pixels.has(COLORS.ink, await page.at([x, -(intercept + w[0] * x) / w[1]])), `at x = ${x}`);
  const overflows = (values) => values.map((value) => value.scrollWidth - value.parentElement.clientWidth);
  assert.ok(Math.max(...(await page.part("readouts").locator("dd").evaluateAll(overflows))) < 12);
});
