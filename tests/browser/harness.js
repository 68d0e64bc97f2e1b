// What every browser test shares: one Chromium and one server of dist/ for each test file.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "../../scripts/lib/browser.js";
import { ROOT } from "../../scripts/lib/run.js";
import { serve } from "../../scripts/lib/serve.js";

/** Colours of the light theme. */
export const COLORS = {
  ink: [0x1b, 0x23, 0x30],
  support: [0x0a, 0x85, 0x60],
  alert: [0xc8, 0x1e, 0x3c],
  rival: [0x84, 0x26, 0xc9],
  blue: [0x1a, 0x66, 0xc8],
  orange: [0xe0, 0x6a, 0x08],
};

/** The button of each menu and drawer, with the names of the controls that it hides. */
const HOMES = {
  Menu: /^(Open|Export|Present|Help and shortcuts)$/,
  Tools: /^(Add or move|Spray|Relabel|Erase|Clear|Grid)$/,
  "Pan and zoom": /^(Zoom (in|out)|Pan (left|right|up|down)|Fit to data)$/,
  Camera:
    /^(Flatten|Raise|Height of the lift|Top|Side|Edge-on|Turn (left|right)|Look from (higher|lower)|Move (closer|away)|Reset the camera)$/,
  "Edit the classes": /^(Add a class|Name of class \d+|Remove class .+)$/,
  "Data set": /^(Blobs|Moons|Spirals|Iris|Sine|Empty|On a line|Empty line)$/,
  "Ready features": /^(Add [x√].+|All monomials up to degree \d|Weighted as in the kernel|Axis: .+)$/,
  "Look inside":
    /^(Lifted view|Table|Gram matrix|Solver steps|Loss|Test error|Tuning|A “\?” point|Draw your own line|Pin this boundary)$/,
  "More settings":
    /^(Task|Many classes|Standardise features|Balanced weights|Draw a new sample|(Weight of .+|Points|Noise|sigma)( value)?)$/,
  Layers:
    /^(Tint|Street|Boundary|Margins|Margin planes in the lift|Support vectors|Errors|Slack|Fade the other points|The arrow w|Width 2\/‖w‖|Equations|Offset b\/‖w‖|Sides|Perpendiculars|Point numbers|Other separating lines|Similarity to the selected point|Convex hulls|Least-squares line|Axes|Legend|Kernel’s formula|Support count|Margin width|Training score|Bounds of ν|Formula of f|Refit time)$/,
};

/** The menu or drawer that holds the control of this name, if any does. */
export const homeOf = (name) => Object.keys(HOMES).find((home) => HOMES[home].test(name));

let starting;

/** The file's `{ browser, server }`, started on first use. */
export function shared() {
  starting ??= launchChromium().then(async (browser) => ({
    browser,
    server: await serve(join(ROOT, "dist")),
  }));
  return starting;
}

after(async () => {
  const running = await starting;
  running?.server.close();
  await running?.browser.close();
});

/**
 * A page in a fresh context, with the helpers below and the first lab as `window.lab`. The test
 * fails if the page throws, or a lab fires an `error` that is not taken with `page.takeErrors()`.
 *
 * - `path` is below dist/, or a whole address. `html` is served there in place of the file.
 * - `scene` is what the lab starts from; it needs no `version`.
 * - `init` runs in the page before any of its scripts.
 * - `settle: false` returns once the page has loaded, for pages where no lab starts.
 * - The rest are Playwright's options for a context: `viewport`, `hasTouch`, `deviceScaleFactor`, …
 *
 * `SVM_LAB_TIMEOUT` is how many milliseconds to wait for an element, for those who want failures soon.
 */
export async function open(t, { path = "", html, scene, init, settle = true, ...options } = {}) {
  const { browser, server } = await shared();
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  if (process.env.SVM_LAB_TIMEOUT) context.setDefaultTimeout(Number(process.env.SVM_LAB_TIMEOUT));
  const [crashes, errors] = [[], []];
  context.on("weberror", (event) => crashes.push(event.error().stack));
  await context.exposeFunction("reportLabError", (message) => void errors.push(message));
  await context.addInitScript(watchLab, scene);
  if (init) await context.addInitScript(init);

  const page = await context.newPage();
  const takeErrors = async () => {
    // Reports arrive in order, so after this round trip none is still on its way.
    if (!page.isClosed()) await page.evaluate(() => {});
    return errors.splice(0);
  };
  t.after(async () => {
    const untaken = await takeErrors().finally(() => context.close());
    assert.deepEqual([...crashes, ...untaken], [], "the page reported errors");
  });
  Object.assign(page, labHelpers(page), inputHelpers(page), pictureHelpers(page), { takeErrors });

  const url = new URL(path, server.url).href;
  if (html)
    await page.route(url.split("#")[0], (route) =>
      route.fulfill({ contentType: "text/html; charset=utf-8", body: html }),
    );
  await page.goto(url);
  if (settle) await page.settle();
  return page;
}

