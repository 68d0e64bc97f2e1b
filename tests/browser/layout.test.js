// Sweeps the lab's box through widths and heights, looking for anything cut off or out of view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

const MOONS = { preset: { name: "moons", size: 40 } };
const PANELS = ["lift", "table", "gram", "steps", "loss", "test", "tune"];
const PHONES = [
  [360, 640],
  [390, 844],
  [844, 360],
];
const BOXES = [
  ...PHONES,
  ...[620, 660, 700, 760, 840].flatMap((width) => [560, 700].map((height) => [width, height])),
  [500, 500],
  [1000, 420],
  [1024, 768],
  [1100, 700],
  [1280, 720],
  [1920, 1080],
];

/** Runs in the page. Names what lies outside the lab, or is clipped, where nothing scrolls to it. */
function faults() {
  const root = window.lab.shadowRoot;
  const within = (inner, outer, [from, to]) => inner[from] >= outer[from] - 1 && inner[to] <= outer[to] + 1;
  const isCut = (element, overflow, sides) => {
    const box = element.getBoundingClientRect();
    for (let parent = element.parentElement; parent; parent = parent.parentElement) {
      if (/auto|scroll/.test(getComputedStyle(parent)[overflow])) return false;
      const isFrame = parent.matches(".view, .lab, .sheet");
      if (isFrame && !within(box, parent.getBoundingClientRect(), sides)) return true;
      if (element.matches(".sheet")) parent = parent.closest(".work, .header") ?? parent;
    }
    return false;
  };
  const parts = root.querySelectorAll("button, summary, select, input, canvas, dt, dd, li, p, .sheet");
  const shown = [...parts].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const name = (part) => `${part.localName} “${part.ariaLabel ?? part.textContent.slice(0, 40)}”`;
  const cut = shown.filter(
    (part) => isCut(part, "overflowX", ["left", "right"]) || isCut(part, "overflowY", ["top", "bottom"]),
  );
  const { scrollWidth, scrollHeight } = document.documentElement;
  const pageScrolls = scrollWidth > innerWidth || scrollHeight > innerHeight;
  return [...cut.map(name), ...(pageScrolls ? ["the page scrolls"] : [])];
}

/** Runs in the page. Names the parts of a panel that must be scrolled to see its result. */
function scrolling() {
  const boxes = window.lab.shadowRoot.querySelectorAll(".panel, .scroller, .formula > :last-child");
  const scrolls = (box) =>
    box.scrollWidth > box.clientWidth + 1 ||
    (box.scrollHeight > box.clientHeight + 1 && box.matches(".panel, .centred"));
  return [...boxes].filter(scrolls).map((box) => box.className || box.textContent);
}

async function resize(page, [width, height]) {
  await page.setViewportSize({ width, height });
  await page.settle();
}

/** Fails once, with every fault of every box. */
async function sweep(page, boxes, check = async () => []) {
  const found = [];
  for (const box of boxes) {
    await resize(page, box);
    const own = [...(await page.evaluate(faults)), ...(await check(box))];
    found.push(...own.map((fault) => `${box.join(" × ")}: ${fault}`));
  }
  assert.deepEqual(found, []);
}

