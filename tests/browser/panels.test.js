// The panels, and the comparisons that are drawn on the plot.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Svm } from "../../dist/svm-lab.js";
import { assertNear, COLORS, open } from "./harness.js";
import { drawn, PAIR, preset, TRIANGLES } from "./scenes.js";

const TITLES = {
  lift: "Lifted view",
  table: "Table",
  gram: "Gram matrix",
  steps: "Solver steps",
  loss: "Loss",
  test: "Test error",
  tune: "Tuning",
};
const COLUMNS = { number: 0, x: 1, y: 2, class: 3, alpha: 4, slack: 5, value: 6, state: 7, share: 8 };

const withPanels = (scene, ...panels) => ({ ...scene, panels });
const number = (text) => parseFloat(text.replace("−", "-"));

/** The harness's page, with helpers for the panels. */
async function start(t, scene) {
  const page = await open(t, { scene, reducedMotion: "reduce", viewport: { width: 1280, height: 900 } });
  return Object.assign(page, {
    /** A panel's readouts, by their labels. */
    async numbers(panel) {
      await page.settle();
      return Object.fromEntries(
        await page
          .part(panel)
          .locator("dt")
          .evaluateAll((terms) =>
            terms.map((term) => [term.textContent, term.nextElementSibling.textContent]),
          ),
      );
    },

    /** One column of the table's rows on show. */
    async column(name) {
      await page.settle();
      const cells = page.part("table").locator(`tr:not([data-empty]) td:nth-child(${COLUMNS[name] + 1})`);
      return cells.evaluateAll((cells) =>
        cells.map((cell) => cell.querySelector("input")?.value ?? cell.textContent),
      );
    },

    /** Waits for the long jobs, which `settled` does not, and gives a panel's text. */
    async finished(panel) {
      await page.settle();
      await page.waitForFunction(
        (panel) => !panel.querySelector('[data-busy], progress:not([value="1"])'),
        await page.part(panel).elementHandle(),
      );
      return page.text(panel);
    },

    /** Clicks at shares of the width and height of a panel's first chart. */
    async clickChart(panel, across, down) {
      const canvas = page.part(panel).locator("canvas:not([data-webgl])").first();
      const { width, height } = await canvas.boundingBox();
      await canvas.click({ position: { x: across * width, y: down * height } });
      return page.settle();
    },

    message: () => page.getByRole("alert").first().textContent(),
  });
}

test("ISLR exercise 9.3 can be done in the page alone", async (t) => {
  const page = await start(t);
  await page.toggle("Lifted view");
  await page.use("Clear");
  await page.choose("Kernel", "linear");
  await page.enter("C", "inf");
  await page.toggle("Table");
  for (const [x, y, label] of [
    [3, 4, "Red"],
    [2, 2, "Red"],
    [4, 4, "Red"],
    [1, 4, "Red"],
    [2, 1, "Blue"],
    [4, 3, "Blue"],
    [4, 1, "Blue"],
  ]) {
    await page.textbox("New x").fill(String(x));
    await page.textbox("New y").fill(String(y));
    await page.fillIn("New class", label);
  }
  const answer = {
    w: "(−2, 2)",
    b: "1",
    "Margin width": "0.70711",
    "Slack used, Σξ": "0",
    Primal: "4",
    Dual: "4",
    Gap: "0",
  };
  assert.deepEqual(await page.numbers("table"), answer);
  assert.deepEqual(await page.column("value"), ["3", "1", "1", "7", "1", "1", "5"]);
  assert.deepEqual(
    (await page.column("state")).flatMap((state, row) => (state === "on the margin" ? [row + 1] : [])),
    [2, 3, 5, 6],
  );

  // Typed points are brought into view.
  const before = await page.settle();
  const after = await page.drag(await page.at([4, 1]), await page.at([3.7, 1.3]));
  assertNear((await page.scene()).points[6].slice(0, 2), [3.7, 1.3], 0.05);
  assertNear(after.machines[0].coef, before.machines[0].coef, 1e-9);
  assert.deepEqual(await page.numbers("table"), answer);
});