/** Runs in the page. */
function watchLab(scene) {
  Object.defineProperty(window, "lab", { configurable: true, get: () => document.querySelector("svm-lab") });
  addEventListener(
    "error",
    (event) =>
      event instanceof CustomEvent && window.reportLabError(String(event.detail?.message ?? event.detail)),
    true,
  );
  if (scene) addEventListener("DOMContentLoaded", () => (window.lab.scene = { version: 1, ...scene }));
}

function labHelpers(page) {
  const named = (role) => (name) => page.getByRole(role, { name, exact: true });
  return {
    button: named("button"),
    slider: named("slider"),
    textbox: named("textbox"),
    checkbox: named("checkbox"),
    select: named("combobox"),
    /** The button of a menu or a drawer. That of the data sets goes on to name the one on show. */
    opener: (home) => page.button(home === "Data set" ? /^Data set/ : home),
    part: (name) => page.locator(`svm-lab [part~="${name}"]`),

    /** The fit once it is drawn, with each `coef` as a plain array. */
    settle: () =>
      page.evaluate(async () => {
        await customElements.whenDefined("svm-lab");
        const fit = await window.lab.settled();
        return {
          ...fit,
          machines: fit.machines.map(({ coef, intercept }) => ({ coef: [...coef], intercept })),
        };
      }),

    scene: () => page.evaluate(() => window.lab.scene),

    /** Gives the settled fit. */
    async setScene(scene) {
      await page.evaluate((scene) => void (window.lab.scene = { version: 1, ...scene }), scene);
      return page.settle();
    },

    /** Whether there is a step to undo. Its button is hidden until there has been one. */
    async canUndo() {
      await page.settle();
      return page.getByRole("button", { name: "Undo", exact: true, includeHidden: true }).first().isEnabled();
    },

    /** The settled meanings that the plot's legend lists, run together. */
    async legend() {
      await page.settle();
      return page.getByRole("list", { name: "Legend", includeHidden: true }).textContent();
    },

    /** A data point's `[clientX, clientY]`. */
    at: ([x, y]) => page.evaluate((point) => window.lab.toClient(point), [x, y]),

    /** `{ index, point, at }` of the support vector with the largest α, or the `rank`th after it. */
    async supportVector(rank = 0, machine = 0) {
      const { coef } = (await page.settle()).machines[machine];
      const index = [...coef.keys()]
        .filter((row) => coef[row] !== 0)
        .sort((a, b) => Math.abs(coef[b]) - Math.abs(coef[a]))[rank];
      const point = (await page.scene()).points[index];
      return { index, point, at: await page.at(point) };
    },

    /** The settled text of a part. */
    async text(part) {
      await page.settle();
      return (await page.part(part).textContent()).trim();
    },

    /** The settled readouts under the plot, by their labels. */
    async readouts() {
      await page.settle();
      const entries = (terms) => terms.map((term) => [term.textContent, term.nextElementSibling.textContent]);
      return Object.fromEntries(await page.part("readouts").locator("dt").evaluateAll(entries));
    },
  };
}

function inputHelpers(page) {
  let session;
  return {
    /** Clicks a data point's place, and gives the settled fit. */
    async clickAt(point) {
      await page.mouse.click(...(await page.at(point)));
      return page.settle();
    },

    /** Drags between two `[clientX, clientY]`, and gives the settled fit. `hold` keeps the button down. */
    async drag(from, to, { steps = 3, hold = false } = {}) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps });
      if (!hold) await page.mouse.up();
      return page.settle();
    },

    /** Puts fingers down at the first list of `[clientX, clientY]`, moves them through the others, and lifts them. */
    async touch(...frames) {
      session ??= await page.context().newCDPSession(page);
      const send = (type, fingers) =>
        session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
        });
      for (const [index, fingers] of frames.entries())
        await send(index === 0 ? "touchStart" : "touchMove", fingers);
      await send("touchEnd", []);
      return page.settle();
    },

    /** Presses keys in turn, and gives the settled fit. */
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
      return page.settle();
    },

    /** The control of this role and name, with its menu or drawer opened if that hides it. */
    async reveal(role, name) {
      const control = page.getByRole(role, { name, exact: true });
      const home = homeOf(name);
      if (home && !(await control.isVisible())) {
        const opener = page.opener(home);
        const isOpen = (button) => button.matches('[open] > summary, button[aria-expanded="true"]');
        if (!(await opener.evaluate(isOpen))) await opener.click();
      }
      return control;
    },

    /** Clicks the button of this name, wherever it lives, and does not wait for a fit. */
    async press(name) {
      await (await page.reveal("button", name)).click();
    },

    /** Clicks the button of this name, and gives the settled fit. */
    async use(name) {
      await page.press(name);
      return page.settle();
    },

    /** Clicks the checkbox of this name, and gives the settled fit. */
    async toggle(name) {
      await (await page.reveal("checkbox", name)).click();
      return page.settle();
    },

    /** Brings an open view to the front by its tab, and gives the settled fit. */
    async front(title) {
      await page
        .getByRole("group", { name: "Views" })
        .getByRole("button", { name: title, exact: true })
        .click();
      return page.settle();
    },

    /** Chooses an option by its value or words, and gives the settled fit. */
    async choose(name, option) {
      await (await page.reveal("combobox", name)).selectOption(option);
      return page.settle();
    },

    /** Types into the field of this name, and gives the settled fit. */
    async fillIn(name, text) {
      await (await page.reveal("textbox", name)).fill(String(text));
      return page.keys("Enter");
    },

    /** The same, for the field beside the slider of this name. */
    enter: (name, value) => page.fillIn(`${name} value`, value),
  };
}

