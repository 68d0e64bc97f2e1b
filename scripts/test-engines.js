// Runs the main flow in Firefox and WebKit. They come from Debian, and need a display for WebGL.
import { build } from "./lib/build.js";
import { fail, run } from "./lib/run.js";
import { installFromDebian } from "./lib/tools.js";

await build({ isDraft: false });
const { default: which } = await import("which");
const isReady = () =>
  ["firefox-esr", "WebKitWebDriver", "xvfb-run", "xauth"].every((program) =>
    which.sync(program, { nothrow: true }),
  );
const packages = [
  "firefox-esr",
  "webkit2gtk-driver",
  "xvfb",
  "xauth",
  "libgl1-mesa-dri",
  "libegl1",
  "libgles2",
];
if (!isReady() && !(installFromDebian(packages) && isReady()))
  fail(`install Debian's ${packages.join(", ")}`);
run("xvfb-run", [
  "--auto-servernum",
  "--server-args=-screen 0 1600x1000x24",
  process.execPath,
  "--test",
  "tests/engines/flow.test.js",
]);