test("each panel opens from Look inside, follows a drag before it ends, and leaves the page when closed", async (t) => {
  const page = await start(t, {
    preset: { name: "moons", size: 40, noise: 0.7 },
    params: { C: 10 },
    holdout: { seed: 1 },
    panels: [],
  });
  for (const [panel, title] of Object.entries(TITLES)) {
    assert.equal(await page.part(panel).count(), 0);
    await page.toggle(title);
    assert.equal(await page.getByRole("group", { name: title, exact: true }).count(), 1);
    const look = async () => {
      const text = await page.finished(panel);
      return ["table", "test", "tune"].includes(panel)
        ? text
        : Buffer.concat([(await page.pixels(panel)).data, Buffer.from(text)]).toString("base64");
    };
    if (panel === "steps") await page.slider("Step").press("End");
    // Taking hold of the point selects it, which is a change already.
    const { at, point } = await page.supportVector();
    await page.drag(at, [at[0] + 8, at[1]], { steps: 1, hold: true });
    const before = await look();
    await page.mouse.move(...(await page.at([-point[0], -point[1] + 0.8])));
    assert.ok((await look()) !== before, `${panel} stood still`);
    await page.mouse.up();
    await page.use("Undo");
    await page.use(`Close ${title}`);
    assert.equal(await page.part(panel).count(), 0);
  }
});

test("a point picked anywhere is picked everywhere", async (t) => {
  const page = await start(t, withPanels(PAIR, "table"));
  const selected = () => page.part("table").locator("tr[data-selected] button").allTextContents();
  await page.clickAt([3, -1]);
  assert.deepEqual(await selected(), ["4"]);

  for (const panel of ["lift", "gram", "loss"]) {
    await page.setScene(withPanels(PAIR, "table", panel));
    await page.front(TITLES[panel]);
    const before = [await page.pixels(), await page.pixels(panel)];
    await page.front("Table");
    await page.use("Select point 3");
    await page.front(TITLES[panel]);
    await page.mouse.move(0, 0);
    assert.ok((await page.pixels()).difference(before[0]) > 0, "the plot");
    assert.ok((await page.pixels(panel)).difference(before[1]) > 0, panel);
  }
  await page.part("loss").locator("[tabindex='0']").press("n");
  await page.front("Table");
  assert.match((await selected()).join(), /^[124]$/);

  // By class and then from left to right, the order is 3, 1, 2, 4.
  await page.setScene(withPanels(PAIR, "table", "gram"));
  await page.front("Gram matrix");
  // The matrix is a square in the middle of its canvas.
  const { width, height } = (await page.pixels("gram")).box;
  const side = Math.min(width, height);
  await page.clickChart("gram", 0.5 + (0.15 * side) / width, 0.5 - (0.3 * side) / height);
  assert.match(await page.text("gram"), /K = −3 between points 3 and 2/);
  await page.front("Table");
  assert.deepEqual(await selected(), ["3"]);
});

test("a panel that does not apply says why", async (t) => {
  const page = await start(t, PAIR);
  const cases = [
    ["lift", { task: "svr" }, /nothing to lift/],
    ["lift", { kernel: "sigmoid" }, /no feature space/, { lift: "kernel" }],
    ["lift", { task: "one-class" }, /for classification/, { lift: "features" }],
    ["steps", { task: "nu-svc" }, /those of C-SVC/],
    ["steps", { C: "inf" }, /finite C/],
    ["steps", {}, /two classes/, { points: [[0, 0, "A"]] }],
    ["tune", { task: "one-class" }, /no labels/],
    ["tune", { task: "nu-svc" }, /does not have/],
    ["tune", {}, /at least five points/],
    [
      "table",
      { kernel: "linear" },
      /reveal the optimum/,
      {
        line: [
          [0, 0],
          [0, 1],
        ],
      },
    ],
  ];
  for (const [panel, params, reason, more] of cases) {
    await page.setScene({ ...PAIR, params, panels: [panel], ...more });
    assert.match(await page.finished(panel), reason);
  }
});

