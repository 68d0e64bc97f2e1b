// Firefox and WebKit behind one small interface, with real pointer and key events.
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import which from "which";
import { serve } from "../../scripts/lib/serve.js";

async function firefox() {
  const extraPrefsFirefox = { "security.fileuri.strict_origin_policy": true, "webgl.force-enabled": true };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which.sync("firefox-esr"),
    headless: false,
    extraPrefsFirefox,
    timeout: 120_000,
  });
  const page = await browser.newPage();
  await page.setViewport({ width: 1400, height: 850 });
  return {
    visit: (url) => page.goto(url),
    evaluate: (source) =>
      page.evaluate(`(async () => JSON.stringify(await (${source})) ?? "null")()`).then(JSON.parse),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
    },
    press: (key) => page.keyboard.press(key),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

async function webkit() {
  const free = await serve(".");
  free.close();
  const driver = spawn("WebKitWebDriver", [`--port=${new URL(free.url).port}`], { stdio: "ignore" });
  const call = async (method, path, body) => {
    const response = await fetch(free.url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await call("GET", "status").catch(() => false)); tries++)
    await pause(100);
  const { sessionId } = await call("POST", "session", { capabilities: {} });
  const send = (path, body) => call(body ? "POST" : "GET", `session/${sessionId}/${path}`, body);
  await send("window/rect", { width: 1400, height: 900 });
  await send("timeouts", { script: 120_000 });
  const to = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  return {
    visit: (url) => send("url", { url }),
    evaluate: (source) =>
      send("execute/sync", {
        script: `return (async () => JSON.stringify(await (${source})) ?? "null")()`,
        args: [],
      }).then(JSON.parse),
    drag: (from, end) =>
      send("actions", {
        actions: [
          {
            type: "pointer",
            id: "mouse",
            actions: [
              to(from),
              { type: "pointerDown", button: 0 },
              to(end),
              { type: "pointerUp", button: 0 },
            ],
          },
        ],
      }),
    press: (value) =>
      send("actions", {
        actions: [
          { type: "key", id: "keys", actions: ["keyDown", "keyUp"].map((type) => ({ type, value })) },
        ],
      }),
    screenshot: async () => Buffer.from(await send("screenshot"), "base64"),
    close: () => call("DELETE", `session/${sessionId}`).finally(() => driver.kill()),
  };
}

export const ENGINES = { firefox, webkit };
