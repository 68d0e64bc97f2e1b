import { ensureChromium } from "./tools.js";

/** @param {string[]} flags */
export async function launchChromium(flags = []) {
  await ensureChromium();
  const { chromium } = await import("playwright-core");
  // The first lets WebGL run on a machine with no graphics card.
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
  });
}
