// Many labs on one page: when they start, how they fail, and what they leave behind.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/run.js";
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
  watchWasm,
} from "./hosts.js";

const EFFORT = Number(process.env.SVM_LAB_EFFORT ?? 1);
const costs = (page) =>
  page.evaluate(() => ({ compiled: window.compiled, instances: window.memories.length }));

test("one script from another origin serves 20 labs, each started when seen or asked", async (t) => {
  const origin = await serveFor(t, join(ROOT, "dist"), { "Access-Control-Allow-Origin": "*" });
  const markup = Array.from({ length: 20 }, (_, index) =>
    labWith(SCENE, `c="${index + 1}" panels="${index % 5 ? "" : "lift"}" style="margin-bottom: 1200px"`),
  );
  const page = await openServedHost(
    t,
    `<script type="module" src="${origin}svm-lab.js"></script>${markup.join("")}`,
    { init: watchWasm },
  );
  const labs = await page.locator("svm-lab").all();
  assert.deepEqual(await costs(page), { compiled: 1, instances: 1 });

  await labs[10].scrollIntoViewIfNeeded();
  await labs[10].locator("canvas[data-webgl]").waitFor();
  assert.deepEqual(await costs(page), { compiled: 1, instances: 2 });

  for (const [index, lab] of labs.entries()) {
    const { status, params } = await stateOf(lab);
    assert.deepEqual([status, params.C], ["optimal", index + 1]);
  }
  assert.deepEqual(await costs(page), { compiled: 1, instances: 20 });
  // Browsers allow a page about 16 WebGL contexts.
  assert.equal(await page.locator("canvas[data-webgl]").count(), 1);
  assert.notDeepEqual((await dragIn(labs[19], POINTS[1], [0, 0])).points, POINTS);
  assert.deepEqual((await stateOf(labs[18])).points, POINTS);
});

test("a page whose labs are all out of sight fetches no WebAssembly", async (t) => {
  const page = await openHost(t, `${MODULE}<svm-lab src="data.csv" style="margin-top: 3000px"></svm-lab>`, {
    settle: false,
  });
  const fetched = await page.evaluate(async () => {
    const [{ fetch }, urls] = [window, []];
    window.fetch = (url) => (urls.push(String(url)), fetch(url));
    const lab = document.body.appendChild(window.lab.cloneNode());
    // By the frame after this observer's report, the lab's own has reported too.
    await new Promise((resolve) => new IntersectionObserver(resolve).observe(lab));
    await new Promise(requestAnimationFrame);
    return [...urls, ...performance.getEntriesByType("resource").map(({ name }) => name)].filter((url) =>
      /\.(wasm|csv)$/.test(url),
    );
  });
  assert.deepEqual(fetched, []);
});

test("bad attributes and bad JSON show in their own labs only", async (t) => {
  const bad = [
    '<svm-lab kernel="gauss" panels=""></svm-lab>',
    '<svm-lab panels=""><script type="application/json">{ "version": </script></svm-lab>',
    labWith({ version: 1, points: [[1]] }, 'panels=""'),
  ];
  const page = await openHost(t, MODULE + bad.join("") + labWith(SCENE));
  const labs = await page.locator("svm-lab").all();
  for (const [index, message] of [
    /kernel.*gauss/,
    /Could not open the scene in this element/,
    /a point is \[x, y\]/,
  ].entries()) {
    await stateOf(labs[index]);
    assert.match(await labs[index].locator(".message.error").textContent(), message);
  }
  assert.equal((await page.takeErrors()).length, 3);
  assert.equal((await stateOf(labs[3])).status, "optimal");
  assert.equal(await labs[3].locator(".message.error").count(), 0);
});

/** Runs in the page. Makes every pointer in the first lab's memory lead out of bounds. */
function damage() {
  // The browser reports a trap in a listener as uncaught, as it should.
  addEventListener(
    "error",
    (event) => event.error instanceof WebAssembly.RuntimeError && event.preventDefault(),
  );
  new Uint8Array(window.memories[0].deref().buffer).fill(0x7f);
}

