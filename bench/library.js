// Times the library beside LIBSVM, through each one's JavaScript interface. LIBSVM has no warm
// start, so for it every edit is a retraining.
import { init, Svm } from "../dist/svm-lab.js";
import { sample, SHAPES } from "./data.js";
import { figure, newPeer, summarise, time, timeGrid } from "./peer.js";
import { KERNELS, SIZES, TASKS } from "./workloads.js";

/** @typedef {import("./peer.js").Settings} Settings */
/** @typedef {{ shape: string, size: number, settings: Settings }} Workload */

const STEPS = 24;
const GRID = 256;

/** @type {Settings[]} */
const CLASSIFIERS = [
  { kernel: "linear", C: 1 },
  { kernel: "linear", C: 100 },
  { kernel: "poly", C: 10, gamma: 0.5, coef0: 1, degree: 3 },
  ...[
    [1, 1],
    [1000, 1],
    [10, 10],
    [10, 100],
  ].map(([C, gamma]) => ({ kernel: "rbf", C, gamma })),
];

/**
 * Milliseconds for each action: ours, and LIBSVM's where it has the kernel.
 * @param {Workload} workload
 */
function measure({ shape, size, settings }) {
  const { X, y } = sample(shape, size, settings.task);
  const { task = "svc", C = 1, gamma } = settings;
  const fresh = () => {
    const svm = new Svm(/** @type {import("../dist/svm-lab.js").Params} */ (settings));
    svm.setData(X, y);
    return { svm, fit: svm.fit() };
  };
  /** @type {Record<string, number>} */
  const ours = { cold: time(() => fresh().svm.free()) };
  const { svm, fit } = fresh();
  if (fit.machines.length === 0) return { ours, refusal: fit.status };
  const expected = svm.decisionFunction(X.slice(0, 20));

  /** A gesture is a closed loop, so it must end on the first answer. @param {(step: number, angle: number) => void} edit */
  const gesture = (edit) => {
    const total = time(() => {
      for (let step = 1; step <= STEPS; step++) {
        edit(step, (2 * Math.PI * (step % STEPS)) / STEPS);
        svm.fit();
      }
    });
    const isSame = svm
      .decisionFunction(X.slice(0, 20))
      .every((value, row) => Math.abs(value - expected[row]) <= 1e-4 * Math.max(1, Math.abs(value)));
    if (!isSame && fit.status === "optimal")
      throw new Error(`${JSON.stringify(settings)} on ${shape}: a gesture changed the answer`);
    return total / STEPS;
  };
  const support = [...X.keys()].filter((row) => fit.machines[0].coef[row]);
  const [a, b] = X[support[0]];
  ours.drag = gesture((_, angle) =>
    svm.move(support[0], [a + 0.2 * Math.sin(angle), b + 0.2 * (1 - Math.cos(angle))]),
  );
  ours.click = gesture((step) => {
    const near = support[step % support.length];
    if (step % 2) svm.add([X[near][0] + 0.05, X[near][1] - 0.05], y[near]);
    else svm.remove(size);
  });
  if (task === "svc" || task.endsWith("svr"))
    ours.C = gesture((_, angle) => svm.set({ C: C * 10 ** (0.15 * Math.sin(angle)) }));
  if (gamma) ours.gamma = gesture((_, angle) => svm.set({ gamma: gamma * 10 ** (0.12 * Math.sin(angle)) }));
  ours.field = time(() => svm.field({ x: [-3, 3], y: [-3, 3], width: GRID, height: GRID }));
  svm.free();

  const peer = newPeer(settings);
  if (!peer) return { ours };
  const retrain = time(() => peer.train(X, y));
  const field = timeGrid(peer, GRID);
  peer.free();
  return { ours, theirs: /** @param {string} action */ (action) => (action === "field" ? field : retrain) };
}

/**
 * @param {string} title
 * @param {Workload[]} workloads
 */
function suite(title, workloads) {
  console.log(`\n${title}\nEach cell is our milliseconds, and how many times faster than LIBSVM that is.`);
  /** @type {Record<string, number[]>} */
  const ratios = {};
  for (const workload of workloads) {
    const { ours, theirs, refusal } = measure(workload);
    const cells = Object.entries(ours).map(([action, own]) => {
      if (theirs) (ratios[action] ??= []).push(theirs(action) / own);
      return `${action} ${figure(own)}${theirs ? ` (${figure(theirs(action) / own)}×)` : ""}`;
    });
    console.log(
      `${workload.shape} ${workload.size} ${Object.values(workload.settings).join(" ")}: ${cells.join(", ")}${refusal ? `, with no model (${refusal})` : ""}`,
    );
  }
  console.log(
    `Geometric mean / worst: ${Object.entries(ratios)
      .map(([action, list]) => `${action} ${summarise(list)}`)
      .join(", ")}`,
  );
}

await init();
// Both sides are compiled in tiers, and only the last tier is timed.
for (const settings of [...CLASSIFIERS, ...CLASSIFIERS]) measure({ shape: "moons", size: 200, settings });
for (const size of SIZES) {
  if (process.argv[2] === "shapes") {
    suite(
      `C-SVC on ${size} points of each shape`,
      Object.keys(SHAPES).flatMap((shape) => CLASSIFIERS.map((settings) => ({ shape, size, settings }))),
    );
  } else {
    suite(
      `Every task and kernel on ${size} points`,
      TASKS.flatMap((task) =>
        KERNELS.map((kernel) => ({ shape: "moons", size, settings: { ...task, ...kernel } })),
      ),
    );
  }
}
