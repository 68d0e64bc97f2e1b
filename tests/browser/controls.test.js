// Sliders, typed values, kernels and presets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";
import { preset } from "./scenes.js";

test("a slider refits while it is held, is one step, and spans its range", async (t) => {
  const page = await open(t, { scene: preset("moons", { C: 1 }) });
  const params = async () => (await page.scene()).params;
  const { x, y, width, height } = await page.slider("C").boundingBox();
  const along = (share) => [x + share * width, y + height / 2];
  const { machines } = await page.drag(along(0.3), along(0.15), { hold: true });
  const { C } = await params();
  assert.ok(C < 0.1);
  assert.equal(Math.max(...machines[0].coef), C);
  assert.equal(Number(await page.textbox("C value").inputValue()), C);
  await page.mouse.up();
  await page.use("Undo");
  assert.equal((await params()).C, 1);

  const ends = [
    ["C", ["Home"], 1e-3],
    ["C", ["End"], "inf"],
    ["C", ["ArrowLeft"], 1e6],
    ["gamma", ["Home"], 1e-3],
    ["gamma", ["End"], 1e3],
  ];
  for (const [name, keys, value] of ends) {
    await page.slider(name).focus();
    await page.keys(...keys);
    assert.equal((await params())[name], value);
  }
});

test("a typed value is taken exactly, or explained and put back", async (t) => {
  const page = await open(t, { scene: preset("moons") });
  for (const [name, typed, parameter, value] of [
    ["C", "2.345", "C", 2.345],
    ["C", "0,5", "C", 0.5],
    ["gamma", "1e-2", "gamma", 0.01],
    ["sigma", "2", "gamma", 0.125],
  ]) {
    await page.enter(name, typed);
    assert.equal((await page.scene()).params[parameter], value);
  }
  assert.match(await page.part("controls").locator("math").textContent(), /exp.*0\.125/);
  const before = await page.scene();
  for (const [typed, reason] of [
    ["-1", /γ must be positive/],
    ["wide", /γ must be a number/],
    ["1,000", /γ must be a number/],
  ]) {
    await page.enter("gamma", typed);
    assert.equal(await page.getByRole("alert").filter({ hasText: reason }).count(), 1);
    assert.equal(await page.textbox("gamma value").inputValue(), "0.125");
  }
  assert.deepEqual(await page.scene(), before);
});

test("each kernel fits, and offers just its own parameters", async (t) => {
  const page = await open(t, { scene: preset("moons") });
  const parameters = {
    linear: [],
    poly: ["gamma", "degree", "coef0"],
    rbf: ["gamma"],
    laplace: ["gamma"],
    sigmoid: ["gamma", "coef0"],
    bessel: ["gamma", "order"],
    anova: ["gamma", "degree"],
    spline: [],
  };
  const intercepts = new Set();
  for (const [kernel, own] of Object.entries(parameters)) {
    const { status, machines } = await page.choose("Kernel", kernel);
    assert.equal(status, kernel === "sigmoid" ? "stationary" : "optimal");
    intercepts.add(machines[0].intercept);
    for (const name of ["gamma", "degree", "coef0", "order"])
      assert.equal(await page.slider(name).isVisible(), own.includes(name), `${name} of ${kernel}`);
  }
  assert.equal(intercepts.size, 8);
  assert.match(await page.select("Kernel").textContent(), /Gaussian.*hyperbolic tangent/);
});

test("presets load from the menu, Iris in centimetres and with its credit", async (t) => {
  const page = await open(t, { scene: preset("moons") });
  const iris = await page.use("Iris");
  assert.deepEqual([iris.status, iris.classes], ["optimal", ["setosa", "versicolor", "virginica"]]);
  const { points, axes } = await page.scene();
  assert.deepEqual([points.length, points[0], axes.x], [150, [1.4, 0.2, "setosa"], "petal length (cm)"]);
  assert.ok(await page.getByText(/Fisher \(1936\)/).isVisible());
  const { at } = await page.supportVector(0, 2);
  assert.notDeepEqual((await page.drag(at, [at[0] + 40, at[1] + 60])).machines[2], iris.machines[2]);

  await page.use("Sine");
  assert.equal((await page.scene()).params.task, "svr");
  await page.use("Spirals");
  await page.enter("Points", 30);
  await page.enter("Noise", 0.2);
  const sample = await page.scene();
  assert.deepEqual([sample.params.task, sample.points.length, sample.preset.noise], ["svc", 30, 0.2]);
  await page.use("Draw a new sample");
  assert.notDeepEqual((await page.scene()).points, sample.points);
  await page.use("Undo");
  assert.deepEqual((await page.scene()).points, sample.points);
});

test("a bad scene throws, a bad attribute fires `error`, and neither changes anything", async (t) => {
  const page = await open(t, { scene: preset("moons") });
  const before = await page.scene();
  await assert.rejects(
    page.setScene({
      points: [
        [0, 0, "A"],
        [1, "far", "B"],
      ],
    }),
    /points\[1\]/,
  );
  await page.evaluate(() => window.lab.setAttribute("kernel", "cubic"));
  assert.match((await page.takeErrors()).join(), /kernel.*cubic/);
  assert.deepEqual(await page.scene(), before);
});

test("a click on a menu's own text leaves it open, and Escape still closes it", async (t) => {
  const page = await open(t);
  const menus = await page.locator("details.menu").all();
  assert.equal(menus.length, 7);
  for (const menu of menus) {
    await menu.locator("summary").click();
    // Where a menu has no heading, the padding of its sheet is what is not a control.
    await menu.locator(".sheet > *").first().waitFor();
    const heading = menu.locator(".sheet .heading").first();
    if (await heading.count()) await heading.click();
    else await menu.locator(".sheet").click({ position: { x: 12, y: 2 } });
    assert.equal(await menu.getAttribute("open"), "");
    await page.keys("Escape");
    assert.equal(await menu.getAttribute("open"), null);
  }
});