/** Whether a press on the middle of a control would reach it. */
function isReachable(locator) {
  return locator.evaluate((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(control.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  });
}

async function plotAndSliders(page, leastHeight) {
  const { width, height } = await page.part("plot").boundingBox();
  const found = width >= 200 && height >= leastHeight ? [] : [`the plot is ${width} × ${height}`];
  for (const name of ["C", "gamma"])
    if (!(await isReachable(page.slider(name)))) found.push(`${name} is out of view`);
  return found;
}

for (const hasTouch of [false, true]) {
  const pointer = hasTouch ? "a finger" : "a mouse";

  test(`the plot and the main sliders are in view together, for ${pointer}`, async (t) => {
    const page = await open(t, { hasTouch });
    await sweep(page, BOXES, () => plotAndSliders(page, 180));
    await sweep(page, [
      [240, 560],
      [300, 500],
    ]);
    await page.setScene({ preset: { name: "iris" }, params: { kernel: "poly" }, probe: [4, 1] });
    await sweep(page, BOXES, () => plotAndSliders(page, 100));
  });

  test(`More and Layers leave the plot its room, for ${pointer}`, async (t) => {
    const page = await open(t, { hasTouch });
    for (const name of ["More settings", "Layers"]) {
      await page.button(name).click();
      await sweep(page, BOXES, () => plotAndSliders(page, 150));
    }
  });
}

test("the first screen has at most 27 controls", async (t) => {
  const page = await open(t);
  const count = await page.locator("svm-lab :is(button, summary, select, input):visible").count();
  assert.ok(count <= 27, `${count} controls`);
});

for (const panel of PANELS) {
  test(`the ${panel} panel fits every box, and shows its result whole at 1280 × 720`, async (t) => {
    const data = ["test", "table"].includes(panel) ? { preset: { name: "iris" } } : MOONS;
    const scene = { ...data, panels: [panel] };
    const page = await open(t, { scene, viewport: { width: 1280, height: 720 } });
    if (panel === "test") await page.choose("Test points", "split");
    assert.deepEqual(await page.evaluate(scrolling), []);
    await page.setScene({ ...(await page.scene()), main: panel });
    await sweep(page, [...PHONES, [700, 560], [840, 700], [1280, 720]], async () =>
      (await page.part(panel).isVisible()) ? [] : ["it is not on show"],
    );
  });
}

test("every open panel has a tab in view", async (t) => {
  const page = await open(t, { scene: { ...MOONS, panels: PANELS } });
  await sweep(page, BOXES, async () => {
    const tabs = await page.locator("svm-lab .tab:visible").all();
    const reachable = await Promise.all(tabs.map(isReachable));
    return reachable.filter(Boolean).length >= PANELS.length ? [] : ["a tab is out of view"];
  });
});

test("a lesson's card, its plot and its Next button are in view together", async (t) => {
  const page = await open(t, { path: "#lesson=hyperplanes" });
  await sweep(page, BOXES, async () => {
    const { height } = await page.part("plot").boundingBox();
    const next = page.locator("svm-lab .lesson > .buttons button:visible").last();
    return height >= 150 && (await isReachable(next)) ? [] : [`the plot is ${height} high`];
  });
});

test("every menu opens in view on a phone", async (t) => {
  const page = await open(t, { hasTouch: true });
  for (const box of PHONES) {
    await resize(page, box);
    for (const summary of await page.locator("svm-lab summary:visible").all()) {
      await summary.tap();
      const sheet = page.locator("svm-lab details[open] .sheet");
      await sheet.locator(":scope > *").first().waitFor({ state: "attached" });
      const { x, y, width, height } = await sheet.boundingBox();
      const isInView = x >= 0 && y >= 0 && x + width <= box[0] && y + height <= box[1] && height > 40;
      assert.ok(isInView && (await isReachable(sheet)), `${await summary.getAttribute("aria-label")}`);
      await page.touchscreen.tap(2, 2);
      await sheet.waitFor({ state: "detached" });
    }
  }
});

test("a notice and the inspector lie beside the plot, never over it", async (t) => {
  const scene = { preset: { name: "overlapping" }, params: { kernel: "linear", C: "inf" } };
  const page = await open(t, { scene });
  await sweep(page, [...PHONES, [1280, 720]], async () => {
    await page.mouse.move(...(await page.at((await page.scene()).points[0])));
    await page.settle();
    const plot = await page.part("plot").boundingBox();
    const found = [];
    for (const name of ["notice", "inspector"]) {
      const box = await page.part(name).boundingBox();
      const isApart = box.y >= plot.y + plot.height - 1 || box.y + box.height <= plot.y + 1;
      if (!isApart || box.height < 10) found.push(`the ${name} is not beside the plot`);
    }
    return found;
  });
});

test("your own line and the “?” point leave a phone its plot", async (t) => {
  const page = await open(t, { scene: { preset: { name: "iris" }, probe: [3, 1] }, hasTouch: true });
  await page.toggle("Draw your own line");
  await sweep(page, PHONES, async () => {
    const { height } = await page.part("plot").boundingBox();
    return height >= 120 ? [] : [`the plot is ${height} high`];
  });
});

test("five classes leave the ROC curve its height on a phone", async (t) => {
  const scene = { preset: { name: "clusters" }, panels: ["test"], main: "test" };
  const page = await open(t, { scene, hasTouch: true, viewport: { width: 360, height: 640 } });
  await page.part("test").getByRole("combobox").last().selectOption("Draw a fresh sample");
  await page.settle();
  assert.ok((await page.part("test").locator(".pane").boundingBox()).height >= 120);
});
