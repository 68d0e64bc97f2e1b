// Seeded random use. `SVM_LAB_EFFORT=10` makes ten times as many moves, and `SVM_LAB_SEED` other ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

const ACTIONS = 300 * Number(process.env.SVM_LAB_EFFORT ?? 1);
const SEED = Number(process.env.SVM_LAB_SEED ?? 0);

const KEYS =
  "ArrowLeft ArrowRight Shift+ArrowUp Shift+ArrowDown Enter Space Delete Escape n p s f + - 1 2 3 Control+z Control+y".split(
    " ",
  );
const BUTTONS = [
  "Add or move",
  "Add or move",
  "Spray",
  "Relabel",
  "Erase",
  "Class A",
  "Class B",
  "Add a class",
  "Undo",
  "Redo",
  "Clear",
  "Zoom in",
  "Zoom out",
  "Fit to data",
  "Lift",
  "Draw a new sample",
];
const SLIDERS = ["C", "gamma", "nu", "epsilon", "degree", "coef0", "order", "Noise", "Weight of A"];
const TYPED = ["0", "0.3", "1", "7", "-2", "1e-9", "1e9", "inf", "", "abc"];
const PRESETS = ["Blobs", "Moons", "Iris", "Sine", "Empty"];

/** What a step of undo restores. */
const content = ({ params, points, classes, axes, preset }) => ({ params, points, classes, axes, preset });

function actionsOn(page, seed) {
  let state = seed;
  const uniform = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = (list) => list[Math.floor(uniform() * list.length)];
  // A fit that ends can take a control away at any moment. So each is looked up once, without waiting,
  // and the pointer and the keys then go to whatever is there, as a user's would.
  const within = async (locator) => {
    const box = await locator.evaluateAll(
      ([element]) =>
        element?.checkVisibility() &&
        (element.scrollIntoView({ block: "nearest" }), element.getBoundingClientRect().toJSON()),
    );
    const [across, down] = [uniform(), uniform()];
    return box && [box.x + across * box.width, box.y + down * box.height];
  };
  const click = (locator) => within(locator).then((at) => at && page.mouse.click(...at));
  const press = async (locator, ...keys) => {
    if (!(await locator.evaluateAll(([element]) => (element?.focus(), element?.matches(":focus"))))) return;
    for (const key of keys) await page.keyboard.press(key);
  };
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
    wheel: async () =>
      page.mouse.move(...(await within(plot))).then(() => page.mouse.wheel(0, 600 * (uniform() - 0.5))),
    orbit: () => within(page.part("lift").getByRole("application")).then((at) => at && stroke(at)),
    keys: () => plot.focus().then(key).then(key),
    button: () => click(page.button(pick(BUTTONS))),
    slide: () => click(page.slider(pick(SLIDERS))),
    type: () =>
      press(page.textbox(`${pick(SLIDERS)} value`), "Control+a", "Backspace", ...pick(TYPED), "Enter"),
    check: () =>
      click(
        page.checkbox(
          pick([
            "Standardise features",
            "Balanced weights",
            "Similarity to the selected point",
            "Convex hulls",
          ]),
        ),
      ),
    choose: () =>
      press(
        page.select(pick(["Kernel", "Kernel", "Task", "Many classes", "Show"])),
        "Home",
        ...Array(Math.floor(8 * uniform() ** 2)).fill("ArrowDown"),
      ),
    preset: () =>
      press(page.locator("summary", { hasText: "Data set" }), "Enter").then(() =>
        press(page.button(pick(PRESETS)), "Enter"),
      ),
    resize: () =>
      page.setViewportSize({
        width: 340 + Math.floor(800 * uniform()),
        height: 480 + Math.floor(300 * uniform()),
      }),
  };
  const { preset, resize, ...common } = actions;
  return () => pick(Object.entries(uniform() < 0.05 ? { preset, resize } : common));
}

test(`${ACTIONS} random actions raise no error, and undo leads back to the start`, async (t) => {
  const page = await open(t, {
    scene: { preset: { name: "blobs" }, panels: [] },
    viewport: { width: 900, height: 700 },
  });
  const [start, first, next] = [
    content(await page.scene()),
    await page.use("More settings"),
    actionsOn(page, SEED),
  ];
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
