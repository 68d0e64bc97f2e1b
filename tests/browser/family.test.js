// Hard margin, many classes, weights, regression, ν and one-class, in the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, COLORS, open } from "./harness.js";
import { drawn, PAIR, preset, TRIANGLES } from "./scenes.js";

test("each fit that has no boundary says why, and draws none", async (t) => {
  const page = await open(t, { scene: PAIR });
  const crossed = [
    [-1, -1, "A"],
    [1, 1, "A"],
    [-1, 1, "B"],
    [1, -1, "B"],
  ];
  const lopsided = [...PAIR.points.slice(0, 3), [-2, 2, "A"]];
  const cases = [
    [
      {},
      [
        [0, 0],
        [1, 1],
      ],
      "needs-data",
      /have no classes/,
    ],
    [{ kernel: "linear", C: "inf" }, crossed, "not-separable", /convex hulls meet/],
    [{ C: "inf" }, [...PAIR.points, [1, 0, "A"]], "not-separable", /very same place/],
    [{ kernel: "sigmoid", C: "inf" }, PAIR.points, "unbounded", /has no hard margin/],
    [{ task: "svr", C: "inf" }, PAIR.points, "unbounded", /finite C/],
    [{ task: "nu-svc", nu: 0.9 }, lopsided, "infeasible-nu", /at most 0\.5 /],
    [{ task: "nu-svc", kernel: "linear", nu: 0.1 }, crossed, "infeasible-nu", /no margin remains/],
    [{ C: "inf", gamma: 1e-9 }, crossed, "ill-conditioned", /too thin/],
    [{ kernel: "poly", degree: 10, gamma: 1e40 }, crossed, "ill-conditioned", /Rounding error/],
    [{ kernel: "linear" }, crossed, "optimal", /w = 0/],
  ];
  const inkWithBoundary = (await page.pixels()).count(COLORS.ink);
  for (const [params, points, status, words] of cases) {
    assert.equal((await page.setScene(drawn(params, points))).status, status, String(words));
    assert.match(await page.text("notice"), words);
    assert.doesNotMatch(await page.text("readouts"), /NaN|∞/);
    assert.ok((await page.pixels()).count(COLORS.ink) < inkWithBoundary / 2, String(words));
  }
});

test("a hard margin fails and recovers as a point is dragged back and forth", async (t) => {
  const page = await open(t, { scene: TRIANGLES });
  await page.toggle("Convex hulls");
  assert.ok((await page.pixels()).has(COLORS.ink, await page.at([0.5, 0])), "the shortest link is drawn");
  await page.drag(await page.at([-1, 0]), await page.at([0, 0]), { hold: true });
  for (const x of [2, -0.5, 2.5, 0.5]) {
    await page.mouse.move(...(await page.at([x, 0])));
    const { status, culprits } = await page.settle();
    const isApart = x < 1;
    assert.equal(status, isApart ? "optimal" : "not-separable");
    assert.equal((await page.pixels()).has(COLORS.alert, await page.at([x, 0]), 14), !isApart);
    assert.equal((await page.legend()).includes("overlap of the hulls"), !isApart);
    if (isApart) assertNear(Number((await page.readouts())["Margin width 2/‖w‖"]), 1 - x, 0.02);
    else assert.ok(culprits.includes(0));
  }
});

test("the plot holds still under the pointer while a hard margin fails", async (t) => {
  const page = await open(t, { scene: TRIANGLES });
  // The legend and the readouts change with the status, and wrap differently at each width.
  for (const width of [1100, 900]) {
    await page.setViewportSize({ width, height: 700 });
    await page.setScene({ ...TRIANGLES, panels: ["lift"] });
    const [held, inside, corner] = await Promise.all(
      [
        [-1, 0],
        [2, 0],
        [3, -2],
      ].map(page.at),
    );
    assert.equal((await page.drag(held, inside, { hold: true })).status, "not-separable");
    assertNear(await page.at([3, -2]), corner, 0.5);
    await page.mouse.up();
  }
});

