// What the tests of embedding share: host pages, and a count of what labs cost them.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../../scripts/lib/serve.js";
import { open } from "./harness.js";

export const POINTS = [
  [-2, -1, "a"],
  [-1, 1, "a"],
  [2, 1, "b"],
  [1, -1, "b"],
];
export const SCENE = { version: 1, params: { kernel: "linear" }, points: POINTS, panels: [] };
export const MODULE = '<script type="module" src="/svm-lab.js"></script>';

/** The markup of a lab with a scene inside. */
export const labWith = (scene, attributes = "") =>
  `<svm-lab ${attributes}><script type="application/json">${JSON.stringify(scene)}</script></svm-lab>`;

/** Opens a page of this markup, as the harness's `open` does. */
export const openHost = (t, markup, options) =>
  open(t, { path: "host.html", html: `<!doctype html>${markup}`, ...options });

/** The address of a server that lasts as long as the test. */
export async function serveFor(t, folder, headers) {
  const server = await serve(folder, { headers });
  t.after(server.close);
  return server.url;
}

/** As `openHost`, from a server of its own. Chromium lets only a page that came from loopback reach another port there. */
export async function openServedHost(t, markup, options) {
  const folder = mkdtempSync(join(tmpdir(), "svm-lab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "index.html"), `<!doctype html>${markup}`);
  return open(t, { path: await serveFor(t, folder), ...options });
}

/** Runs in the page. Counts in `compiled` the most times that one file is compiled, and lists weak references to each instance's memory in `memories`. */
export function watchWasm() {
  const { compile, Instance } = WebAssembly;
  Object.assign(window, { compiled: 0, memories: [] });
  const times = {};
  WebAssembly.compile = (bytes) => {
    times[bytes.length] = (times[bytes.length] ?? 0) + 1;
    window.compiled = Math.max(...Object.values(times));
    return compile(bytes);
  };
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, args) {
      const instance = new Instance(...args);
      if (instance.exports.memory) window.memories.push(new WeakRef(instance.exports.memory));
      return instance;
    },
  });
}

/** The status of a lab's settled fit, and its scene. `lab` is a locator, so it may be in a frame. */
export const stateOf = (lab) =>
  lab.evaluate(async (lab) => {
    await customElements.whenDefined("svm-lab");
    return { status: (await lab.settled()).status, ...lab.scene };
  });

/** Drags a point of the lab at this locator with the mouse, and gives the lab's state. */
export async function dragIn(lab, from, to) {
  await lab.locator('[part="plot"]').scrollIntoViewIfNeeded();
  await stateOf(lab);
  const { mouse } = lab.page();
  // The box is in the top page's coordinates, and toClient in the frame's.
  const box = await lab.boundingBox();
  const locate = (lab, { point, box }) => {
    const [[x, y], { left, top }] = [lab.toClient(point), lab.getBoundingClientRect()];
    return [x - left + box.x, y - top + box.y];
  };
  const [start, end] = await Promise.all(
    [from, to].map((point) => lab.evaluate(locate, { point: point.slice(0, 2), box })),
  );
  await mouse.move(...start);
  await mouse.down();
  await mouse.move(...end, { steps: 3 });
  await mouse.up();
  return stateOf(lab);
}