test("the ellipse defeats (x, y, xy) and yields to (x², y², xy)", async (t) => {
  const page = await start(t, withPanels(preset("ellipse", { C: 100 }), "lift"));
  await page.choose("What to lift by", "Choose your own features");
  const share = async (...features) => {
    for (const [index, formula] of features.entries()) await page.fillIn(`Feature ${index + 1}`, formula);
    return parseFloat((await page.readouts())["Training accuracy"]);
  };
  assert.ok((await share("x1", "x2", "x1*x2")) < 90);
  assert.equal(await share("x1^2", "x2^2", "x1*x2"), 100);
  assert.equal((await page.pixels()).count(COLORS.rival), 0, "there is no second model");
});

test("the kernel's space does not flip during a drag", async (t) => {
  // On circles the two leading components are nearly tied, so an eigensolver alone would swap them.
  const scene = { ...withPanels(preset("circles"), "lift"), lift: "kernel" };
  const page = await start(t, scene);
  const kept = (before, after) => {
    const { left, top, width, height } = before.box;
    const places = Array.from({ length: Math.floor(width / 2) * Math.floor(height / 2) }, (_, index) => [
      left + 2 * (index % Math.floor(width / 2)),
      top + 2 * Math.floor(index / Math.floor(width / 2)),
    ]);
    const marks = places.filter((place) => before.has(COLORS.orange, place, 0));
    assert.ok(marks.length > 50);
    return marks.filter((place) => after.has(COLORS.orange, place, 2)).length / marks.length;
  };
  const first = await page.pixels("lift");
  await page.setScene({ ...scene, camera: { turn: Math.PI - 0.36, tilt: 0.66, zoom: 1 } });
  const flipped = kept(first, await page.pixels("lift"));
  assert.ok(flipped < 0.75, `a half turn keeps ${flipped} of the marks in place`);

  await page.setScene(scene);
  const { at } = await page.supportVector();
  await page.drag(at, [at[0] + 6, at[1]], { steps: 1, hold: true });
  let before = await page.pixels("lift");
  for (let step = 1; step <= 10; step++) {
    await page.mouse.move(at[0] + 6 + 3 * step, at[1] + 2 * step);
    const after = await page.pixels("lift");
    assert.ok(kept(before, after) > 0.85, `step ${step} keeps ${kept(before, after)}`);
    before = after;
  }
  assert.ok(before.difference(first) > 0);
});

test("the table sorts, edits, pastes, snaps and probes at 10,000 rows", async (t) => {
  const page = await start(t, {
    preset: { name: "blobs", size: 9997 },
    params: { kernel: "linear" },
    panels: ["table"],
  });
  const table = page.part("table");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("0.5\t2.5\tA\n-0.5\t-2.5\tB\n1.25\t2.75\tA\n"));
  await page.textbox("New x").press("ControlOrMeta+v");
  await page.settle();
  const { points } = await page.scene();
  assert.deepEqual(points.slice(9997), [
    [0.5, 2.5, "A"],
    [-0.5, -2.5, "B"],
    [1.25, 2.75, "A"],
  ]);
  assert.equal(await table.getByRole("table").getAttribute("aria-rowcount"), "10001");
  // The page holds only the rows that fit, each 26 pixels tall, under their headings.
  const { height } = await table.getByRole("group", { name: "Points" }).boundingBox();
  const rows = (await table.locator("tr").count()) - 1;
  assert.ok(rows >= 11 && (rows + 1) * 26 <= height, `${rows} rows in ${height} pixels`);

  await table.getByRole("group", { name: "Points" }).press("End");
  await page.button("Select point 10000").waitFor();
  await page.fillIn("x₁ of point 10000", "−1.5");
  await page.fillIn("class of point 10000", "B");
  assert.deepEqual((await page.scene()).points[9999], [-1.5, 2.75, "B"]);

  await table.getByRole("group", { name: "Points" }).press("Home");
  await page.button("Select point 1").waitFor();
  const byX = [...points.keys()].sort((a, b) => points[a][0] - points[b][0]).map((row) => String(row + 1));
  await page.use("x₁");
  assert.deepEqual(await page.column("number"), byX.slice(0, rows));
  await page.keys("Enter");
  assert.deepEqual(await page.column("number"), byX.slice(-rows).reverse());

  await page.fillIn("Probe x", 1);
  const { coef, intercept } = (await page.fillIn("Probe y", 2)).machines[0];
  const shares = (await page.scene()).points.map(([x, y], row) => coef[row] * (x + 2 * y));
  assertNear(
    number((await page.text("table")).match(/, f = (\S+)\./)[1]),
    shares.reduce((sum, share) => sum + share, intercept),
    0.01,
  );
  await page.use("share");
  assertNear((await page.column("share")).map(number), shares.sort((a, b) => a - b).slice(0, rows), 0.01);

  await page.choose("Grid", "0.5");
  await page.keys("Escape");
  await page.drag(await page.at([-1.5, 2.75]), await page.at([-0.9, 2.1]));
  assert.deepEqual((await page.scene()).points[9999], [-1, 2, "B"]);
});

