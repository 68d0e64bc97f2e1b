import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { open } from "./harness.js";

const PANELS = ["lift", "table", "gram", "steps", "loss", "test", "tune"];
const TITLES = ["Lifted view", "Table", "Gram matrix", "Solver steps", "Loss", "Test error", "Tuning"];
const THEMES = {
  light: {},
  dark: { colorScheme: "dark" },
  "forced colours": { forcedColors: "active", colorScheme: "dark" },
};

async function assertNoViolations(page, state) {
  await page.settle();
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }),
  );
  // An open menu lies over other controls by design. Their size is judged while it is closed.
  const isUnderMenu = (node) =>
    state === "a menu" && node.any.some(({ data }) => data?.messageKey === "partiallyObscured");
  const found = violations.flatMap(({ id, nodes }) =>
    nodes
      .filter((node) => !isUnderMenu(node))
      .map((node) => `${state}: ${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

for (const [theme, options] of Object.entries(THEMES)) {
  test(`axe finds nothing in any panel, dialog or mode: ${theme}`, async (t) => {
    const page = await open(t, {
      viewport: { width: 1440, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    await assertNoViolations(page, "first screen");
    for (const drawer of ["More settings", "Layers"]) {
      await page.use(drawer);
      await assertNoViolations(page, drawer);
      await page.use(drawer);
    }
    for (const menu of await page.locator("summary:visible").all()) {
      await menu.click();
      await assertNoViolations(page, "a menu");
      await page.keys("Escape");
    }
    for (const dialog of ["Lessons", "Export", "Share", "Help and shortcuts", "Open"]) {
      await page.use(dialog);
      await assertNoViolations(page, dialog);
      if (dialog !== "Open") await page.keys("Escape");
    }
    await page.textbox("Text to open").fill("a,b,c\n1,2,x\n2,NA,y\n3,1,y");
    await page.use("Read the text");
    await assertNoViolations(page, "the preview");
    await page.use("Use these points");
    await assertNoViolations(page, "a message");

    await page.use("Present");
    await page.use("Save scene");
    await assertNoViolations(page, "lecture mode");
    await page.use("Stop presenting");

    await page.evaluate(() => window.lab.setAttribute("lesson", "support-vectors"));
    await assertNoViolations(page, "a lesson");
    await page.setScene({
      preset: { name: "iris" },
      panels: PANELS,
      lift: "features",
      features: ["x", "y", "sum"],
      holdout: {},
    });
    for (const title of TITLES) {
      await page.front(title);
      await assertNoViolations(page, title);
    }
    await page.toggle("A “?” point");
    await page.toggle("Draw your own line");
    await assertNoViolations(page, "the probe and your own line");
  });
}

test("nothing overflows sideways at 320 pixels, which is 400% zoom, and the plot and its slider fit a phone together", async (t) => {
  const page = await open(t, { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  await page.part("plot").evaluate((plot) => plot.scrollIntoView());
  const [plot, slider] = await Promise.all([
    page.part("plot").boundingBox(),
    page.slider("gamma").boundingBox(),
  ]);
  assert.ok(
    plot.width >= 290 && plot.y >= -1 && slider.y + slider.height <= 640,
    JSON.stringify([plot, slider]),
  );

  await page.setScene({
    preset: { name: "penguins" },
    params: { kernel: "spline" },
    panels: PANELS.filter((name) => name !== "tune"),
    holdout: {},
  });
  // Tables and the row of tabs scroll sideways within their own boxes.
  const overflowing = () =>
    page.evaluate(() =>
      [...window.lab.shadowRoot.querySelectorAll("button, select, input, .pane, p, dd")]
        .filter(
          (element) => element.getBoundingClientRect().right > 321 && !element.closest(".scroller, .names"),
        )
        .map((element) => element.outerHTML.slice(0, 100)),
    );
  for (const title of ["Plot", ...TITLES.filter((title) => title !== "Tuning")]) {
    await page.front(title);
    assert.deepEqual(await overflowing(), [], title);
  }
});

test("a finger gets targets of 40 pixels", async (t) => {
  const page = await open(t, { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  // Undo shows once there is an edit.
  await page.touch([await page.at([-2.8, 2])]);
  const sizes = [
    (await page.slider("gamma").boundingBox()).height,
    (await page.button("Undo").boundingBox()).width,
  ];
  assert.ok(Math.min(...sizes) >= 40, `the slider's height and Undo's width are ${sizes}`);
});

test("a screen reader gets the scene in words, and one announcement for a run of changes", async (t) => {
  const page = await open(t, {
    scene: {
      params: { kernel: "linear", C: 100 },
      points: [
        [-1, 0, "cat"],
        [1, 0, "dog"],
      ],
    },
  });
  assert.match(
    await page.locator("#description").textContent(),
    /^2 points plotted by x₁ and x₂\. Class cat has 1, around \(−1, 0\)\..*Margin width 2\./,
  );
  // Long pauses are held until the test ends them, so that it does not depend on its own speed.
  await page.evaluate(() => {
    const [set, clear] = [setTimeout, clearTimeout];
    let count = 1e6;
    window.held = new Map();
    window.setTimeout = (action, delay) =>
      delay >= 300 ? (window.held.set(++count, action), count) : set(action, delay);
    window.clearTimeout = (id) => window.held.delete(id) || clear(id);
  });
  await page.part("plot").focus();
  for (const key of ["n", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keys(key);
  const spoken = await page
    .locator(".lab > [role=status]")
    .evaluate((voice) => [...window.held.values()].map((speak) => (speak(), voice.textContent)));
  assert.equal(spoken.length, 1);
  assert.match(
    spoken[0],
    /^cat \(−1\.\d+, 0\.0+\), α = .* on the margin\. 2 of 2 points are support vectors/,
  );
});

test("with reduced motion the surface flattens in one frame", async (t) => {
  const page = await open(t, { reducedMotion: "reduce" });
  await page.press("Flatten");
  assert.equal(
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => resolve(window.lab.scene.raise))),
    ),
    0,
  );
});
