// The lab in other people's pages.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/lib/run.js";
import { assertNear, open, shared } from "./harness.js";
import {
  dragIn,
  labWith,
  MODULE,
  openHost,
  openServedHost,
  POINTS,
  SCENE,
  serveFor,
  stateOf,
} from "./hosts.js";

const DIST = join(ROOT, "dist");
const onDisk = (file) => pathToFileURL(join(ROOT, file)).href;
const failure = (page) =>
  page.evaluate(() =>
    window.lab.settled().then(
      () => "none",
      (error) => error.message,
    ),
  );

async function assertEditable(lab) {
  const { status, points } = await dragIn(lab, POINTS[1], [-0.5, 0.5]);
  assert.equal(status, "optimal");
  assertNear(
    points.map(([x, y]) => [x, y]),
    [
      [-2, -1],
      [-0.5, 0.5],
      [2, 1],
      [1, -1],
    ],
    0.02,
  );
}

test("a sandboxed iframe opens a link to svm-lab.html on a host without CORS headers", async (t) => {
  const author = await openHost(t, MODULE + labWith(SCENE));
  const { hash } = new URL(await author.evaluate(() => window.lab.shareUrl()));
  const source = `${await serveFor(t, DIST)}svm-lab.html${hash}`;
  const page = await openServedHost(
    t,
    `<iframe sandbox="allow-scripts" width="1000" height="740" src="${source}"></iframe>`,
    { settle: false },
  );
  const lab = page.frameLocator("iframe").locator("svm-lab");
  assert.equal(await lab.evaluate(() => window.origin), "null");
  await assertEditable(lab);
});

test("svm-lab.html works from file://, and so does the file that it exports", async (t) => {
  const page = await open(t, { path: onDisk("dist/svm-lab.html"), scene: SCENE, offline: true });
  await assertEditable(page.locator("svm-lab"));
  const { points } = await page.scene();
  const html = await page.evaluate(async () => (await window.lab.export("html")).text());
  assert.deepEqual((await (await open(t, { path: "copy.html", html })).scene()).points, points);
});

test("index.html works in a subfolder, and its links lead there", async (t) => {
  const path = `${await serveFor(t, ROOT)}dist/`;
  const page = await open(t, { path, scene: SCENE });
  await assertEditable(page.locator("svm-lab"));
  assert.ok((await page.evaluate(() => window.lab.shareUrl())).startsWith(`${path}#scene=`));
});

for (const [where, width, height] of [
  ["file://", 900, 600],
  ["a server", 1600, 1000],
]) {
  test(`the deck, from ${where} and scaled to ${width} pixels, shares clicks and keys correctly`, async (t) => {
    const path =
      where === "file://" ? onDisk("examples/deck.html") : `${await serveFor(t, ROOT)}examples/deck.html`;
    const page = await open(t, { path, settle: false, viewport: { width, height } });
    const slide = () => page.evaluate(() => window.Reveal.getIndices().h);
    await page.locator(".reveal.ready").waitFor();
    const scale = await page.evaluate(() => window.Reveal.getScale());
    assert.ok(Math.abs(scale - 1) > 0.2, `the scale is ${scale}`);
    await page.keys("ArrowRight");
    assert.equal(await slide(), 1);

    // The point is drawn where toClient says, and at the screen's resolution.
    const before = await page.pixels();
    assertNear(before.width, before.box.width, 1.5);
    const at = await page.at([0, 3]);
    await page.clickAt([0, 3]);
    const added = (await page.scene()).points[6];
    assertNear(added.slice(0, 2), [0, 3], 0.03);
    assert.notDeepEqual((await page.pixels()).at(at), before.at(at));

    await page.clickAt(added);
    await page.keys("ArrowRight", "ArrowRight");
    assert.ok((await page.scene()).points[6][0] > added[0]);
    assert.equal(await slide(), 1);
    await page.keyboard.press("PageDown");
    assert.equal(await slide(), 2);

    const lab = page.locator("svm-lab").nth(1);
    await lab.getByRole("slider", { name: "gamma" }).press("ArrowLeft");
    assert.ok((await stateOf(lab)).params.gamma < 0.5);
    assert.equal(await slide(), 2);
  });
}