test("opposite duplicates do not hide the other points inside a hull", async (t) => {
  const page = await open(t, { scene: TRIANGLES });
  // A's hull holds the B at (1, 0), whose mark is all that is red around it.
  const around = [
    [-3, 2, "A"],
    [-3, -2, "A"],
    [3, 2, "A"],
    [3, -2, "A"],
    [1, 0, "B"],
  ];
  for (const points of [around, [...around, [-1, 1, "B"], [-1, 1, "A"]]]) {
    await page.setScene({ ...TRIANGLES, points });
    const [x, y] = await page.at([1, 0]);
    assert.ok((await page.pixels()).has(COLORS.alert, [x + 10, y + 4], 5), `of ${points.length} points`);
  }
});

test("the legend lists no boundary where w = 0", async (t) => {
  const page = await open(t, {
    scene: drawn({ kernel: "linear" }, [
      [0, 0, "A"],
      [0, 0, "B"],
    ]),
  });
  assert.match(await page.text("notice"), /no boundary and no margin/);
  assert.doesNotMatch(await page.legend(), /boundary f = 0|margins f/);
});

test("many classes: pairs or each against the rest, one machine on show, and up to ten", async (t) => {
  const iris = preset("iris", { kernel: "linear" });
  const page = await open(t, { scene: iris });
  assert.match((await page.readouts())["Support vectors"], /of 150$/);
  assert.doesNotMatch(await page.legend(), /tied vote/);
  // The three pairs' lines cross well above the flowers.
  await page.setScene({ ...iris, window: { x: [-30, 30], y: [-10, 40] } });
  assert.match(await page.legend(), /tied vote/);
  await page.setScene(iris);
  const before = await page.choose("Show", "versicolor vs virginica");
  assert.equal(
    (await page.readouts())["Support vectors"],
    `${before.machines[2].coef.filter(Boolean).length} of 100`,
  );
  assert.match(await page.legend(), /margins f = ±1/);
  const after = await page.drag(await page.at([1.9, 0.4]), await page.at([2.4, 0.7]));
  assert.notDeepEqual(after.machines[0], before.machines[0]);
  assert.deepEqual(after.machines[2], before.machines[2], "a setosa is nothing to this pair");

  await page.choose("Many classes", "ovr");
  await page.choose("Show", "setosa vs the rest");
  assert.match((await page.readouts())["Support vectors"], /of 150( \(α uses \d+\))?$/);

  await page.setScene(
    drawn(
      {},
      [..."ABCDEFGHI"].map((label, index) => [index * 0.8 - 3, index % 3, label]),
    ),
  );
  await page.use("Add a class");
  const { classes, machines } = await page.clickAt([0, -2]);
  assert.deepEqual([classes.join(""), machines.length], ["ABCDEFGHIJ", 45]);
  await (await page.reveal("textbox", "Name of class 10")).waitFor();
  assert.ok(await page.button("Add a class").isHidden());
});

test("a class's weight scales its bound on α", async (t) => {
  const page = await open(t, { scene: preset("imbalanced", { kernel: "linear", C: 0.01 }) });
  const bounds = async () => {
    const { coef } = (await page.settle()).machines[0];
    return [-Math.min(...coef), Math.max(...coef)];
  };
  await page.enter("Weight of B", 3);
  assertNear(await bounds(), [0.01, 0.03], 1e-12);
  await page.toggle("Balanced weights");
  const { points } = await page.scene();
  const balanced = ["A", "B"].map(
    (label) => points.length / (2 * points.filter((point) => point[2] === label).length),
  );
  assertNear(
    await bounds(),
    balanced.map((weight) => 0.01 * weight),
    1e-12,
  );
});

