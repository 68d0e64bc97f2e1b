// Seeded random use. `SVM_LAB_EFFORT=10` makes ten times as many rounds, and `SVM_LAB_SEED` other ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { homeOf, open } from "./harness.js";

const ROUNDS = Number(process.env.SVM_LAB_EFFORT ?? 1);
const SEED = Number(process.env.SVM_LAB_SEED ?? 0);

const ROOMY = { width: 1100, height: 700 };

// A control is a role and an accessible name. With no `value`, it is set at random.
// `home` is the menu or drawer that hides it.
const controlOf =
  (role) =>
  (name, value, home = typeof name === "string" ? homeOf(name) : undefined) => ({ role, name, value, home });

const button = controlOf("button");
const checkbox = controlOf("checkbox");
const slider = controlOf("slider");
const textbox = controlOf("textbox");
const list = controlOf("combobox");
const picture = controlOf("application");
const tab = (title) => button(title, undefined, null);
const buttons = (...names) => names.map((name) => button(name));
const quantity = (name) => [slider(name), textbox(`${name} value`)];

/** These are also pressed in the middle of everything else. */
const COMMON = [
  ...buttons("Add or move", "Spray", "Relabel", "Erase", "Class A", "Class B", "Add a class"),
  ...buttons("Undo", "Redo", "Clear", "Zoom in", "Zoom out", "Fit to data", "Snap to a grid"),
  ...quantity("C"),
  list("Kernel"),
  list("Task"),
];
const BLOBS = [button("Blobs"), list("Task", "svc"), list("Kernel", "rbf"), textbox("C value", "1")];

const panel = (title, controls, more = []) => ({
  needs: [...BLOBS, checkbox(title, true), tab(title), ...more],
  controls,
  last: button(`Close ${title}`),
});
const dialog = (name, controls = []) => ({ needs: [button(name)], controls, last: button("Close") });

