// Editing with keys, fingers and a pen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, open } from "./harness.js";
import { PAIR } from "./scenes.js";

test("keys select, move, relabel, delete and add points", async (t) => {
  const page = await open(t, { scene: PAIR });
  const points = async () => (await page.scene()).points;
  await page.part("plot").focus();
  await page.keys("n");
  assert.match(await page.text("inspector"), /^A \(−3\.0+, 1\.0+\)/);
  await page.keys("s", "s");
  assert.match(await page.text("inspector"), /^B \(1\.0+, 0\.0+\).*on the margin/);

  const [x, y] = await page.at([1, 0]);
  await page.keys("ArrowRight", "Shift+ArrowUp");
  assertNear(await page.at((await points())[1]), [x + 8, y - 40], 1);
  await page.keys("1");
  assert.equal((await points())[1][2], "A");
  await page.keys("Delete");
  assert.deepEqual(await points(), PAIR.points.toSpliced(1, 1));
  await page.keys("2", "Shift+ArrowDown", "Enter");
  const added = (await points())[3];
  assert.equal(added[2], "B");
  assertNear(await page.at(added), [x + 8, y], 1);
  await page
    .getByRole("status")
    .filter({ hasText: /2 of 4 points are support vectors/ })
    .waitFor({ state: "attached" });

  await page.keys(...Array(5).fill("Control+z"));
  assert.deepEqual(await points(), PAIR.points);
  await page.keys("?");
  assert.ok(await page.getByRole("dialog", { name: "Help and shortcuts" }).isVisible());
  await page.keys("Escape");
  assert.ok(await page.part("plot").evaluate((plot) => plot.matches(":focus")), "the focus comes back");
});

test("undo by key still works after a button has removed itself", async (t) => {
  const page = await open(t, { scene: { ...PAIR, panels: ["lift"] } });
  await page.clickAt([2, 2]);
  await page.use("Close Lifted view");
  await page.keys("Control+z");
  assert.deepEqual((await page.scene()).points, PAIR.points);
});

test("a finger taps and drags, and two pinch without editing", async (t) => {
  const page = await open(t, {
    scene: PAIR,
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= 390),
    "nothing sticks out sideways",
  );
  await page.touch([await page.at([-2, -2])]);
  assertNear((await page.scene()).points[4].slice(0, 2), [-2, -2], 0.05);

  // A finger is blunt, and going up or down with a point must not scroll the page.
  const beside = async (point) => (await page.at(point)).map((value) => value + 10);
  await page.touch([await beside([1, 0])], [await beside([1, 1])], [await beside([1, 2])]);
  const { points } = await page.scene();
  assertNear(points[1].slice(0, 2), [1, 2], 0.05);

  for (const tool of ["Add or move", "Spray"]) {
    await (await page.reveal("button", tool)).tap();
    const [{ window: before }, [x, y]] = [await page.scene(), await page.at([0, -1])];
    await page.touch(
      ...[30, 45, 60].map((reach) => [
        [x - reach, y],
        [x + reach, y],
      ]),
    );
    const after = await page.scene();
    assertNear((after.window.x[1] - after.window.x[0]) / (before.x[1] - before.x[0]), 0.5, 0.02);
    assertNear(await page.at([0, -1]), [x, y], 3);
    assert.deepEqual(after.points, points);
  }
});

test("a pen drags a point", async (t) => {
  const page = await open(t, { scene: PAIR });
  const session = await page.context().newCDPSession(page);
  for (const [type, point] of [
    ["mousePressed", [1, 0]],
    ["mouseMoved", [2, 1]],
    ["mouseReleased", [2, 1]],
  ]) {
    const [x, y] = await page.at(point);
    await session.send("Input.dispatchMouseEvent", {
      type,
      x,
      y,
      button: "left",
      clickCount: 1,
      pointerType: "pen",
    });
  }
  assertNear((await page.scene()).points[1].slice(0, 2), [2, 1], 0.02);
});