test("the table refuses what is not a number, and puts the old one back", async (t) => {
  const page = await start(t, withPanels(PAIR, "table"));
  await page.fillIn("x₁ of point 2", "two");
  assert.match(await page.message(), /x₁/);
  await page.takeErrors();
  assert.equal(await page.textbox("x₁ of point 2").inputValue(), "1");
  assert.deepEqual((await page.scene()).points, PAIR.points);
});

test("under standardising, the table's margin width is 2/‖w‖ of the w beside it, or says that it is not", async (t) => {
  const page = await start(
    t,
    withPanels({ ...PAIR, params: { ...PAIR.params, standardize: true } }, "table"),
  );
  const entries = Object.entries(await page.numbers("table"));
  const [[, w], [label, width]] = [entries[0], entries.find(([label]) => label.startsWith("Margin width"))];
  const fromW = 2 / Math.hypot(...w.slice(1, -1).split(", ").map(number));
  assert.ok(
    /standardised/.test(label) || Math.abs(number(width) - fromW) < 1e-3,
    `w = ${w}, but "${label}" is ${width}`,
  );
});

test("keeping only the support vectors moves nothing, or says why it did", async (t) => {
  const page = await start(t, PAIR);
  const cases = [
    [preset("moons", { C: 10 }), /nothing moved/],
    [preset("sine", { C: 10, epsilon: 0.3 }), /nothing moved/],
    [preset("moons", { C: 10, standardize: true }), /did move: standardising/],
    [preset("moons", { task: "nu-svc", nu: 0.3 }), /did move: ν is a share/],
    [preset("imbalanced", { classWeight: "balanced" }), /did move: balanced weights/],
    [
      drawn({ kernel: "linear", C: 0.1 }, [
        [-1, 0, "A"],
        [1, 0, "B"],
        [3, 0, "B"],
      ]),
      /did move: no α lay strictly between/,
    ],
  ];
  for (const [scene, verdict] of cases) {
    const [{ coef, intercept }] = (await page.setScene(withPanels(scene, "table"))).machines;
    const support = (await page.scene()).points.filter((_, row) => coef[row] !== 0);
    const [after] = (await page.use("Keep only the support vectors")).machines;
    assert.deepEqual((await page.scene()).points, support);
    assert.match(await page.message(), verdict);
    assert.equal(
      Math.abs(after.intercept - intercept) < 1e-5,
      verdict.source === "nothing moved",
      `b under ${verdict}`,
    );
    assert.match(await page.legend(), /pinned/);
  }
});

test("your own line is judged as it is dragged, and the optimum stays hidden until asked for", async (t) => {
  const page = await start(t, { ...TRIANGLES, snap: 0.5 });
  await page.toggle("Draw your own line");
  assert.equal((await page.pixels()).count(COLORS.support), 0);
  const place = async (...ends) => {
    for (const [index, end] of ends.entries())
      await page.drag(await page.at((await page.scene()).line[index]), await page.at(end));
    return Object.values(await page.readouts());
  };
  assert.deepEqual(await place([0.5, -1], [0.5, 1]), ["0", "1", "2"]);
  assert.deepEqual(await place([2, -1], [2, 1]), ["1", "none", "none"]);
  await page.use("Reveal the optimum");
  assert.ok((await page.pixels()).count(COLORS.support) > 0);
  assert.deepEqual(await place([0, -1], [0, 1]), ["0 (optimum 0)", "2 (optimum 2)", "0.5 (optimum 0.5)"]);
  assert.deepEqual((await page.scene()).points, TRIANGLES.points);
  await page.use("Done");
  assert.equal((await page.scene()).line, undefined);
});

