// Own features, the staged lift, and points on a line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMessage } from "./exchange.js";
import { assertNear, COLORS, open } from "./harness.js";
import { MODULE } from "./hosts.js";
import { PAIR } from "./scenes.js";

const RINGS = {
  preset: { name: "circles" },
  params: { kernel: "rbf", C: 100, gamma: 0.7 },
  panels: ["lift"],
};
const BOWL = { ...RINGS, lift: "features", features: ["x1", "x2", "x1^2 + x2^2"] };
const STAGES = ["flat", "tilt", "rise", "gap", "plane", "cut", "drop"];

const start = (t, scene, options) => open(t, { scene, reducedMotion: "reduce", ...options });
const measure = (page, name) => page.evaluate((name) => window.lab.measure(name), name);
const accuracy = async (page) => parseFloat((await page.readouts())["Training accuracy"]);
const caption = (page) => page.part("lift").getByRole("status").textContent();

test("a typed formula changes the model, and Undo and a reload keep step", async (t) => {
  const page = await start(t);
  await page.choose("What to lift by", "Choose your own features");
  const before = await accuracy(page);
  assert.ok(before < 100);

  await page.fillIn("Feature 3", "x1^3");
  assert.equal(await accuracy(page), 100);
  assert.match(await page.text("readouts"), /x₁³/);
  assert.equal(await measure(page, "featureAccuracy"), await measure(page, "accuracy"));

  await page.use("Undo");
  assert.equal(await page.textbox("Feature 3").inputValue(), "x1^2 + x2^2");
  assert.equal(await accuracy(page), before);

  const fit = await page.use("Redo");
  await page.reload();
  assert.deepEqual((await page.settle()).machines, fit.machines);
  assert.equal(await page.textbox("Feature 3").inputValue(), "x1^3");
});

test("own features set the kernel aside, even with the panel closed, and give it back", async (t) => {
  const page = await start(t, RINGS);
  const byKernel = await page.settle();
  const byFeatures = await page.choose("What to lift by", "Choose your own features");
  assert.notDeepEqual(byFeatures.machines, byKernel.machines);
  assert.deepEqual((await page.use("Close Lifted view")).machines, byFeatures.machines);
  const again = await page.use("Back to the kernel");
  assertNear(again.machines[0].intercept, byKernel.machines[0].intercept, 1e-3);
  assert.equal(await page.textbox("gamma value").inputValue(), "0.7");
});

