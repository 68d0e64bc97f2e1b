// What the tests of files and of sharing have in common.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const MOST_BYTES = 20 * 2 ** 20;

/** Quick to fit and to draw. */
export const SMALL = {
  params: { kernel: "linear" },
  points: [
    [0, 0, "a"],
    [1, 0.5, "a"],
    [3, 3, "b"],
    [4, 2, "b"],
  ],
  panels: [],
};

/** Markup, formulas and code, each of which would show if it were run. */
export const HOSTILE_LABELS = [
  "<img src=x onerror=window.ran=1>",
  "</script><script>window.ran=1</script>",
  "=SUM(1,2)",
  '"""\nraise SystemExit(3)#\\',
  "<!--<script> $& ]]> &amp; é😀",
];
export const HOSTILE = {
  ...SMALL,
  points: HOSTILE_LABELS.map((label, index) => [index, (index * index) % 5, label]),
  axes: { x: "</text><img src=x onerror=window.ran=1>", y: "@SUM(1)'\");quit(3)#" },
};

export async function assertInert(page) {
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
}

/** The message in the page or its open dialog, once there is one that matches. */
export async function assertMessage(page, pattern) {
  const alerts = page.getByRole("alert");
  await alerts
    .filter({ hasText: pattern })
    .waitFor({ timeout: 20_000 })
    .catch(() => {});
  assert.match((await alerts.allTextContents()).join(" "), pattern);
}

/** The bytes of `lab.export(format)`. */
export async function exported(page, format) {
  const address = await page.evaluate(async (format) => {
    const reader = new FileReader();
    reader.readAsDataURL(await window.lab.export(format));
    await new Promise((resolve) => (reader.onload = resolve));
    return reader.result;
  }, format);
  return Buffer.from(address.split(",")[1], "base64");
}

/** Clicks the button of this name, and gives the download that follows. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.button(name).click()]);
  return file;
}

/** A path that lasts as long as the test. */
export function temporary(t, name) {
  const folder = mkdtempSync(join(tmpdir(), "svm-lab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}