test("your own line never beats what is called the optimum", async (t) => {
  const page = await start(t, {
    ...TRIANGLES,
    line: [
      [0, -1],
      [0, 1],
    ],
    revealed: true,
  });
  await page.choose("Kernel", "rbf");
  const [, own, best] =
    Object.values(await page.readouts())
      .at(-1)
      .match(/^(\S+) \(optimum (\S+)\)$/) ?? [];
  assert.ok(
    own === undefined || number(own) >= number(best),
    `the line's objective is ${own}, and the optimum's ${best}`,
  );
  assert.equal((await page.scene()).params.kernel, "rbf");
});

test("Pin leaves a ghost where the boundary was", async (t) => {
  const page = await start(t, PAIR);
  await page.toggle("Pin this boundary");
  assert.match(await page.legend(), /pinned/);
  await page.drag(await page.at([1, 0]), await page.at([2.4, 0]));
  const [place, pinned] = [await page.at([0, 2.2]), await page.pixels()];
  await page.toggle("Pin this boundary");
  const plain = await page.pixels();
  assert.ok(pinned.at(place).every((channel, index) => channel < plain.at(place)[index] - 20));
  assert.doesNotMatch(await page.legend(), /pinned/);
});

test("SMO's steps, played or scrubbed, end at the lab's model", async (t) => {
  const page = await start(
    t,
    withPanels({ preset: { name: "moons", size: 12 }, params: { C: 1 } }, "table", "steps"),
  );
  const optimum = number((await page.numbers("table")).Dual);
  await page.front("Solver steps");
  assert.match(await page.finished("steps"), /starts from α = 0/);
  await page.use("Step forward");
  const first = await page.text("steps");
  assert.match(first, /Step 1 of \d+: points \d+ and \d+/);
  await page.use("Step forward");
  await page.use("Step back");
  assert.equal(await page.text("steps"), first);

  await page.slider("Step").press("End");
  const end = await page.finished("steps");
  const [, primal, dual] = end.match(/the boundary is the lab’s own\. Primal (\S+), dual (\S+)\./);
  assertNear([primal, dual].map(number), [optimum, optimum], 2e-3);

  await page.use("Play");
  await page.use("Pause");
  assert.notEqual(await page.finished("steps"), end);
  await page.use("Play");
  assert.equal(await page.finished("steps"), end);
});

test("the steps quote no primal for a kernel that has none", async (t) => {
  const page = await start(t, withPanels(preset("moons", { kernel: "sigmoid" }), "table", "steps"));
  const { b, Primal } = await page.numbers("table");
  assert.ok(b !== undefined && Primal === undefined);
  await page.front("Solver steps");
  await page.finished("steps");
  await page.slider("Step").press("End");
  assert.doesNotMatch(await page.finished("steps"), /Primal [−\d]/);
});

test("the split is stratified and seeded, and scores as the library predicts", async (t) => {
  const page = await start(t, withPanels(preset("imbalanced"), "test"));
  const all = (await page.scene()).points;
  await page.choose("Test points", "split");
  const { points, testPoints, classes, params } = await page.scene();
  const count = (points, label) => points.filter((point) => point[2] === label).length;
  assert.deepEqual(
    classes.map((label) => count(testPoints, label)),
    classes.map((label) => Math.round(0.3 * count(all, label))),
  );
  assert.deepEqual([...points, ...testPoints].sort(), all.toSorted());

  await init();
  const svm = new Svm(params);
  svm.setData(
    points.map(([x, y]) => [x, y]),
    points.map((point) => point[2]),
  );
  const f = svm.decisionFunction(testPoints.map(([x, y]) => [x, y]));
  const counts = (threshold) =>
    classes.toSorted().flatMap((label) =>
      [false, true].map((side) =>
        String(
          count(
            testPoints.filter((_, row) => f[row] > threshold === side),
            label,
          ),
        ),
      ),
    );
  const shown = () =>
    page.getByRole("group", { name: "Confusion matrix" }).getByRole("cell").allTextContents();
  assert.deepEqual(await shown(), counts(0));
  await page.slider("Threshold").press("Home");
  assert.equal((await page.numbers("test")).Recall, "100%");
  assert.deepEqual(await shown(), counts(-Infinity));

  await page.use("Draw again");
  assert.notDeepEqual((await page.scene()).testPoints, testPoints);
  await page.choose("Test points", "none");
  assert.deepEqual((await page.scene()).points, all);
  await page.choose("Test points", "split");
  assert.deepEqual((await page.scene()).testPoints, testPoints);
});