/** Each round visits every place: its `controls` in any order, then its `last`. `needs` brings them on show. */
const PLACES = [
  { needs: [...BLOBS, ...buttons("Clear", "Undo")], controls: COMMON },
  { needs: [], controls: [...buttons("Pan left", "Pan right", "Pan up", "Pan down"), list("Grid")] },
  {
    needs: [...BLOBS, button("Add a class")],
    controls: [textbox("Name of class 1"), textbox("Name of class 3")],
    last: button(/^Remove class/, undefined, "Edit the classes"),
  },
  {
    needs: [...BLOBS, list("Kernel", "linear")],
    controls: [
      ...["Tint", "Street", "Boundary", "Margins", "Support vectors", "Errors", "Slack"],
      ...["Fade the other points", "The arrow w", "Width 2/‖w‖", "Equations", "Offset b/‖w‖", "Sides"],
      ...["Perpendiculars", "Point numbers", "Other separating lines", "Axes", "Legend"],
      ...[
        "Kernel’s formula",
        "Support count",
        "Margin width",
        "Training score",
        "Formula of f",
        "Refit time",
        "Margin planes in the lift",
      ],
    ].map((name) => checkbox(name)),
  },
  {
    needs: [...BLOBS, checkbox("A “?” point", true)],
    controls: [textbox("x of the “?” point"), textbox("y of the “?” point")],
    last: button("Remove the “?” point"),
  },
  {
    needs: [...BLOBS, checkbox("Table", true), tab("Table"), button("Select point 1")],
    controls: [button("Move to the next place pressed")],
    last: button("Delete this point"),
  },
  { needs: [], controls: buttons("Moons", "Iris", "Sine", "Empty", "On a line", "Empty line") },
  {
    needs: BLOBS,
    controls: [
      ...["gamma", "Noise", "Weight of A"].flatMap(quantity),
      textbox("sigma value"),
      button("Draw a new sample"),
      checkbox("Standardise features"),
      checkbox("Balanced weights"),
      checkbox("Similarity to the selected point"),
      checkbox("Pin this boundary"),
    ],
  },
  { needs: [list("Kernel", "poly")], controls: ["degree", "coef0"].flatMap(quantity) },
  { needs: [list("Kernel", "bessel")], controls: quantity("order") },
  { needs: [list("Task", "nu-svc")], controls: [...quantity("nu"), checkbox("Bounds of ν")] },
  {
    needs: [button("Sine"), list("Task", "svr")],
    controls: [...quantity("epsilon"), checkbox("Least-squares line")],
  },
  { needs: [button("Iris"), list("Task", "svc")], controls: [list("Many classes"), list("Show")] },
  {
    needs: [...BLOBS, list("Kernel", "linear"), textbox("C value", "inf")],
    controls: [checkbox("Convex hulls")],
  },
  {
    needs: [...BLOBS, checkbox("Draw your own line", true)],
    controls: [
      ...["Your w₁", "Your w₂", "Your b"].map((name) => textbox(name)),
      slider("Scale w and b"),
      button("Best scale"),
    ],
    last: button("Reveal the optimum"),
  },
  panel("Lifted view", [
    list("What to lift by"),
    picture(/^Lifted view/),
    ...buttons("Turn left", "Move closer", "Reset the camera", "Top", "Side", "Edge-on"),
  ]),
  {
    needs: [...BLOBS, checkbox("Lifted view", true), tab("Lifted view"), list("What to lift by", "features")],
    controls: [
      textbox("Feature 1"),
      list("Axis: Up"),
      checkbox("Weighted as in the kernel"),
      ...buttons("Add x₁·x₂", "All monomials up to degree 3", "Remove feature 1"),
    ],
    last: button("Back to the kernel"),
  },
  {
    needs: [
      ...BLOBS,
      checkbox("Lifted view", true),
      tab("Lifted view"),
      ...buttons("Step through", "Next stage"),
    ],
    controls: buttons("Next stage", "Previous stage"),
    last: button("Leave the stages"),
  },
  panel("Table", [button(/^Select point/), textbox(/^x₁ of point/), button("Keep only the support vectors")]),
  panel("Gram matrix", [picture(/^Gram matrix/)]),
  panel("Solver steps", [button(/^(Play|Pause)$/), ...buttons("Step forward", "Step back"), slider("Step")]),
  panel("Loss", [picture(/^Loss curves/), list("Machine")], [button("Iris")]),
  {
    needs: [...BLOBS, checkbox("Gram matrix", true), tab("Gram matrix")],
    controls: [button("Enlarge Gram matrix")],
    last: button("Enlarge Plot"),
  },
  panel(
    "Test error",
    [list("Test points"), button("Draw again"), slider("Threshold"), picture(/^ROC curve/)],
    [list("Test points", "split")],
  ),
  panel("Tuning", [picture(/^Map of validation error/), picture(/^Errors along C/)]),
  dialog("Open"),
  dialog("Export", [button(/SVG/), button(/Python/)]),
  dialog("Share"),
  dialog("Help and shortcuts"),
  {
    needs: [button("Lessons"), button(/^\d+ ?\p{L}/u)],
    controls: buttons(/^Step \d/, /^Step \d/, /^(Skip|Next)$/),
    last: button("Leave the lesson"),
  },
  {
    // The first step of the first lesson asks for no prediction before its task.
    needs: [button("Lessons"), button(/^1 ?\p{L}/u)],
    controls: buttons("Hint", "Show me"),
    last: button("Leave the lesson"),
  },
  {
    needs: [...BLOBS, button("Present"), button("Save scene"), button("Moons"), button("Save scene")],
    controls: buttons("Previous scene", "Next scene", "Sweep gamma"),
    last: button("Remove this scene"),
  },
];

/** Whichever of these are on show lead back to the plain lab. */
const WAYS_OUT = [
  button("Close"),
  button("Leave the lesson"),
  button("Done"),
  ...buttons("Stop presenting", "Leave the stages", "Back to the kernel"),
];

const KEYS = [
  ..."ArrowLeft ArrowRight Shift+ArrowUp Shift+ArrowDown PageUp PageDown Enter Space Delete Escape".split(
    " ",
  ),
  ..."n p s f + - 1 2 3 Control+z Control+y".split(" "),
];
const TYPED = ["0", "0.3", "1", "7", "-2", "1e-9", "1e9", "inf", "", "abc", "sin(x1)"];

/** What a step of undo restores. */
const content = ({ params, points, classes, axes, preset }) => ({ params, points, classes, axes, preset });

const describe = ({ role, name, value }) => `${role} ${name}${value === undefined ? "" : ` = ${value}`}`;

