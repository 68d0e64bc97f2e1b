// Times each panel and overlay in the real page: opening it, and dragging a point while it is open.
import { close, drag, frameRate, longTasks, megabytes, moons, show } from "./driver.js";
import { figure } from "./peer.js";
import { SIZES } from "./workloads.js";

/** What each adds to a scene. */
const VIEWS = {
  "no panel": {},
  "lifted surface": { panels: ["lift"] },
  "hand-made features": { panels: ["lift"], lift: "features" },
  "feature space": { panels: ["lift"], lift: "kernel" },
  table: { panels: ["table"] },
  "kernel matrix": { panels: ["gram"] },
  steps: { panels: ["steps"] },
  loss: { panels: ["loss"] },
  test: { panels: ["test"], holdout: {} },
  tuning: { panels: ["tune"] },
  similarity: { overlays: ["similarity"] },
  resamples: { overlays: ["resamples"] },
};

console.log(
  "\nMilliseconds to open a scene with each view, and of script in a frame while a support vector is dragged",
);
for (const size of SIZES) {
  for (const [name, view] of Object.entries(VIEWS)) {
    const scene = { ...moons(size, { kernel: "rbf", C: 1, gamma: 1 }), panels: [], ...view };
    const { milliseconds, at } = await show(scene);
    const { median, worst } = await drag(at);
    const tasks = await longTasks();
    const rate = await frameRate((await show(scene)).at);
    console.log(
      `${size} ${name}: open ${figure(milliseconds)}, median ${figure(median)}, worst ${figure(worst)}, ${figure(rate)} frames a second; tasks: ${tasks}`,
    );
  }
  console.log(`WebAssembly memory has grown to ${figure(await megabytes())} MB`);
}
await close();
