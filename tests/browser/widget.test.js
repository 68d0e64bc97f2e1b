// The notebook widget without a notebook. `npm run test:notebook` uses it in JupyterLab.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/run.js";
import { assertNear, open } from "./harness.js";
import { dragIn, openHost, POINTS, SCENE, stateOf, watchWasm } from "./hosts.js";

function python(...args) {
  const { status, stdout, stderr, error } = spawnSync(process.env.SVM_LAB_PYTHON ?? "python3", args, {
    cwd: join(ROOT, "python"),
    encoding: "utf8",
  });
  assert.equal(status, 0, error?.message ?? stderr);
  return { stdout, stderr };
}

/** Runs in the page. As anywidget does, it imports the module anew and renders before the view is in the page. */
async function addWidget({ source, scene }) {
  const [traits, events] = [{ scene, theme: "light", height: null, error: "" }, new EventTarget()];
  const model = {
    get: (name) => traits[name],
    set: (name, value) => void ((traits[name] = value), events.dispatchEvent(new Event(`change:${name}`))),
    save_changes: () => void (model.saved = structuredClone(traits)),
    on: (name, listener) => events.addEventListener(name, listener),
    off: (name, listener) => events.removeEventListener(name, listener),
  };
  const widget = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const el = document.createElement("div");
  model.close = widget.default.render({ model, el });
  document.body.append(el);
  (window.models ??= []).push(model);
}

async function openWidgets(t, scenes) {
  const page = await openHost(t, "<body>", { init: watchWasm, settle: false });
  const source = readFileSync(join(ROOT, "python/svm_lab/widget.js"), "utf8");
  await page.context().setOffline(true);
  for (const scene of scenes) await page.evaluate(addWidget, { source, scene });
  return page;
}

test("the Python side passes its tests", () => {
  assert.match(python("-m", "unittest", "discover", "-s", "tests").stderr, /Ran [1-9]\d* tests/);
});

test("widgets compile once, send edits, and follow their own models", async (t) => {
  const page = await openWidgets(t, [SCENE, SCENE]);
  const [first, second] = await page.locator("svm-lab").all();
  await dragIn(first, POINTS[1], [0, 0]);
  assertNear(await page.evaluate(() => window.models[0].saved.scene.points[1].slice(0, 2)), [0, 0], 0.02);
  await page.keys("Control+z");
  assert.deepEqual(await page.evaluate(() => window.models[0].saved.scene.points), POINTS);

  await page.evaluate((scene) => window.models[1].set("scene", { ...scene, params: { C: 5 } }), SCENE);
  assert.deepEqual([(await stateOf(first)).params.C, (await stateOf(second)).params.C], [1, 5]);
  assert.equal(await page.evaluate(() => window.compiled), 1);

  const html = await second.evaluate(async (lab) => (await lab.export("html")).text());
  assert.equal((await (await open(t, { path: "copy.html", html })).scene()).params.C, 5);
  await page.evaluate(() => window.models[0].close());
  assert.equal(await page.locator("svm-lab").count(), 1);
});

test("a widget can be a figure of a given height", async (t) => {
  const { stdout } = python(
    "-c",
    `
import json
from svm_lab import SvmLab
print(json.dumps(SvmLab([[0, 0], [1, 2]], [0, 1], bare=True, show="boundary", main="loss").scene))`,
  );
  const page = await openWidgets(t, [JSON.parse(stdout)]);
  await page.evaluate(() => window.models[0].set("height", 250));
  await page.settle();
  assert.equal((await page.locator("svm-lab").boundingBox()).height, 250);
  assert.deepEqual([await page.part("loss").isVisible(), await page.part("plot").isVisible()], [true, false]);
  assert.deepEqual((await page.scene()).show, ["boundary"]);
});

test("a refused scene is reported to Python, at the start and later", async (t) => {
  const page = await openWidgets(t, [{ ...SCENE, params: { degree: 99 } }]);
  const error = () => page.evaluate(() => window.models[0].saved.error);
  await page.settle();
  assert.match(await error(), /degree/);
  assert.equal((await page.takeErrors()).length, 1);
  await page.evaluate(
    (scene) =>
      [scene, { ...scene, params: { nu: 2 } }].forEach((each) => window.models[0].set("scene", each)),
    SCENE,
  );
  assert.match(await error(), /nu|ν/);
  assert.ok(await page.getByText("The lab refused the scene from Python").isVisible());
  assert.deepEqual((await page.scene()).points, POINTS);
});

test("the lab takes every choice that Python offers, and Python every parameter that the lab has", async (t) => {
  const { stdout } = python(
    "-c",
    `
import json
from svm_lab import SvmLab, _scene
def scene(**params):
    X = [1, 2, 4] if params.get("task", "").endswith("svr") else [[0, 0], [1, 2], [3, 1]]
    return SvmLab(X, [0, 1, 1], class_weight={1: 2}, sigma=2, **params).scene
scenes = [scene(**{name: value}) for name, values in _scene.CHOICES.items() for value in values]
print(json.dumps([_scene.PARAMETERS, scenes]))`,
  );
  const [names, scenes] = JSON.parse(stdout);
  const page = await openWidgets(t, [SCENE]);
  await page.settle();
  const taken = await page.evaluate(
    (scenes) => scenes.map((scene) => Object.assign(window.lab, { scene }).scene),
    scenes,
  );
  assert.deepEqual(
    taken.map(({ points }) => points),
    scenes.map(({ points }) => points),
  );
  assert.deepEqual(
    Object.keys(taken[0].params).filter(
      (name) => !names.includes(name.replace("classWeight", "class_weight")),
    ),
    [],
  );
});
