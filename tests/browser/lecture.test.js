import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, open } from "./harness.js";

const PAIR = {
  params: { kernel: "rbf", C: 1 },
  points: [
    [-1, 0, "a"],
    [1, 0, "b"],
  ],
  window: { x: [-3, 3], y: [-3, 3] },
  panels: [],
};

test("presenting fills the screen with a magnified lab that still takes exact clicks", async (t) => {
  const page = await open(t, { scene: PAIR, viewport: { width: 1920, height: 1080 } });
  const before = await page.select("Kernel").boundingBox();
  await page.use("Present");
  await page.waitForFunction(() => document.fullscreenElement === window.lab);
  assert.ok((await page.select("Kernel").boundingBox()).height > 1.5 * before.height);
  await page.clickAt([2, 1.5]);
  assertNear((await page.scene()).points[2].slice(0, 2), [2, 1.5], 0.03);
  await page.use("Stop presenting");
  await page.waitForFunction(() => !document.fullscreenElement);
  assert.equal((await page.select("Kernel").boundingBox()).height, before.height);
});

test("a saved sequence follows a clicker by degrees, and travels in one link", async (t) => {
  const page = await open(t, { scene: PAIR });
  await page.use("Present");
  await page.use("Save scene");
  await page.enter("C", 100);
  await page.drag(await page.at([1, 0]), await page.at([2, 1]));
  await page.use("Save scene");
  const second = await page.scene();

  await page.evaluate(() => {
    window.seen = new Set();
    const field = window.lab.shadowRoot.querySelector('[aria-label="C value"]');
    window.lab.addEventListener("fit", () => window.seen.add(Number(field.value)));
  });
  await page.keys("PageUp");
  assert.deepEqual([(await page.scene()).params.C, (await page.scene()).points], [1, PAIR.points]);
  assert.ok(
    await page.evaluate(() => [...window.seen].some((C) => C > 1 && C < 100)),
    "C passed through values between",
  );
  await page.keys("ArrowRight");
  assert.deepEqual(await page.scene(), second);

  const other = await open(t, {
    path: await page.evaluate(() => window.lab.shareUrl()),
    reducedMotion: "reduce",
  });
  assert.deepEqual(await other.scene(), second);
  await other.use("Next scene");
  assert.deepEqual((await other.scene()).points, PAIR.points);
});

test("a sweep moves its slider until stopped, and is one step to undo", async (t) => {
  const page = await open(t, { scene: PAIR });
  await page.use("Present");
  await page.button("Sweep gamma").click();
  await page.waitForFunction(() => window.lab.scene.params.gamma > 1.5);
  await page.use("Sweep gamma");
  const { gamma } = (await page.scene()).params;
  await page.settle();
  assert.equal((await page.scene()).params.gamma, gamma);
  await page.use("Undo");
  assert.equal((await page.scene()).params.gamma, 1);
});

test("? lists the shortcuts", async (t) => {
  const page = await open(t, { scene: PAIR });
  await page.part("plot").focus();
  await page.keys("?");
  assert.match(await page.getByRole("dialog").textContent(), /Select the next support vector.*Page Down/);
});