test("the course page says what its figures show, as they load and as they are moved", async (t) => {
  const page = await open(t, { path: `${await serveFor(t, ROOT)}examples/course.html` });
  const lab = (id) => page.locator(`#${id}`);
  const measure = (id, name) => lab(id).evaluate((lab, name) => lab.measure(name), name);
  const says = (words) => page.getByText(words).waitFor();
  // The street runs from (−1, −0.5) to (1, 0.5).
  await says("The street is 2.24 wide, and rests on 2 of the 12 points.");
  await dragIn(lab("street"), [-2.8, 1.3], [-2.4, 0.6]);
  assertNear(await measure("street", "marginWidth"), Math.sqrt(5), 1e-9);
  await dragIn(lab("street"), [-1, -0.5], [3, 0.4]);
  await says("Now there is no empty street");

  await dragIn(lab("question"), [1.3, -1.2], [-1, 0]);
  assertNear(await measure("question", "f:probe"), -0.8, 0.03);

  const width = await measure("price", "marginWidth");
  await lab("price").getByRole("slider", { name: "C" }).press("Home");
  assert.ok((await measure("price", "marginWidth")) > width);
  await lab("price").evaluate((lab) => lab.setAttribute("c", "inf"));
  await says("so there is no street");

  const scores = (suffix, name) =>
    Promise.all(["stiff", "supple", "limp"].map((id) => measure(id + suffix, name)));
  const seen = await scores("", "accuracy");
  const unseen = await scores("-test", "testAccuracy");
  assert.ok(seen[0] < seen[1] && seen[1] < seen[2], String(seen));
  assert.ok(unseen[0] < unseen[1] && unseen[1] > unseen[2], String(unseen));
  assert.deepEqual(await scores("-test", "accuracy"), seen);
});

const TALL = `${MODULE}<body style="height: 4000px">${labWith({ ...SCENE, panels: ["lift"] })}`;

test("the wheel scrolls the page over the plot and the lift", async (t) => {
  const page = await openHost(t, TALL);
  const before = await page.scene();
  for (const part of ["plot", "lift"]) {
    await page.part(part).hover();
    const top = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, 40);
    await page.waitForFunction((top) => scrollY > top, top);
  }
  assert.deepEqual(await page.scene(), before);
});

test("a finger scrolls the page, unless it lands on a point", async (t) => {
  const page = await openHost(t, TALL, { hasTouch: true });
  const swipe = ([x, y]) => page.touch(...[0, 30, 60, 90].map((rise) => [[x, y - rise]]));
  await swipe(await page.at(POINTS[0]));
  const { points } = await page.scene();
  assert.ok(points[0][1] > POINTS[0][1]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipe(await page.at([0, -1]));
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual((await page.scene()).points, points);
});

test("the host's CSS changes nothing inside the lab", async (t) => {
  const page = await openHost(t, `${MODULE}<body style="margin: 0; background: white">${labWith(SCENE)}`);
  const lab = page.locator("svm-lab");
  const before = await lab.screenshot();
  await page.addStyleTag({
    content: `
      html { font-size: 62.5%; }
      * { box-sizing: content-box; font: italic 40px/3 cursive !important; color: red !important; letter-spacing: 5px; text-align: right;
          text-transform: uppercase; text-indent: 3em; white-space: pre; direction: rtl; text-shadow: 2px 2px lime; color-scheme: dark;
          --ink: red; --paper: black; --control: 90px; }
      div, p, button, input, select, canvas, svg, .container, .lab, .row { display: none !important; }`,
  });
  await page.settle();
  assert.ok(before.equals(await lab.screenshot()), "the lab looks different");
  await assertEditable(lab);
});

for (const [layout, style] of [
  ["a flex row", "display: flex"],
  ["a centred column", "display: flex; flex-direction: column; align-items: center"],
  ["a centred grid", "display: grid; place-items: center"],
  ["an inline block", "display: inline-block"],
  ["a float", "float: right"],
  ["a table", "display: table"],
]) {
  test(`the lab has a width in ${layout}`, async (t) => {
    const page = await openHost(t, `${MODULE}<div style="${style}">${labWith(SCENE)}</div>`);
    const { width } = await page.locator("svm-lab").boundingBox();
    assert.ok(width > 300, `it is ${width} pixels wide`);
  });
}

/** A page whose policy allows its own origin's scripts and requests, these sources of script, and nothing else. */
function openStrict(t, sources, options) {
  const policy = `default-src 'none'; connect-src 'self'; script-src 'self' ${sources}`;
  const init = () => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) =>
      window.violations.push(`${event.violatedDirective} ${event.blockedURI}`),
    );
  };
  return openHost(
    t,
    `<meta http-equiv="Content-Security-Policy" content="${policy}">${MODULE}${labWith({ ...SCENE, panels: ["lift"] })}`,
    { init, ...options },
  );
}

test("a strict policy needs only 'wasm-unsafe-eval'", async (t) => {
  const page = await openStrict(t, "'wasm-unsafe-eval'");
  await assertEditable(page.locator("svm-lab"));
  for (const format of ["svg", "png", "html"])
    assert.ok(await page.evaluate(async (format) => (await window.lab.export(format)).size > 0, format));
  for (const dialog of ["Export", "Share"]) {
    if (dialog === "Export") await page.use("Menu");
    await page.use(dialog);
    await page.keys("Escape");
  }
  assert.deepEqual(await page.evaluate(() => window.violations), []);
});

