// Finds a browser for the tests and the benchmarks.
import { fail } from "./run.js";
import { installFromDebian } from "./tools.js";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];
/** Playwright knows where these are installed on macOS, Windows and Linux. */
const CHANNELS = ["chrome", "msedge"];

/** @param {string[]} flags */
async function launchInstalled(flags) {
  const { default: which } = await import("which");
  const { chromium } = await import("playwright-core");
  // The first lets WebGL run on a machine with no graphics card.
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", ...flags];
  const chosen = process.env.CHROMIUM;
  for (const program of chosen ? [chosen] : PROGRAMS) {
    const executablePath = which.sync(program, { nothrow: true });
    if (executablePath) return chromium.launch({ executablePath, args });
  }
  if (chosen) fail(`CHROMIUM is ${chosen}, which is not a program`);
  for (const channel of CHANNELS) {
    try {
      return await chromium.launch({ channel, args });
    } catch (error) {
      if (!/is not found|not supported/.test(String(error))) throw error;
    }
  }
  return undefined;
}

/**
 * Starts the browser that CHROMIUM names, or else an installed Chromium, Chrome or Edge.
 * @param {string[]} flags
 */
export async function launchChromium(flags = []) {
  let browser = await launchInstalled(flags);
  if (!browser && installFromDebian(["chromium", "fonts-dejavu-core"]))
    browser = await launchInstalled(flags);
  return (
    browser ??
    fail(
      "install Chrome, Edge or Chromium (on Debian: apt-get install chromium), or set CHROMIUM to its path",
    )
  );
}
