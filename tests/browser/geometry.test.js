// Layers, and the geometry that can be touched: the probe, your own line, and the classes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exported } from "./exchange.js";
import { assertNear, COLORS, open } from "./harness.js";
import { drawn, PAIR, preset, TRIANGLES } from "./scenes.js";

const number = (text) => parseFloat(text.replace("−", "-"));

/** Clicks into a field, and types over its text and that of those that Tab leads to. */
async function typeOver(page, name, ...texts) {
  await (await page.reveal("textbox", name)).click();
  for (const [index, text] of texts.entries())
    await page.keys("ControlOrMeta+a", ...String(text), index + 1 < texts.length ? "Tab" : "Enter");
}

/** Whether a dashed or solid upright line of yours crosses the plot at `x`. */
async function hasUpright(page, x) {
  const pixels = await page.pixels();
  const [left, top] = await page.at([x, 2.6]);
  // A thin line is blended with what lies under it, so this goes by hue.
  const isPurple = ([red, green, blue]) => red > green + 30 && blue > green + 50;
  const isOn = (down) => [-1, 0, 1].some((by) => isPurple(pixels.at([left + by, top + down])));
  return Array.from({ length: 40 }, (_, down) => down).filter(isOn).length >= 12;
}

test("a layer's switch changes the picture, the legend and the SVG, and outlasts a reload", async (t) => {
  const page = await open(t);
  await page.use("Close Lifted view");
  await page.choose("Kernel", "linear");
  await page.use("Layers");
  const svg = async () => String(await exported(page, "svg"));
  const [first, firstSvg] = [await page.pixels(), await svg()];
  assert.ok(first.count(COLORS.support) > 0);
  assert.match(await page.legend(), /support vector/);
  assert.match(firstSvg, /#0a8560/);

  await page.toggle("Support vectors");
  assert.equal((await page.pixels()).count(COLORS.support), 0);
  assert.doesNotMatch(await page.legend(), /support vector/);
  assert.doesNotMatch(await svg(), /#0a8560/);
  await page.checkbox("Support vectors").focus();
  await page.keys("Space");
  assert.equal((await page.pixels()).difference(first), 0);
  assert.equal(await svg(), firstSvg);

  assert.match(await page.legend(), /margins f = ±1/);
  assert.doesNotMatch(firstSvg, /2\/‖w‖/);
  const showsTime = async () => / ms$/.test(await page.text("readouts"));
  assert.equal(await showsTime(), false);
  for (const name of ["Margins", "Width 2/‖w‖", "Refit time"]) await page.toggle(name);
  const [{ show }, switched] = [await page.scene(), await svg()];
  assert.match(switched, /2\/‖w‖/);

  await page.reload();
  await page.settle();
  assert.deepEqual((await page.scene()).show, show);
  assert.doesNotMatch(await page.legend(), /margins f/);
  assert.equal(await showsTime(), true);
  assert.equal(await (await page.reveal("checkbox", "Margins")).isChecked(), false);
  assert.equal(await svg(), switched);
});

test("the “?” point is dragged or typed, and tells w·x + b and its distance", async (t) => {
  const points = [
    [-1, -0.5, "A"],
    [1, 1, "B"],
    [-3, 0, "A"],
    [3, 1, "B"],
  ];
  const page = await open(t, { scene: drawn({ kernel: "linear", C: 100 }, points) });
  // The first two points hold the margins, so w is twice their difference over its squared length.
  const [w, b] = [[0.64, 0.48], -0.12];
  const assertVerdict = async (label) => {
    const [x, y] = (await page.scene()).probe;
    const f = w[0] * x + w[1] * y + b;
    const status = page.getByRole("status").filter({ hasText: `predicted ${label}` });
    const [, shown, distance] = (await status.textContent()).match(/f = (\S+), distance (\S+)$/);
    assertNear([shown, distance].map(number), [f, Math.abs(f) / Math.hypot(...w)], 0.006);
  };

  await page.toggle("A “?” point");
  await page.drag(await page.at((await page.scene()).probe), await page.at([2, -1]));
  assertNear((await page.scene()).probe, [2, -1], 0.03);
  await assertVerdict("B");
  assert.ok((await page.pixels()).has(COLORS.orange, await page.at([2, -1]), 6));

  await typeOver(page, "x of the “?” point", -2.5, 1.25);
  assert.deepEqual((await page.scene()).probe, [-2.5, 1.25]);
  await assertVerdict("A");
  assert.ok((await page.pixels()).has(COLORS.blue, await page.at([-2.5, 1.25]), 6));

  await page.use("Remove the “?” point");
  const scene = await page.scene();
  assert.deepEqual([scene.probe, scene.points], [undefined, points]);
  assert.equal(await page.canUndo(), false, "a question is no edit");
});

test("your own line is set by w and b, and scaling both moves the margins but not the boundary", async (t) => {
  const page = await open(t, { scene: TRIANGLES });
  await page.toggle("Draw your own line");
  await typeOver(page, "Your w₁", 2, 0, -1);
  const terms = () =>
    Promise.all(["w₁", "w₂", "b"].map((name) => page.textbox(`Your ${name}`).inputValue().then(number)));
  const uprights = (...places) => Promise.all(places.map((x) => hasUpright(page, x)));
  assert.deepEqual(await terms(), [2, 0, -1]);
  const { line } = await page.scene();
  assertNear([line[0][0], line[1][0]], [0.5, 0.5], 1e-9);
  assert.equal((await page.readouts())["Your margin width"], "1");
  assert.deepEqual(await uprights(0, 0.5, 1), [true, true, true]);

  // Each press is a hundredth of a power of ten, so thirty halve w and b.
  await page.slider("Scale w and b").focus();
  await page.keys(...Array(30).fill("ArrowLeft"));
  assertNear(await terms(), [1, 0, -0.5], 0.005);
  assert.deepEqual((await page.scene()).line, line);
  assertNear(number((await page.readouts())["Your margin width"]), 2, 0.01);
  assert.deepEqual(await uprights(-0.5, 0, 0.5, 1, 1.5), [true, false, true, false, true]);

  // The nearest point is half a unit away.
  await page.use("Best scale");
  assert.deepEqual(await terms(), [2, 0, -1]);
});

test("a class is renamed and removed, and Undo takes each back", async (t) => {
  const points = [...PAIR.points, [0, 2, "C"]];
  const page = await open(t, { scene: drawn(PAIR.params, points) });
  const labels = async () => (await page.scene()).points.map((point) => point[2]).join(" ");
  await typeOver(page, "Name of class 2", "dog");
  assert.equal(await labels(), "A dog A dog C");
  assert.ok(await page.button("Class dog").isVisible());

  await typeOver(page, "Name of class 1", "dog");
  assert.match(await page.getByRole("alert").first().textContent(), /class dog already/);
  await page.takeErrors();
  assert.equal(await page.textbox("Name of class 1").inputValue(), "A");

  assert.deepEqual((await page.use("Remove class A")).classes, ["C", "dog"]);
  assert.equal(await labels(), "dog dog C");
  assert.equal(await page.button(/^Remove class/).count(), 0, "two classes stay");
  await page.keys("Escape");
  assert.equal(await page.textbox("Name of class 1").count(), 0, "the keys still reach the menu");

  await page.use("Undo");
  assert.equal(await labels(), "A dog A dog C");
  await page.use("Undo");
  assert.deepEqual((await page.scene()).points, points);
  assert.equal(await page.canUndo(), false);
});

for (const [pointer, options] of Object.entries({
  mouse: {},
  finger: { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true },
})) {
  test(`a point is moved by single presses of a ${pointer}, with no drag`, async (t) => {
    const page = await open(t, { scene: PAIR, ...options });
    const pressAt = async (point) =>
      options.hasTouch ? page.touch([await page.at(point)]) : page.clickAt(point);
    await pressAt([1, 0]);
    await page.button("Move to the next place pressed")[options.hasTouch ? "tap" : "click"]();
    await page.settle();
    await pressAt([2, 1.5]);
    const { points } = await page.scene();
    assertNear(points[1].slice(0, 2), [2, 1.5], 0.05);
    assert.deepEqual(points.toSpliced(1, 1), PAIR.points.toSpliced(1, 1));

    await pressAt([-2, -2]);
    assert.equal((await page.scene()).points.length, 5, "the next press adds a point again");
    await page.use("Undo");
    await page.use("Undo");
    assert.deepEqual((await page.scene()).points, PAIR.points);
  });
}

test("on Iris, Loss names its pair, and another can be chosen", async (t) => {
  const page = await open(t, { scene: { ...preset("iris", { kernel: "linear" }), panels: ["loss"] } });
  const list = page.select("Machine");
  const chosen = () => list.evaluate((list) => list.selectedOptions[0].text);
  const VIRGINICA = [0xb0, 0x3a, 0x9a];
  const classesOnShow = async () => {
    const pixels = await page.pixels("loss");
    return [COLORS.blue, COLORS.orange, VIRGINICA].map((color) => pixels.count(color) > 40);
  };
  assert.equal(await chosen(), "setosa vs versicolor");
  assert.deepEqual(await classesOnShow(), [true, true, false]);

  await list.focus();
  await page.keys("End");
  assert.equal(await chosen(), "versicolor vs virginica");
  assert.deepEqual(await classesOnShow(), [false, true, true]);
  assert.equal(await page.select("Show").inputValue(), await list.inputValue(), "the plot follows");
});

test("a misclassified test point is slashed, until it is dragged to its own side", async (t) => {
  const testPoints = [
    [-2, 2, "A"],
    [2, 2, "A"],
  ];
  const page = await open(t, { scene: { ...PAIR, testPoints, panels: ["test"] } });
  const isSlashed = async (point) => {
    const [pixels, [x, y]] = [await page.pixels(), await page.at(point)];
    const isDark = (reach) =>
      [-1, 0, 1].some((by) => Math.max(...pixels.at([x + reach + by, y - reach])) < 120);
    return isDark(6) && isDark(-6);
  };
  assert.deepEqual(await Promise.all(testPoints.map(isSlashed)), [false, true]);
  assert.match(await page.legend(), /misclassified test point/);

  await page.toggle("Errors");
  assert.equal(await isSlashed([2, 2]), false);
  await page.toggle("Errors");
  await page.use("Close Layers");
  assert.equal(await isSlashed([2, 2]), true);

  await page.drag(await page.at([2, 2]), await page.at([-2, -2]));
  await page.keys("Escape");
  assertNear((await page.scene()).testPoints[1].slice(0, 2), [-2, -2], 0.03);
  assert.equal(await isSlashed([-2, -2]), false);
  assert.doesNotMatch(await page.legend(), /misclassified/);
});