test("without 'wasm-unsafe-eval', the lab says what the policy lacks", async (t) => {
  const page = await openStrict(t, "", { settle: false });
  assert.match(await page.getByRole("alert").textContent(), /must allow 'wasm-unsafe-eval'/);
  assert.match(await failure(page), /wasm-unsafe-eval/);
  assert.equal((await page.takeErrors()).length, 1);
});

test("the host's address, history and storage are neither read nor written", async (t) => {
  const other = await openHost(t, MODULE + '<svm-lab preset="xor" panels=""></svm-lab>');
  const { hash } = new URL(await other.evaluate(() => window.lab.shareUrl()));
  const init = () => {
    window.touched = [];
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches", "history"])
      Object.defineProperty(window, name, { get: () => void window.touched.push(name) });
  };
  const page = await openHost(t, MODULE + labWith(SCENE), { path: `host.html?week=3${hash}`, init });
  await assertEditable(page.locator("svm-lab"));
  const { url } = (await shared()).server;
  assert.ok((await page.evaluate(() => window.lab.shareUrl())).startsWith(`${url}index.html#scene=`));
  assert.equal(page.url(), `${url}host.html?week=3${hash}`);
  assert.deepEqual([await page.evaluate(() => window.touched), await page.context().cookies()], [[], []]);
});

test("attributes override the scene inside, at the start and later", async (t) => {
  const page = await openHost(
    t,
    MODULE + labWith(SCENE, 'kernel="poly" degree="2" C="10" panels="lift" controls="c"'),
  );
  const { params, points } = await page.scene();
  assert.deepEqual([params.kernel, params.degree, params.C, points], ["poly", 2, 10, POINTS]);
  const shown = () =>
    Promise.all(
      [
        page.slider("C"),
        page.slider("gamma"),
        page.select("Kernel"),
        page.button("Share"),
        page.part("lift"),
      ].map((each) => each.isVisible()),
    );
  assert.deepEqual(await shown(), [true, false, false, false, true]);

  await page.evaluate(() => {
    window.lab.removeAttribute("controls");
    for (const [name, value] of [
      ["panels", ""],
      ["c", "inf"],
      ["kernel", "rbf"],
    ])
      window.lab.setAttribute(name, value);
  });
  await page.settle();
  assert.deepEqual(await shown(), [true, true, true, true, false]);
  assert.equal((await page.scene()).params.C, "inf");
});

test("with none of the model's controls on offer, their bar is gone", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE, 'controls="class tools"'));
  assert.equal(await page.part("controls").isVisible(), false);
});

test("a locked lab keeps its points, and offers the model", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE, "locked"));
  await dragIn(page.locator("svm-lab"), POINTS[1], [0, 0]);
  await page.clickAt([0, -0.5]);
  await page.clickAt(POINTS[0]);
  await page.keys("ArrowUp", "Delete", "Enter");
  await page.enter("C", 5);
  const { points, params } = await page.scene();
  assert.deepEqual([points, params.C], [POINTS, 5]);
  await page.evaluate(() => window.lab.removeAttribute("locked"));
  await assertEditable(page.locator("svm-lab"));
});

test("src opens a table or a scene, and a missing file leaves the scene", async (t) => {
  const page = await openHost(t, `${MODULE}<svm-lab c="3" panels=""></svm-lab>`);
  await page.route("**/birds.csv", (route) =>
    route.fulfill({ body: "wing,tail,kind\n1.5,2,wren\n2,1,wren\n5,6.5,crow\n6,5,crow\n" }),
  );
  await page.route("**/scene.json", (route) => route.fulfill({ json: SCENE }));
  const load = async (src) => {
    await page.evaluate((src) => window.lab.setAttribute("src", src), src);
    return stateOf(page.locator("svm-lab"));
  };
  const table = await load("birds.csv");
  assert.deepEqual([table.axes.x, table.points[2], table.params.C], ["wing", [5, 6.5, "crow"], 3]);
  const scene = await load("scene.json");
  assert.deepEqual([scene.points, scene.params.kernel, scene.params.C], [POINTS, "linear", 3]);
  assert.deepEqual(await load("absent.csv"), scene);
  assert.deepEqual(await page.takeErrors(), [
    "Could not download absent.csv. The server does not have it (status 404).",
  ]);
});

test("change is for the user's edits, and fit for every solve", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE));
  await page.evaluate(() => {
    window.heard = new Set();
    for (const name of ["change", "fit"]) document.addEventListener(name, () => window.heard.add(name));
    window.lab.setAttribute("c", "0.1");
  });
  await page.settle();
  assert.deepEqual(await page.evaluate(() => [...window.heard]), ["fit"]);
  await page.clickAt([0, 0]);
  assert.deepEqual(await page.evaluate(() => [...window.heard]), ["fit", "change"]);
});