function pictureHelpers(page) {
  return {
    /** The settled pixels of a part's 2-D canvas. */
    async pixels(part = "plot") {
      await page.settle();
      return new Pixels(
        await page.part(part).locator("canvas:not([data-webgl])").first().evaluate(readPixels),
      );
    },

    /** The settled pixels that the screen shows over that canvas, WebGL included. Slower. */
    async screenPixels(part) {
      await page.settle();
      // A solid is smoothed a moment after it comes to rest, which `settled()` does not wait for.
      await page.waitForFunction(
        (box) => {
          const solid = box.querySelector("canvas[data-webgl]:not([hidden])");
          return !solid || solid.width >= 2 * solid.clientWidth - 1;
        },
        await page.part(part).first().elementHandle(),
      );
      const canvas = page.part(part).locator("canvas:not([data-webgl])").first();
      return new Pixels(await canvas.evaluate(readPixels, (await canvas.screenshot()).toString("base64")));
    },
  };
}

/** Runs in the page. It reads a copy, since reading a canvas changes how the browser draws it. */
async function readPixels(canvas, png) {
  const source = png
    ? await createImageBitmap(new Blob([Uint8Array.from(atob(png), (sign) => sign.charCodeAt(0))]))
    : canvas;
  const { width, height } = source;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.fillStyle = "white";
  copy.fillRect(0, 0, width, height);
  copy.drawImage(source, 0, 0);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([copy.getImageData(0, 0, width, height).data]));
  await new Promise((resolve) => (reader.onload = resolve));
  return { width, height, box: canvas.getBoundingClientRect().toJSON(), base64: reader.result.split(",")[1] };
}

/** RGBA bytes in `data`, laid over white. */
class Pixels {
  constructor({ width, height, box, base64 }) {
    Object.assign(this, { width, height, box, data: Buffer.from(base64, "base64") });
  }

  /** `[red, green, blue]` at `[clientX, clientY]`. */
  at([x, y]) {
    const { left, top, width, height } = this.box;
    const start =
      4 *
      (Math.floor(((y - top) * this.height) / height) * this.width +
        Math.floor(((x - left) * this.width) / width));
    return [...this.data.subarray(start, start + 3)];
  }

  /** Whether a colour shows within `reach` pixels of `[clientX, clientY]`. */
  has(color, [x, y], reach = 1) {
    const offsets = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
    return offsets.some((dx) => offsets.some((dy) => isLike(this.at([x + dx, y + dy]), 0, color)));
  }

  /** How many pixels are of about this colour. */
  count(color) {
    return this.#total((start) => isLike(this.data, start, color));
  }

  /** The share of the pixels that plainly differ from those of a picture of the same size. */
  difference(other) {
    assert.deepEqual([this.width, this.height], [other.width, other.height]);
    return (
      this.#total(
        (start) =>
          !isLike(this.data, start, [other.data[start], other.data[start + 1], other.data[start + 2]], 12),
      ) /
      (this.width * this.height)
    );
  }

  #total(isCounted) {
    let total = 0;
    for (let start = 0; start < this.data.length; start += 4) if (isCounted(start)) total++;
    return total;
  }
}

const isLike = (data, start, color, tolerance = 40) =>
  color.every((channel, index) => Math.abs(data[start + index] - channel) <= tolerance);

/** Numbers, or lists of them, that agree to within `tolerance`. */
export function assertNear(actual, expected, tolerance) {
  const [found, wanted] = [actual, expected].map((value) => [value].flat(Infinity));
  const isNear =
    found.length === wanted.length &&
    wanted.every((value, index) => Math.abs(found[index] - value) <= tolerance);
  assert.ok(isNear, `${found} is not within ${tolerance} of ${wanted}`);
}
