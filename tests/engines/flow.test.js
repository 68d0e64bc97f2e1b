// The main flow, outside Chromium. SVM_LAB_SHOTS names a folder for screenshots.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/lib/run.js";
import { serve } from "../../scripts/lib/serve.js";
import { ENGINES } from "./drivers.js";

const READY = `customElements.whenDefined("svm-lab").then(() => {
  window.lab = document.querySelector("svm-lab");
  window.faults = [];
  addEventListener("error", (event) => faults.push(String(event.detail ?? event.message)), true);
  return lab.settled();
})`;

for (const [name, launch] of Object.entries(ENGINES)) {
  test(`click, drag, slide, undo, share, panels and a lesson in ${name}`, async (t) => {
    const [server, browser] = await Promise.all([serve(join(ROOT, "dist")), launch()]);
    t.after(() => browser.close().finally(server.close));
    const settled = (source) => browser.evaluate(`lab.settled().then((fit) => ${source})`);
    const intercept = () => settled("fit.machines[0].intercept");
    const boxOf = (selector) =>
      settled(`lab.shadowRoot.querySelector('${selector}').getBoundingClientRect().toJSON()`);
    const click = async (selector, share = 0.5) => {
      const { x, y, width, height } = await boxOf(selector);
      const at = [x + share * width, y + height / 2];
      await browser.drag(at, at);
    };
    const shoot = async (state) =>
      process.env.SVM_LAB_SHOTS &&
      writeFileSync(join(process.env.SVM_LAB_SHOTS, `${name}-${state}.png`), await browser.screenshot());

    await browser.visit(server.url);
    assert.equal((await browser.evaluate(READY)).status, "optimal");
    const [count, first] = [await settled("lab.scene.points.length"), await intercept()];
    await shoot("first");

    const empty = await settled("lab.toClient([2.2, -1.8])");
    await browser.drag(empty, empty);
    const added = await settled(`lab.scene.points[${count}]`);
    assert.ok(Math.hypot(added[0] - 2.2, added[1] + 1.8) < 0.03, String(added));
    await click('[aria-label="Undo"]');
    assert.ok(Math.abs((await intercept()) - first) < 1e-6);

    const [x, y] = await settled(
      "lab.toClient(lab.scene.points[fit.machines[0].coef.findIndex(Boolean)].slice(0, 2))",
    );
    await browser.drag([x, y], [x + 35, y - 35]);
    assert.ok(Math.abs((await intercept()) - first) > 1e-4);
    assert.equal(
      await settled(`lab.shadowRoot.querySelector("canvas[data-webgl]").hidden`),
      false,
      "the lift is drawn by WebGL",
    );
    await browser.press("1");
    await click('input[aria-label="C"]', 0.25);
    assert.ok((await settled("lab.scene.params.C")) < 1);

    const [scene, link] = [await settled("lab.scene"), await settled("lab.shareUrl()")];
    assert.deepEqual(await settled("faults"), []);
    await browser.visit(pathToFileURL(join(ROOT, "dist/svm-lab.html")).href + new URL(link).hash);
    await browser.evaluate(READY);
    assert.deepEqual(await settled("lab.scene"), scene);

    await settled(
      `void (lab.scene = { ...lab.scene, panels: ["lift", "table", "gram", "steps", "loss", "test", "tune"], lift: "kernel", holdout: {} })`,
    );
    assert.ok((await settled(`lab.export("png").then((blob) => blob.size)`)) > 50_000);
    await shoot("panels");
    await settled(`lab.setAttribute("lesson", "soft-margin")`);
    assert.ok((await boxOf(".lesson math")).height > 5);
    await shoot("lesson");
    assert.deepEqual(await settled("faults"), []);
  });
}