/** Runs in the page. Gives the box and state of one of the elements, and listens for what reaches it. */
function aim(elements, share) {
  const element = elements[Math.floor(share * elements.length)];
  if (!element) return undefined;
  element.scrollIntoView({ block: "nearest" });
  window.aimed = { element, wasReached: false };
  const { aimed } = window;
  for (const name of ["pointerdown", "keydown", "wheel", "change"])
    element.addEventListener(name, () => (aimed.wasReached = true), { once: true, passive: true });
  return {
    box: element.getBoundingClientRect().toJSON(),
    isOn:
      Boolean(element.checked) ||
      element.matches('[aria-pressed="true"], button[aria-expanded="true"], [open] > summary'),
    isIdle: element.matches(':disabled, [aria-disabled="true"]'),
    options: element.options?.length,
  };
}

/** A fit that ends can take a control away at any moment, so an action counts only if its events arrive. */
class User {
  /** How often each action and control has fired. */
  counts = new Map();
  /** For the report of a failure. */
  latest = [];
  #state = SEED;

  constructor(page) {
    this.page = page;
  }

  uniform() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  pick(items) {
    return items[Math.floor(this.uniform() * items.length)];
  }

  shuffled(items) {
    const rest = [...items];
    return items.map(() => rest.splice(Math.floor(this.uniform() * rest.length), 1)[0]);
  }

  /** Hands `act` the element's state and a place in it. Tells whether its events reached the element. */
  async on(locator, act) {
    const target = await locator.evaluateAll(aim, this.uniform());
    if (!target || target.isIdle) return false;
    const { x, y, width, height } = target.box;
    const at = [x + (0.1 + 0.8 * this.uniform()) * width, y + (0.1 + 0.8 * this.uniform()) * height];
    await act(at, target);
    return this.page.evaluate(() => window.aimed.wasReached);
  }

  record(name, hasFired) {
    this.counts.set(name, (this.counts.get(name) ?? 0) + Number(hasFired));
    if (hasFired) this.latest = [...this.latest.slice(-11), name];
    return hasFired;
  }

  async keys(...keys) {
    await this.page.evaluate(() => window.aimed.element.focus());
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async stroke(from, between) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...from.map((value) => value + 160 * (this.uniform() - 0.5)));
    await between?.();
    await mouse.up();
  }

  locate({ role, name }) {
    return this.page.getByRole(role, { name, exact: true });
  }

  /** Works a control, if it is on show. Tells whether it fired, or already was as wanted. */
  async work(control) {
    const { role, value } = control;
    const locator = this.locate(control);
    let isAsWanted = false;
    const hasFired = await this.on(locator, async (at, { isOn, options }) => {
      if (value === isOn) {
        isAsWanted = true;
      } else if (role === "textbox") {
        await this.keys("ControlOrMeta+a", "Backspace", ...(value ?? this.pick(TYPED)), "Enter");
      } else if (role === "application") {
        await this.stroke(at, () => this.page.keyboard.press(this.pick(KEYS)));
      } else if (role === "combobox" && value) {
        await locator.selectOption(value);
      } else if (role === "combobox") {
        await this.keys("Home", ...Array(Math.floor(options * this.uniform())).fill("ArrowDown"));
      } else {
        await this.page.mouse.click(...at);
      }
    });
    return this.record(describe(control), hasFired) || isAsWanted;
  }

  async setMenu(name, isOpen) {
    const hasFired = await this.on(this.page.opener(name), async (_, { isOn }) => {
      if (isOn === isOpen) return;
      await this.keys("Enter");
      // A menu is filled in the frame after it opens.
      await this.page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
    });
    this.record(name, hasFired);
  }

  /** Works a control that is on show or in a menu. */
  async reach(control) {
    if (await this.work(control)) return true;
    if (!control.home) return false;
    await this.setMenu(control.home, true);
    const isDone = await this.work(control);
    await this.setMenu(control.home, false);
    return isDone;
  }

  async leave() {
    for (const control of WAYS_OUT) if (await this.locate(control).count()) await this.work(control);
    // The plot takes the large place back, which in a narrow window is the only one.
    await this.work(button("Enlarge Plot"));
    await this.work(tab("Plot"));
    // The window cannot be resized before then.
    await this.page.waitForFunction(() => !document.fullscreenElement);
  }

  async enter({ needs }) {
    await this.leave();
    for (const control of needs) {
      await this.reach(control);
      await this.page.settle();
    }
  }
}