test("the test scores follow an edit to a test point", async (t) => {
  const page = await start(t, {
    ...withPanels(PAIR, "table", "test"),
    testPoints: [
      [-2, 2, "A"],
      [2, 2, "B"],
    ],
  });
  const accuracy = async () => {
    await page.front("Test error");
    const { Accuracy } = await page.numbers("test");
    await page.front("Table");
    return Accuracy;
  };
  assert.equal(await accuracy(), "100%");
  await page.fillIn("x₁ of point 5", 3);
  assert.equal(await accuracy(), "50%");
  await page.fillIn("class of point 5", "B");
  assert.equal(await accuracy(), "100%");
});

test("test points reach neither the fit, nor the scaling, nor the map", async (t) => {
  const scene = withPanels(
    {
      preset: { name: "moons", size: 40 },
      params: { standardize: true },
      window: { x: [-3, 3], y: [-3, 3] },
    },
    "tune",
  );
  const page = await start(t, scene);
  const outcome = async () => ({
    text: await page.finished("tune"),
    fit: await page.settle(),
    map: await page.pixels("tune"),
  });
  const alone = await outcome();
  // Another kernel in between, so that nothing is kept from the first time.
  await page.setScene(PAIR);
  await page.setScene({
    ...scene,
    testPoints: Array.from({ length: 30 }, (_, row) => [50 * row, row % 3, "AB"[row % 2]]),
  });
  const beside = await outcome();
  assert.match(alone.text, /The least is/);
  assert.equal(beside.text, alone.text);
  assert.deepEqual(beside.fit.scaling, alone.fit.scaling);
  assertNear(beside.fit.machines[0].coef, alone.fit.machines[0].coef, 1e-6);
  assert.equal(beside.map.difference(alone.map), 0);
});

test("a click on the map goes to that cell, as one step to undo", async (t) => {
  const page = await start(t, withPanels({ preset: { name: "moons", size: 40 } }, "tune"));
  const [least] = (await page.finished("tune")).match(/The least is.*/);
  const key = await page
    .getByRole("list", { name: "Validation error" })
    .getByRole("listitem")
    .allTextContents();
  assert.ok(least.startsWith(`The least is ${key[0]},`) && key[3].endsWith("% or more"), key.join());
  const settings = async () => page.scene().then(({ params }) => [params.C, params.gamma]);
  await page.clickChart("tune", 0.8, 0.2);
  const [C, gamma] = await settings();
  assert.ok(C >= 1000 && gamma >= 10, `C = ${C}, γ = ${gamma}`);
  const [, shownC, shownGamma] = (await page.text("tune")).match(/At C = (\S+), γ = (\S+):/);
  assert.deepEqual([shownC.replace(",", ""), shownGamma].map(Number), [C, gamma]);
  assert.ok((await page.text("tune")).endsWith(least), "the map stays as it is");
  await page.use("Undo");
  assert.deepEqual(await settings(), [1, 1]);
});

test("Tab reaches the table's probe and pruning before its rows", async (t) => {
  const page = await open(t, { scene: withPanels(TRIANGLES, "table") });
  await page.textbox("Probe y").focus();
  await page.keys("Tab", "Tab");
  assert.equal(await page.evaluate(() => window.lab.shadowRoot.activeElement.ariaLabel), "Points");
});

test("a panel that waits for the optimum offers to reveal it", async (t) => {
  const page = await open(t, { scene: withPanels(TRIANGLES, "table") });
  await page.toggle("Draw your own line");
  await page.use("Reveal it");
  assert.ok(await page.textbox("Probe x").isVisible());
});
