// Editing with the mouse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, COLORS, open } from "./harness.js";
import { drawn, PAIR } from "./scenes.js";

const MARGIN = "Margin width 2/‖w‖";

test("clicks lead from an empty plot, through one class, to a boundary", async (t) => {
  const page = await open(t, { scene: drawn({ kernel: "linear", C: 100 }, []) });
  assert.match(await page.text("notice"), /add the first point/);
  assert.equal((await page.clickAt([-1, 0])).status, "needs-data");
  assert.match(await page.text("notice"), /two classes.*class B/);

  await page.use("Class B");
  assert.equal((await page.clickAt([2, 0])).status, "optimal");
  assert.equal(await page.text("notice"), "");
  const { points } = await page.scene();
  assert.deepEqual(
    points.map((point) => point[2]),
    ["A", "B"],
  );
  assertNear(
    points.map(([x, y]) => [x, y]),
    [
      [-1, 0],
      [2, 0],
    ],
    0.02,
  );
  const readouts = await page.readouts();
  assertNear(Number(readouts[MARGIN]), 3, 0.03);
  assert.equal(readouts["Support vectors"], "2 of 2");
  assert.equal(readouts["Training accuracy"], "100%");
  assert.ok((await page.pixels()).has(COLORS.ink, await page.at([0.5, 1]), 2));
});

test("the boundary and the lifted surface move in the same frame as the pointer", async (t) => {
  const page = await open(t, { scene: { ...PAIR, panels: ["lift"] } });
  await page.drag(await page.at([1, 0]), await page.at([1.2, 0]), { hold: true });
  await page.evaluate(() => {
    const read = (canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return copy;
    };
    // The lab has asked for its frame by now, so this runs straight after it, before the screen is updated.
    const look = (resolve) => {
      const [plot, lift] = ['[part~="plot"] canvas', '[part~="lift"] canvas[data-webgl]'].map((selector) =>
        window.lab.shadowRoot.querySelector(selector),
      );
      const [x, y] = window.lab.toClient([(window.lab.scene.points[1][0] - 1) / 2, 1]);
      const { left, top } = plot.getBoundingClientRect();
      const surface = new Uint32Array(read(lift).getImageData(0, 0, lift.width, lift.height).data.buffer);
      resolve({
        midway: [...read(plot).getImageData(x - left, y - top, 1, 1).data],
        surface: surface.reduce((hash, pixel) => (hash * 31 + pixel) | 0, 0),
        isBlank: surface.every((pixel) => pixel === surface[0]),
      });
    };
    window.looks = [];
    addEventListener("pointermove", () =>
      window.looks.push(new Promise((resolve) => requestAnimationFrame(() => look(resolve)))),
    );
  });
  const surfaces = new Set();
  for (const x of [1.6, 2, 0.4]) {
    await page.mouse.move(...(await page.at([x, 0])));
    const { midway, surface, isBlank } = await page.evaluate(() => window.looks.at(-1));
    assertNear(midway, [...COLORS.ink, 255], 40);
    assert.ok(!isBlank);
    surfaces.add(surface);
  }
  assert.equal(surfaces.size, 3);
});

test("a drag is one step to undo, one `change`, and a `fit` for each move", async (t) => {
  const page = await open(t, { scene: PAIR });
  await page.evaluate(() => {
    window.heard = [];
    for (const name of ["change", "fit"])
      document.addEventListener(name, ({ detail }) => window.heard.push(detail?.status ?? name));
  });
  const heard = () => page.evaluate(() => window.heard.splice(0));
  await page.drag(await page.at([1, 0]), await page.at([1.5, 0]), { steps: 1, hold: true });
  await page.mouse.move(...(await page.at([2, 0])));
  assertNear(Number((await page.readouts())[MARGIN]), 3, 0.03);
  assert.deepEqual(await heard(), ["optimal", "optimal"]);
  await page.mouse.up();
  await page.settle();
  assert.deepEqual(await heard(), ["change"]);

  const moved = await page.scene();
  assertNear(moved.window.x, PAIR.window.x, 0);
  await page.use("Undo");
  assert.deepEqual((await page.scene()).points, PAIR.points);
  assert.deepEqual(await heard(), ["change", "optimal"]);
  assert.equal(await page.canUndo(), false);
  await page.keys("Control+Shift+z");
  assert.deepEqual(await page.scene(), moved);

  await heard();
  await page.use("Zoom in");
  assert.deepEqual(await heard(), [], "a change of view is no edit");
  await page.setScene(PAIR);
  assert.deepEqual(await heard(), ["optimal"], "a script's scene is not the user's edit");
});

