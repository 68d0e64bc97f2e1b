import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

const POINTS = [
  [0, 0, 0],
  [1, 1, 1],
  [2, 0, 1],
];
const OWN = {
  version: 1,
  id: "price",
  title: "<img src=x> Price",
  steps: [
    {
      title: "Cheap slack",
      text: "C is {C}.",
      scene: { version: 1, points: POINTS, params: { kernel: "linear", C: 100 } },
      task: "Lower C.",
      goal: [{ measure: "C", atMost: 0.05 }],
      hint: "Drag it.",
      showMe: [{ set: { C: 0.05 } }],
      reveal: "Wider.",
    },
  ],
};

const heading = (page) => page.part("lesson").locator("h3").textContent();
const isMet = async (page) =>
  (await page.settle()) && (await page.part("lesson").locator(".outcome").isVisible());

async function tabTo(page, target) {
  // The table has four stops in each row.
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${target}`);
}

async function activate(page, name) {
  await tabTo(page, page.button(name));
  await page.keys("Enter");
}

test("a lesson can be completed by keyboard alone", async (t) => {
  const page = await open(t, { path: "#lesson=support-vectors" });
  await page.evaluate(() => addEventListener("complete", (event) => (window.completed = event.detail)));
  const steps = [
    { keys: ["s"] },
    {
      guess: "It stays exactly where it is",
      keys: ["n", "Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown"],
    },
    { keys: ["n", "n", ...Array(18).fill("ArrowRight")] },
    { guess: "It gets wider", keys: ["s", "Delete"] },
    { button: "Keep only the support vectors" },
    { keys: ["n", "Delete"] },
  ];
  for (const [index, { guess, keys, button }] of steps.entries()) {
    assert.equal(await isMet(page), false, `step ${index + 1} begins unmet`);
    if (guess) await activate(page, guess);
    if (button) await activate(page, button);
    if (keys) await tabTo(page, page.part("plot")).then(() => page.keys(...keys));
    await page.part("lesson").locator(".outcome").waitFor({ timeout: 5000 });
    await activate(page, index + 1 < steps.length ? "Next" : "Finish");
  }
  assert.equal(await heading(page), "Lesson complete");
  assert.deepEqual(await page.evaluate(() => window.completed), { id: "support-vectors", steps: 6, met: 6 });
});

test("the address follows the step, and a reload returns to it", async (t) => {
  const page = await open(t, { path: "#lesson=support-vectors&step=2" });
  assert.equal(await heading(page), "Move one of the others");
  await page.use("Skip");
  await page.reload();
  await page.settle();
  assert.equal(new URL(page.url()).hash, "#lesson=support-vectors&step=3");
  assert.equal(await heading(page), "Until it reaches the margin");
});

test("leaving a lesson gives back the scene and its undo", async (t) => {
  const page = await open(t, { scene: { points: POINTS } });
  await page.clickAt([1, 0.3]);
  const before = await page.scene();
  await page.evaluate(() => window.lab.setAttribute("lesson", "soft-margin"));
  await page.settle();
  assert.notDeepEqual((await page.scene()).points, before.points);
  await page.use("Leave the lesson");
  assert.deepEqual(await page.scene(), before);
  await page.use("Undo");
  assert.deepEqual((await page.scene()).points, POINTS);
});

test("an instructor's lesson opens from its address, and its text stays text", async (t) => {
  const page = await open(t);
  await page.route("**/price.json", (route) => route.fulfill({ json: OWN }));
  await page.evaluate(() => window.lab.setAttribute("lesson", "./price.json"));
  await page.part("lesson").getByText(OWN.title).waitFor();
  assert.match(await page.text("lesson"), /C is 100\./);
  assert.equal(await isMet(page), false);
  await page.use("Show me");
  await page.part("lesson").getByText("Wider.").waitFor();
  assert.equal((await page.scene()).params.C, 0.05);
});

test("an unknown lesson is named, and the scene stays", async (t) => {
  const page = await open(t, { scene: { points: POINTS } });
  await page.evaluate(() => window.lab.setAttribute("lesson", "no-such-lesson"));
  await page.settle();
  assert.deepEqual((await page.scene()).points, POINTS);
  assert.match((await page.takeErrors()).join(), /no-such-lesson/);
});

test("a failed hard margin advises only what the lab offers", async (t) => {
  const crossed = {
    points: [
      [0, 0, 0],
      [1, 1, 0],
      [0, 1, 1],
      [1, 0, 1],
    ],
    params: { kernel: "linear", C: "inf" },
  };
  const page = await open(t);
  for (const [offer, advice] of [
    [{}, " Move the marked points, or lower C."],
    [{ locked: true }, " Lower C."],
    [{ locked: true, controls: [] }, ""],
  ]) {
    await page.setScene({ ...crossed, ...offer });
    assert.equal(
      await page.locator("svm-lab .notice").first().textContent(),
      `No hard margin exists: the classes’ convex hulls meet.${advice}`,
    );
  }
});