/** What first calls into the damaged instance. */
const CALLERS = {
  "a frame": () => dispatchEvent(new Event("resize")),
  "a pointer event": () =>
    window.lab.shadowRoot.querySelector('[part="plot"]').dispatchEvent(new PointerEvent("pointermove")),
  "an attribute": () => window.lab.setAttribute("theme", "dark"),
  removal: async () => {
    const { lab } = window;
    lab.remove();
    await new Promise(requestAnimationFrame);
    document.body.prepend(lab);
  },
};
for (const [name, call] of Object.entries(CALLERS)) {
  test(`after a trap in ${name}, the lab comes back with its edits, and its neighbour goes on`, async (t) => {
    const page = await openHost(t, MODULE + labWith(SCENE), { init: watchWasm });
    // Labs that come into view together start in any order.
    await page.evaluate((markup) => window.lab.insertAdjacentHTML("afterend", markup), labWith(SCENE));
    const [lab, neighbour] = await page.locator("svm-lab").all();
    await stateOf(neighbour);
    const { points } = await dragIn(lab, POINTS[1], [0, 0]);
    // In one task, so that nothing else calls first.
    await page.evaluate(`(${damage})(); (${call})()`);
    await page.waitForFunction(() => window.memories.length === 3, null, { timeout: 10_000 });
    assert.deepEqual((await stateOf(lab)).points, points);
    const errors = await page.takeErrors();
    if (name !== "removal") assert.match(errors.join(), /out of bounds|unreachable/);
    for (const each of [lab, neighbour])
      assert.notDeepEqual((await dragIn(each, POINTS[0], [-1.5, 0])).points[0], POINTS[0]);
    assert.deepEqual(await costs(page), { compiled: 1, instances: 3 });
  });
}

test("a restart keeps the attributes that the host set on the running lab", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE), { init: watchWasm });
  await page.evaluate(() => window.lab.setAttribute("c", "5"));
  await page.settle();
  await page.evaluate(damage);
  await page.settle();
  assert.equal((await page.takeErrors()).length, 1);
  assert.equal((await page.scene()).params.C, 5);
});

test("a lab that is moved, or removed and put back, keeps its edits", async (t) => {
  const page = await openHost(t, MODULE + labWith(SCENE, 'c="2"'), { init: watchWasm });
  await page.clickAt([0, 0]);
  await page.enter("C", 7);
  const scene = await page.scene();
  await page.evaluate(() => void document.body.append(window.lab));
  await page.settle();
  assert.equal((await costs(page)).instances, 1);
  await page.evaluate(CALLERS.removal);
  await page.settle();
  assert.deepEqual([await page.scene(), (await costs(page)).instances], [scene, 2]);
});

for (const isHeld of [false, true]) {
  test(`removal frees the memory and listeners of labs that the host ${isHeld ? "still holds" : "drops"}`, async (t) => {
    const page = await openHost(t, MODULE, { init: watchWasm, settle: false });
    const session = await page.context().newCDPSession(page);
    const cycle = async (count) => {
      await page.evaluate(
        async ({ count, scene, isHeld }) => {
          for (let index = 0; index < count; index++) {
            const lab = Object.assign(document.createElement("svm-lab"), {
              scene: { ...scene, panels: index % 5 ? [] : ["lift"] },
            });
            await document.body.appendChild(lab).settled();
            lab.remove();
            if (isHeld) (window.held ??= []).push(lab);
          }
        },
        { count, scene: SCENE, isHeld },
      );
      // Each round can free what the one before has finalised.
      for (let round = 0; round < 4; round++) {
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await session.send("HeapProfiler.collectGarbage");
      }
      const { jsEventListeners } = await session.send("Memory.getDOMCounters");
      return {
        jsEventListeners,
        memories: await page.evaluate(() => window.memories.filter((memory) => memory.deref()).length),
      };
    };
    const before = await cycle(2);
    const after = await cycle(10 * EFFORT);
    assert.equal((await costs(page)).instances, 2 + 10 * EFFORT);
    assert.deepEqual(after, { jsEventListeners: before.jsEventListeners, memories: 0 });
  });
}