/** What is done between controls. Each tells whether it fired. */
function gesturesOf(user) {
  const { page } = user;
  const plot = page.part("plot").first();
  const key = () => page.keyboard.press(user.pick(KEYS));
  return {
    click: () => user.on(plot, (at) => page.mouse.click(...at)),
    stroke: () => user.on(plot, (at) => user.stroke(at)),
    interruptedStroke: () => user.on(plot, (at) => user.stroke(at, key)),
    dragPoint: () =>
      user.on(plot, async () => {
        const point = user.pick((await page.scene()).points);
        if (point) await user.stroke(await page.at(point));
      }),
    wheel: () =>
      user.on(plot, async (at) => {
        await page.mouse.move(...at);
        await page.mouse.wheel(0, 600 * (user.uniform() - 0.5));
        await page.evaluate(() => new Promise(requestAnimationFrame));
      }),
    keys: () => user.on(plot, () => user.keys(user.pick(KEYS), user.pick(KEYS))),
    common: () => user.reach(user.pick(COMMON)),
    async resize() {
      if (await page.evaluate(() => document.fullscreenElement !== null)) return false;
      await page.setViewportSize({
        width: 340 + Math.floor(800 * user.uniform()),
        height: 480 + Math.floor(300 * user.uniform()),
      });
      return true;
    },
  };
}

test("random use of every control raises no error, and undo leads back to the start", async (t) => {
  const page = await open(t, {
    scene: { preset: { name: "blobs" }, panels: [] },
    viewport: ROOMY,
  });
  const start = content(await page.scene());
  const first = await page.settle();
  const user = new User(page);
  const gestures = gesturesOf(user);
  const kernels = await page.select("Kernel").evaluate((list) => [...list.options].map(({ value }) => value));
  const places = [...PLACES, { needs: [], controls: kernels.map((kernel) => list("Kernel", kernel)) }];

  // They are dealt like cards, so that each has its turn. Most land on what the last left unfinished.
  let hand = [];
  async function gesture() {
    if (hand.length === 0) hand = user.shuffled(Object.keys(gestures));
    const name = hand.pop();
    user.record(name, await gestures[name]());
  }

  async function visit(place) {
    await user.enter(place);
    for (const control of [...user.shuffled(place.controls), place.last].filter(Boolean)) {
      await gesture();
      // A gesture or an earlier control may have taken this one away, and so may a narrow window.
      let hasFired = await user.reach(control);
      for (let tries = 0; tries < 2 && !hasFired; tries++) {
        await user.leave();
        await page.setViewportSize(ROOMY);
        await user.enter(place);
        hasFired = await user.reach(control);
      }
    }
    await page.settle();
    assert.doesNotMatch(await page.evaluate(() => window.lab.shadowRoot.textContent), /NaN/);
    assert.deepEqual(await page.takeErrors(), []);
  }

  try {
    for (let round = 0; round < ROUNDS; round++)
      for (const place of user.shuffled(places)) await visit(place);
  } catch (error) {
    t.diagnostic(`seed ${SEED}, after: ${user.latest.join(", ")}`);
    throw error;
  }
  t.diagnostic(`${[...user.counts.values()].reduce((sum, count) => sum + count)} actions fired`);
  await user.leave();
  const named = [
    ...places.flatMap(({ needs, controls, last }) => [needs, controls, last ?? []].flat()),
    ...WAYS_OUT,
  ];
  const homes = named.flatMap(({ home }) => home || []);
  const expected = new Set([...Object.keys(gestures), ...homes, ...named.map(describe)]);
  const unfired = [...expected].filter((name) => !user.counts.get(name));
  assert.deepEqual(unfired, [], "these never fired");

  assert.notDeepEqual(content(await page.scene()), start);
  await page.part("plot").focus();
  while (await page.canUndo()) await page.keys(...Array(10).fill("Control+z"));
  assert.deepEqual(content(await page.scene()), start);
  const last = await page.settle();
  assert.equal(last.status, "optimal");
  assert.ok(Math.abs(last.machines[0].intercept - first.machines[0].intercept) < 1e-5);
});
