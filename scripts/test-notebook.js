// Installs the Python package beside JupyterLab, and uses it there.
import { build } from "./lib/build.js";
import { run } from "./lib/run.js";
import { ensurePython } from "./lib/tools.js";

await build({ isDraft: false });
ensurePython(["jupyterlab>=4,<5", "./python"]);
run(process.execPath, ["--test", "--test-timeout=600000", "tests/notebook/jupyterlab.test.js"]);
