// Seeded random use. `SVM_LAB_EFFORT=10` makes ten times as many moves, and `SVM_LAB_SEED` other ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

const ACTIONS = 300 * Number(process.env.SVM_LAB_EFFORT ?? 1);
const SEED = Number(process.env.SVM_LAB_SEED ?? 0);

const KEYS = "ArrowLeft ArrowRight Shift+ArrowUp Shift+ArrowDown Enter Space Delete Escape n p s f + - 1 2 3 Control+z Control+y".split(" ");
const BUTTONS = ["Add or move", "Add or move", "Spray", "Relabel", "Erase", "Class A", "Class B", "Add a class", "Undo", "Redo", "Clear", "Zoom in", "Zoom out", "Fit to data", "Lift", "Draw a new sample"];
const SLIDERS = ["C", "gamma", "nu", "epsilon", "degree", "coef0", "order", "Noise", "Weight of A"];
const TYPED = ["0", "0.3", "1", "7", "-2", "1e-9", "1e9", "inf", "", "abc"];
const PRESETS = ["Blobs", "Moons", "Iris", "Sine", "Empty"];

/** What a step of undo restores. */
const content = ({ params, points, classes, axes, preset }) => ({ params, points, classes, axes, preset });

function actionsOn(page, seed) {
  let state = seed;
  const uniform = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(uniform() * list.length)];
  const within = async (locator) => {
    const { x, y, width, height } = await locator.evaluate((element) => (element.scrollIntoView({ block: "nearest" }), element.getBoundingClientRect().toJSON()));
    return [x + uniform() * width, y + uniform() * height];
  };
  const ifShown = async (locator, act) => (await locator.isVisible()) && act(locator);
  const click = async (locator) => page.mouse.click(...(await within(locator)));
  const stroke = async (from, between) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...from.map((value) => value + 160 * (uniform() - 0.5)));
    await between?.();
    await page.mouse.up();
  };
  const [plot, key] = [page.part("plot").first(), () => page.keyboard.press(pick(KEYS))];
  const actions = {
    click: () => click(plot),
    stroke: async () => stroke(await within(plot)),
    interruptedStroke: async () => stroke(await within(plot), key),
    async dragPoint() {
      await plot.focus();
      await page.keyboard.press("f");
      await stroke(await page.at(pick((await page.scene()).points) ?? [0, 0]));
    },
    wheel: async () => page.mouse.move(...(await within(plot))).then(() => page.mouse.wheel(0, 600 * (uniform() - 0.5))),
    orbit: () => ifShown(page.part("lift").getByRole("application"), async (lift) => stroke(await within(lift))),
    keys: () => plot.focus().then(key).then(key),
    button: () => ifShown(page.button(pick(BUTTONS)), click),
    slide: () => ifShown(page.slider(pick(SLIDERS)), click),
    type: () => ifShown(page.textbox(`${pick(SLIDERS)} value`), (field) => field.fill(pick(TYPED)).then(() => field.press("Enter"))),
    check: () => ifShown(page.checkbox(pick(["Standardise features", "Balanced weights", "Similarity to the selected point", "Convex hulls"])), click),
    choose: () => ifShown(page.select(pick(["Kernel", "Kernel", "Task", "Many classes", "Show"])), async (select) => select.selectOption({ index: Math.floor(uniform() * (await select.locator("option").count())) })),
    preset: () => page.locator("summary", { hasText: "Data set" }).press("Enter").then(() => page.button(pick(PRESETS)).press("Enter")),
    resize: () => page.setViewportSize({ width: 340 + Math.floor(800 * uniform()), height: 480 + Math.floor(300 * uniform()) }),
  };
  const { preset, resize, ...common } = actions;
  return () => pick(Object.entries(uniform() < 0.05 ? { preset, resize } : common));
}

test(`${ACTIONS} random actions raise no error, and undo leads back to the start`, async (t) => {
  const page = await open(t, { scene: { preset: { name: "blobs" }, panels: [] }, viewport: { width: 900, height: 700 } });
  const [start, first, next] = [content(await page.scene()), await page.use("More settings"), actionsOn(page, SEED)];
  for (let count = 1; count <= ACTIONS; count++) {
    const [name, act] = next();
    await act();
    // A resize can move a button under the pointer, and a dialog would block all that follows.
    if (await page.locator("svm-lab dialog[open]").count()) await page.keys("Escape");
    // Most actions land on whatever the ones before have left unfinished.
    if (count % 10 !== 0) continue;
    const place = `by action ${count} (${name}) of seed ${SEED}`;
    assert.doesNotMatch((await page.text("readouts")) + (await page.text("inspector")), /NaN/, place);
    assert.deepEqual(await page.takeErrors(), [], place);
  }
  assert.notDeepEqual(content(await page.scene()), start);
  await page.part("plot").focus();
  while (await page.button("Undo").isEnabled()) await page.keys(...Array(10).fill("Control+z"));
  assert.deepEqual(content(await page.scene()), start);
  const last = await page.settle();
  assert.equal(last.status, "optimal");
  assert.ok(Math.abs(last.machines[0].intercept - first.machines[0].intercept) < 1e-5);
});