test("spray, relabel, erase and clear are each one step", async (t) => {
  const page = await open(t, { scene: PAIR });
  const steps = [PAIR.points];
  const stroke = async (tool, from, to) => {
    await page.use(tool);
    await page.drag(await page.at(from), await page.at(to));
    steps.push((await page.scene()).points);
    return steps.at(-1);
  };
  const sprayed = (await stroke("Spray", [-3, 2], [-1, 2])).slice(4);
  assert.ok(sprayed.length > 10);
  assert.ok(
    sprayed.every(([x, y, label]) => label === "A" && Math.abs(x + 2) < 1.6 && Math.abs(y - 2) < 0.6),
  );
  await page.use("Class B");
  assert.deepEqual(
    (await stroke("Relabel", [-3.5, 1], [-2.5, 1])).slice(0, 4).map((point) => point[2]),
    ["A", "B", "B", "B"],
  );
  assert.deepEqual(await stroke("Erase", [-2, 0], [2, 0]), steps[2].slice(2));
  await page.use("Clear");
  assert.deepEqual((await page.scene()).points, []);
  for (const points of steps.reverse()) {
    await page.keys("Control+z");
    assert.deepEqual((await page.scene()).points, points);
  }
});

test("the view pans, zooms about the pointer and fits, and the points stay", async (t) => {
  const page = await open(t, { scene: PAIR });
  const [x, y] = await page.at([0, 2]);
  await page.drag([x, y], [x + 90, y + 40]);
  assertNear(await page.at([0, 2]), [x + 90, y + 40], 1);

  const unit = async () => (await page.at([1, 0]))[0] - (await page.at([0, 0]))[0];
  const before = await unit();
  await page.mouse.wheel(0, -120);
  await page.waitForFunction(() => window.lab.scene.window.x[1] - window.lab.scene.window.x[0] < 7.9);
  assert.ok((await unit()) > 1.1 * before);
  assertNear(await page.at([0, 2]), [x + 90, y + 40], 1);
  const wheeled = await unit();
  await page.use("Zoom out");
  assertNear((await unit()) / wheeled, 0.8, 0.01);

  await page.use("Fit to data");
  const { window: fitted, points } = await page.scene();
  assertNear(fitted.x, [-3.5, 3.5], 0.45);
  assert.deepEqual(points, PAIR.points);
  assert.equal(await page.canUndo(), false);
});

test("the inspector tells the four states of a point apart, and gives f elsewhere", async (t) => {
  // Five points hold each margin, so the two violators leave f = x₁.
  const holders = [-2, -1, 0, 1, 2].flatMap((y) => [
    [-1, y, "A"],
    [1, y, "B"],
  ]);
  const page = await open(t, {
    scene: drawn({ kernel: "linear", C: 10 }, [...holders, [3, 0, "B"], [0.5, 0.5, "B"], [0.75, 0.5, "A"]]),
  });
  const expected = [
    [[3, 0], /α = 0 ξ = 0 y·f = 3 outside the margin/],
    [[1, 0], /ξ = 0 y·f = 1 on the margin/],
    [[0.5, 0.5], /α = 10 ξ = 0.5 y·f = 0.5 inside the margin/],
    [[0.75, 0.5], /α = 10 ξ = 1.75 y·f = −0.75 misclassified/],
    [[-2.5, 1], /\) f = −2.(5|49|51)$/],
  ];
  for (const [place, words] of expected) {
    await page.mouse.move(...(await page.at(place)));
    assert.match(await page.text("inspector"), words);
  }
  assert.equal((await page.readouts())["f(x) = w·x + b"], "1 x₁ + 0 x₂ + 0");
});

test("Empty is called your own once it has a point", async (t) => {
  const page = await open(t, { scene: { preset: { name: "empty" } } });
  assert.match(await page.opener("Data set").textContent(), /Empty/);
  await page.clickAt([0, 0]);
  assert.match(await page.opener("Data set").textContent(), /Your own/);
});