test("a bad formula keeps its text, names the place and changes nothing", async (t) => {
  const page = await start(t, BOWL);
  const [scene, field] = [await page.scene(), page.textbox("Feature 3")];
  for (const [formula, message] of [
    ["x1^^2", /Feature 3: .+ at character 4/],
    ["sin(x1", /closing bracket is missing/],
    ["x3", /“x3” has no meaning/],
    ["log(x1)", /undefined or too large at the point \(/],
    ["x1+".repeat(70) + "x1", /at most 200 characters/],
  ]) {
    await page.fillIn("Feature 3", formula);
    await assertMessage(page, message);
    assert.equal(await field.inputValue(), formula);
    assert.equal(await field.getAttribute("aria-invalid"), "true");
    assert.deepEqual(await page.scene(), scene);
  }
  await page.takeErrors();
  await page.fillIn("Feature 3", "abs(x1)");
  assert.notEqual(await field.getAttribute("aria-invalid"), "true");
  assert.doesNotMatch((await page.getByRole("alert").allTextContents()).join(), /Feature/);
});

test("the weighted monomials give the polynomial kernel's f", async (t) => {
  const page = await start(t, BOWL);
  await page.use("All monomials up to degree 2");
  assert.equal((await page.scene()).features.length, 5);
  await page.toggle("Weighted as in the kernel");
  await page.getByText(/5 features.+Both give the same f/).waitFor();
});

test("the keyboard steps through the stages, and the plot waits until they are left", async (t) => {
  const page = await start(t, BOWL);
  await page.button("Step through").focus();
  await page.keys("Enter");
  for (const stage of STAGES) {
    assert.equal(await measure(page, "stage"), stage);
    assert.equal(await page.part("plot").isVisible(), false, stage);
    assert.equal(await page.part("readouts").isVisible(), false, stage);
    await page.keys("PageDown");
  }
  assert.match(await caption(page), /that cut is the boundary/);
  for (const stage of STAGES.toReversed()) {
    assert.equal(await measure(page, "stage"), stage);
    await page.keys("PageUp");
  }
  await page.keys("Space");
  assert.equal(await measure(page, "stage"), "tilt");
  await page.keys("Escape");
  assert.equal(await measure(page, "stage"), null);
  assert.ok(await page.part("plot").isVisible());
});

test("a finger steps through the stages, on buttons that keep their places", async (t) => {
  const page = await start(t, BOWL, {
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  const tap = (name) => page.button(name).tap().then(page.settle);
  await tap("Lifted view");
  await tap("Step through");
  const place = await page.button("Next stage").boundingBox();
  for (const stage of STAGES.slice(1)) {
    assert.deepEqual(await page.button("Next stage").boundingBox(), place, stage);
    await tap("Next stage");
    assert.equal(await measure(page, "stage"), stage);
    assert.equal(await page.part("plot").isVisible(), false);
  }
  assertNear((await page.button("Previous stage").boundingBox()).y, place.y, 2);
  await tap("Previous stage");
  assert.equal(await measure(page, "stage"), "cut");
  await tap("Leave the stages");
  await tap("Plot");
  assert.ok(await page.part("plot").isVisible());
});

test("a clicker adds an RBF's bumps one by one, and then goes on to the next saved scene", async (t) => {
  const page = await start(t, { ...PAIR, params: RINGS.params, panels: ["lift"] });
  await page.use("Present");
  for (const name of ["Step through", "Save scene", "Leave the stages", "Blobs", "Save scene"])
    await page.use(name);
  await page.keys("PageUp", "PageDown");
  for (const count of [1, 2, 3, 4]) {
    await page.keys("PageDown");
    assert.match(await caption(page), new RegExp(`Support vector ${count} of 4`));
  }
  await page.keys(...Array(5).fill("PageDown"));
  assert.equal(await measure(page, "stage"), "drop");
  await page.keys("PageDown");
  assert.equal(await measure(page, "preset"), "blobs");
  assert.ok(await page.part("plot").isVisible());
});

test("Top, Side and Edge-on turn the camera", async (t) => {
  const page = await start(t, RINGS);
  for (const [name, tilt] of Object.entries({ Top: Math.PI / 2, Side: 0, "Edge-on": 0 })) {
    await page.use(name);
    assertNear((await page.scene()).camera.tilt, tilt, 1e-6);
  }
});

test("clicks put points on a line, and x² parts them", async (t) => {
  const page = await start(t, { ...RINGS, params: { kernel: "linear", C: 100 } });
  await page.use("Empty line");
  for (const x of [-0.5, 0.5]) await page.clickAt([x, 0.3]);
  await page.use("Class B");
  for (const x of [-2, 2]) await page.clickAt([x, -0.3]);
  const places = (await page.scene()).points.map(([x, y]) => [x, y]);
  assertNear(places, [-0.5, 0, 0.5, 0, -2, 0, 2, 0], 0.02);
  assert.ok((await accuracy(page)) < 100);

  await page.choose("What to lift by", "Choose your own features");
  assert.equal(await page.textbox("Feature 2").inputValue(), "x1^2");
  assert.equal(await accuracy(page), 100);
  await page.fillIn("Feature 3", "x2");
  await assertMessage(page, /lie on a line, so they have no x2/);
  await page.takeErrors();
});

test("a table of one feature and classes gives points on a line", async (t) => {
  const page = await start(t, BOWL);
  const buffer = Buffer.from("dose,outcome\n1.5,no\n2.5,no\n4.5,yes\n5.5,yes\n8.5,no\n9.5,no\n");
  await page.press("Open");
  await page.getByLabel("File to open").setInputFiles({ name: "doses.csv", mimeType: "text/csv", buffer });
  await page.use("Use these points");
  const { axes, points } = await page.scene();
  assert.deepEqual([axes.x, axes.oneFeature, points.length], ["dose", true, 6]);
  await page.choose("What to lift by", "Choose your own features");
  assert.equal(await accuracy(page), 100);
  await page.use("Undo");
  assert.equal(await page.textbox("Feature 3").inputValue(), "x1^2 + x2^2");
});

test("pointing at a point in either view marks it in both", async (t) => {
  const page = await start(t, { ...PAIR, panels: ["lift"] });
  const both = async () => [await page.pixels("plot"), await page.pixels("lift")];
  const plain = await both();
  const marked = async () => (await both()).map((picture, index) => picture.difference(plain[index]) > 0);
  await page.mouse.move(...(await page.at([3, -1])));
  assert.deepEqual(await marked(), [true, true]);
  await page.mouse.move(0, 0);
  assert.deepEqual(await marked(), [false, false]);

  await page.mouse.move(...placeOf(plain[1], COLORS.orange));
  assert.deepEqual(await marked(), [true, true]);
  assert.match(await page.text("inspector"), /^B \(/);
});

/** A `[clientX, clientY]` at which a picture has this colour. */
function placeOf(picture, color) {
  const { left, top, right, bottom } = picture.box;
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) if (picture.has(color, [x, y], 0)) return [x, y];
  assert.fail(`nothing is of the colour ${color}`);
}

test("a bare lift is a figure of its own, which attributes set up and stage", async (t) => {
  const html = `${MODULE}<svm-lab bare main="lift" preset="circles" c="100" features="x1, x2, x1^2 + x2^2"></svm-lab>`;
  const page = await start(t, undefined, { html, viewport: { width: 760, height: 700 } });
  assert.equal(await page.part("plot").isVisible(), false);
  assert.deepEqual(await page.getByRole("button").allTextContents(), ["Flatten", "Step through"]);
  assert.deepEqual([await measure(page, "lift"), await measure(page, "accuracy")], ["features", 1]);
  const box = await page.locator("svm-lab").boundingBox();

  await page.evaluate(() => window.lab.setAttribute("stage", "gap"));
  await page.settle();
  assert.match(await caption(page), /a gap opens/);
  assert.deepEqual(await page.locator("svm-lab").boundingBox(), box, "the page around it stays still");
  await page.use("Next stage");
  assert.match(await caption(page), /parts them/);
});

test("without the kernel's control, the lift cannot change the model", async (t) => {
  const scene = { preset: { name: "circles" }, controls: ["c"] };
  const page = await open(t, { scene });
  const options = await page.select("What to lift by").locator("option").allTextContents();
  assert.deepEqual(options, ["The surface z = f(x)", "The kernel’s feature space"]);
  await page.setScene({ ...scene, lift: "features" });
  assert.equal(await page.select("What to lift by").count(), 0);
});
