// What surrounds a lab: another document, a shadow root, a page with no focus, and a careless script.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { assertMessage } from "./exchange.js";
import { open } from "./harness.js";
import { dragIn, labWith, MODULE, openHost, POINTS, SCENE, stateOf } from "./hosts.js";

for (const kind of ["iframe", "popup"]) {
  test(`a lab moved to ${kind === "iframe" ? "an" : "a"} ${kind} keeps its styles and works`, async (t) => {
    const page = await openHost(t, `${MODULE}${labWith(SCENE)}<iframe width="1000" height="700"></iframe>`);
    await page.clickAt([0, 0.5]);
    const popup = kind === "popup" && page.waitForEvent("popup");
    await page.evaluate((kind) => {
      const view = kind === "popup" ? window.open("", "", "width=1000,height=700") : window[0];
      view.document.body.append(window.lab);
    }, kind);
    const frame = popup ? (await popup).mainFrame() : page.frames()[1];
    const lab = frame.locator("svm-lab");
    // The element is defined only in the window that it came from.
    await frame.evaluate(() => void (customElements.whenDefined = async () => {}));
    assert.equal(await lab.locator(".lab").evaluate((part) => getComputedStyle(part).display), "flex");
    assert.notDeepEqual((await dragIn(lab, POINTS[1], [-1, 0])).points[1], POINTS[1]);
    for (let step = 0; step < 2; step++) await frame.page().keyboard.press("ControlOrMeta+z");
    assert.deepEqual((await stateOf(lab)).points, POINTS);

    await lab.evaluate((lab) => (lab.style.width = "700px"));
    const fits = () => {
      const plot = document.querySelector("svm-lab").shadowRoot.querySelector('[part="plot"]');
      return Math.abs(plot.querySelector("canvas").width - plot.clientWidth) < 2;
    };
    await frame.waitForFunction(fits);
    await lab.evaluate((lab) => lab.setAttribute("panels", "lift"));
    await lab.locator("canvas[data-webgl]").waitFor({ state: "attached" });
  });
}

test("inside a shadow root, a lesson's next step takes the focus", async (t) => {
  const page = await openHost(t, `${MODULE}<div id="cell"></div>`, { settle: false });
  await page.evaluate((markup) => {
    document.querySelector("#cell").attachShadow({ mode: "open" }).innerHTML = markup;
  }, labWith(SCENE));
  await page.button("Lessons").click();
  await page.locator(".syllabus button").first().click();
  await page.locator(".lesson :focus").waitFor({ timeout: 10_000 });
});

test("on the full page, shortcuts work before anything has the focus", async (t) => {
  const page = await open(t, { scene: { ...SCENE, slides: [{ ...SCENE, params: { C: 3 } }] } });
  assert.equal(await page.locator(":focus").count(), 0);
  const press = async (key) => {
    await page.evaluate(() => document.activeElement.blur());
    await page.keys(key);
    return page.scene();
  };
  await press("n");
  assert.notDeepEqual((await press("ArrowUp")).points, POINTS);
  assert.deepEqual((await press("ControlOrMeta+z")).points, POINTS);
  await press("Escape");
  assert.deepEqual((await press("Delete")).points, POINTS);
  await page.use("Present");
  assert.equal((await press("PageDown")).params.C, 3);
  await press("?");
  await page.getByRole("dialog", { name: "Help and shortcuts" }).waitFor();
});

test("an embedded lab leaves the page's keys alone", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE));
  await page.keys("?");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a scene nested 200,000 deep, or within itself, is refused with the limit", async (t) => {
  const LIMIT = /127 deep/;
  const text = `{"version":1,"slides":[],"nest":${"[".repeat(200_000)}${"]".repeat(200_000)}}`;
  const page = await openHost(
    t,
    `${MODULE}<svm-lab fullpage panels=""><script type="application/json">${text}</script></svm-lab>`,
  );
  assert.match((await page.takeErrors()).join(), LIMIT);
  await page.setScene(SCENE);

  for (const depth of [200, 200_000, "cycle"]) {
    const assign = (depth) => {
      const scene = { version: 1, nest: [] };
      if (depth === "cycle") scene.nest.push(scene);
      for (let level = 0; level < depth; level++) scene.nest = [scene.nest];
      window.lab.scene = scene;
    };
    await assert.rejects(page.evaluate(assign, depth), LIMIT);
  }
  await page.goto(`${page.url()}#scene=1.${deflateSync(text).toString("base64url")}`);
  await assertMessage(page, LIMIT);
  assert.match((await page.takeErrors()).join(), LIMIT);
  await page.use("Open");
  const file = { name: "deep.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.getByLabel("File to open").setInputFiles(file);
  await assertMessage(page, /deep\.json.*127 deep/);
  assert.deepEqual((await page.scene()).points, POINTS);
});
