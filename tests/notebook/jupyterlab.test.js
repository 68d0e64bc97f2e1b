// examples/notebook.ipynb in JupyterLab, with the installed package. `npm run test:notebook` runs this.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../scripts/lib/run.js";
import { assertNear, open } from "../browser/harness.js";
import { dragIn, stateOf, watchWasm } from "../browser/hosts.js";

/** Starts JupyterLab on loopback, apart from the user's own settings, and gives the notebook's address. */
async function startJupyter(t) {
  const [folder, token] = [mkdtempSync(join(tmpdir(), "svm-lab-")), randomUUID()];
  copyFileSync(join(ROOT, "examples/notebook.ipynb"), join(folder, "notebook.ipynb"));
  const own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"].map((name) => [
    name,
    join(folder, `.${name}`),
  ]);
  const local = ["--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", "--expose-app-in-browser"];
  const offline = [
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const env = { ...process.env, ...Object.fromEntries(own), JUPYTER_TOKEN: token };
  const server = spawn(process.env.SVM_LAB_PYTHON, ["-m", "jupyterlab", ...local, ...offline], {
    cwd: folder,
    env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const closed = once(server, "close");
  const stop = async () => {
    server.kill();
    await closed;
    rmSync(folder, { recursive: true });
  };
  let log = "";
  const origin = await new Promise((resolve, reject) => {
    closed.then(() => reject(new Error(`JupyterLab stopped:\n${log}`)), reject);
    server.stderr.on("data", (text) => {
      const [, origin] = /(http:\/\/127\.0\.0\.1:[1-9]\d*)\//.exec((log += text)) ?? [];
      if (origin) resolve(origin);
    });
  });
  t.after(stop);
  return `${origin}/lab/tree/notebook.ipynb?token=${token}`;
}

/** What the notebook's kernel prints for this code. */
const execute = (page, code) =>
  page.evaluate(async (code) => {
    const future = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({
      code,
    });
    let printed = "";
    future.onIOPub = ({ content }) => void (printed += content.text ?? content.evalue ?? "");
    await future.done;
    return printed.trim();
  }, code);

test("a drag in JupyterLab reaches Python, and Python's changes reach the lab", async (t) => {
  const page = await open(t, {
    path: await startJupyter(t),
    init: watchWasm,
    settle: false,
    viewport: { width: 1400, height: 1200 },
  });
  page.setDefaultTimeout(120_000);
  const command = (name) =>
    page.evaluate(async (name) => void (await window.jupyterapp.commands.execute(name)), name);
  const cells = () => page.evaluate(() => window.jupyterapp.shell.currentWidget.content.widgets.length);
  await page.waitForFunction(
    () => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle",
  );
  await command("notebook:run-all-cells");
  await page.getByText(/^40 points, \d+ support vectors/).waitFor();
  await page.waitForFunction(() => window.lab?.scene?.params.gamma === 20);

  const lab = page.locator("svm-lab").first();
  const { points, status } = await dragIn(lab, (await stateOf(lab)).points[0], [0.5, 0.25]);
  assert.equal(status, "optimal");
  assertNear(points[0].slice(0, 2), [0.5, 0.25], 0.02);
  // The widget holds back an update until the kernel has finished with the one before.
  const inPython = async () =>
    JSON.parse(
      await execute(
        page,
        "import json; print(json.dumps([[*x, y] for x, y in zip(lab.X.tolist(), lab.y.tolist())]))",
      ),
    );
  for (let tries = 0; tries < 20 && String(await inPython()) !== String(points); tries++);
  assert.deepEqual(await inPython(), points);

  // Outside the lab, these keys add and delete cells.
  const count = await cells();
  await page.keys("a", "b", "d", "d", "d", "d", "d", "d", "ArrowUp");
  assert.equal(await cells(), count);
  assert.ok((await stateOf(lab)).points[0][1] > points[0][1]);
  await page.keys("Control+z");
  assert.deepEqual((await stateOf(lab)).points, points);

  assert.equal(
    await execute(
      page,
      "lab.set_data([[0, 0], [1, 1]], ['p', 'q']); lab.set_params(kernel='linear', C=float('inf'))",
    ),
    "",
  );
  await page.waitForFunction(() => window.lab.scene.params.C === "inf");
  assert.deepEqual((await stateOf(lab)).points, [
    [0, 0, "p"],
    [1, 1, "q"],
  ]);

  await page.evaluate(() => {
    const { content } = window.jupyterapp.shell.currentWidget;
    content.activeCellIndex = 3;
    content.activeCell.model.sharedModel.setSource("SvmLab(X, y, kernel='poly')");
  });
  await command("notebook:run-cell");
  assert.equal((await stateOf(page.locator("svm-lab").nth(1))).params.kernel, "poly");
  assert.equal(await page.evaluate(() => window.compiled), 1);
});