test("regression draws the flattest line that its tube allows, and follows a drag", async (t) => {
  const points = [-2, -1, 0, 1, 2].map((x) => [x, x / 2, x < 0 ? "A" : "B"]);
  const page = await open(t, { scene: drawn({ kernel: "linear", C: 100 }, points) });
  await page.choose("Task", "svr");
  await page.enter("epsilon", 0.5);
  const readouts = await page.readouts();
  assert.deepEqual(
    ["f(x) = w·x + b", "Support vectors", "Training R²", "Training RMSE"].map((label) => readouts[label]),
    ["0.25 x₁ + 0", "2 of 5", "0.75", "0.354"],
  );
  assert.ok((await page.pixels()).has(COLORS.ink, await page.at([3, 0.75])));
  await page.toggle("Least-squares line");
  assert.ok((await page.pixels()).has(COLORS.rival, await page.at([3, 1.5]), 6));

  await page.drag(await page.at([2, 1]), await page.at([2, 1.4]));
  assertNear(parseFloat((await page.readouts())["f(x) = w·x + b"]), 0.35, 0.01);
  await page.use("Undo");
  await page.enter("epsilon", 2);
  assert.equal((await page.readouts())["Support vectors"], "0 of 5");
  for (const task of ["nu-svr", "one-class", "nu-svc", "svc"]) {
    await page.choose("Task", task);
    assert.deepEqual((await page.scene()).points, points, task);
  }
});

test("ν stands between the two shares that it bounds", async (t) => {
  const page = await open(t, { scene: preset("moons") });
  for (const [name, task, violators] of [
    ["moons", "nu-svc", "Margin errors"],
    ["moons", "one-class", "Outliers"],
    ["sine", "nu-svr", "Outside the tube"],
  ]) {
    await page.setScene(preset(name, { task }));
    const { coef } = (await page.enter("nu", 0.3)).machines[0];
    const [below, nu, above] = (await page.readouts())[`${violators} ≤ ν ≤ support vectors`]
      .split(" ≤ ")
      .map(parseFloat);
    assert.ok(below > 0 && below <= 30 && nu === 30 && above >= 30, task);
    assertNear(above, (100 * coef.filter(Boolean).length) / coef.length, 0.051);
  }
});

test("standardising changes the fit, and leaves points and axes in their units", async (t) => {
  const page = await open(t, { scene: preset("penguins", { standardize: false }) });
  const supportVectors = async () => parseInt((await page.readouts())["Support vectors"]);
  const [before, raw] = [await page.scene(), await supportVectors()];
  await page.toggle("Standardise features");
  assertNear((await page.settle()).scaling.mean, [43.92, 4201.75], 0.01);
  assert.ok((await supportVectors()) < raw / 2);
  assert.deepEqual(await page.scene(), { ...before, params: { ...before.params, standardize: true } });
});

test("an indefinite kernel settles to one fit, whatever led to it", async (t) => {
  const page = await open(t, { scene: preset("spirals", { kernel: "sigmoid", C: 10 }) });
  const first = await page.settle();
  assert.match(await page.text("notice"), /not positive semidefinite/);
  const { at } = await page.supportVector();
  const dragged = await page.drag(at, await page.at([0.3, 0.3]), { steps: 6 });
  assert.notDeepEqual(dragged, first);
  assert.deepEqual(await page.use("Undo"), first);
  assert.deepEqual(await page.use("Redo"), dragged);
  const reloaded = await open(t, { scene: await page.scene() });
  assert.deepEqual(await reloaded.settle(), dragged);
});

test("similarity tints the plane around the selected point", async (t) => {
  const page = await open(t, { scene: { ...PAIR, params: { kernel: "rbf" } } });
  await page.toggle("Similarity to the selected point");
  await page.clickAt([-3, 1]);
  const pixels = await page.pixels();
  const [near, further, far] = await Promise.all(
    [
      [-2.7, 1.3],
      [-2.3, 1.7],
      [2.7, 2.3],
    ].map(async (place) => pixels.at(await page.at(place))),
  );
  assert.ok(near[0] < far[0] - 60 && near[2] > near[0] && near[2] < near[0] + 30, "it is slate");
  assert.ok(near[0] < further[0] && further[0] < far[0], "it fades with distance");
});
