// Times every export, import and link through the element, and reading tables through the library.
import { init, readTable } from "../dist/svm-lab.js";
import { close, lab, longTasks, moons, page, settle, show, take } from "./driver.js";
import { figure, time } from "./peer.js";
import { SIZES } from "./workloads.js";

const FORMATS = ["scene", "csv", "libsvm", "sklearn", "r", "svg", "png", "lift-png", "html", "link"];
const READABLE = ["scene", "csv", "libsvm", "link"];

/**
 * The least milliseconds of three exports, and the export's text.
 * @param {string} format
 * @returns {Promise<[number, string]>}
 */
function timeExport(format) {
  return lab.evaluate(async (/** @type {any} */ lab, format) => {
    let [least, result] = [Infinity, new Blob()];
    for (let turn = 0; turn < 3; turn++) {
      const start = performance.now();
      result = await (format === "link" ? lab.shareUrl() : lab.export(format));
      least = Math.min(least, performance.now() - start);
    }
    return [least, format.endsWith("png") || format === "html" ? "" : await new Blob([result]).text()];
  }, format);
}

/**
 * The milliseconds from naming a file as `src` until its fit is drawn.
 * @param {string} text
 * @returns {Promise<number>}
 */
async function timeImport(text) {
  const url = await page.evaluate((text) => URL.createObjectURL(new Blob([text])), text);
  await take("tasks");
  return lab.evaluate(async (/** @type {any} */ lab, url) => {
    const start = performance.now();
    lab.setAttribute("src", url);
    await lab.settled();
    return performance.now() - start;
  }, url);
}

await init();
console.log("\nMilliseconds to export, and to import until the fit is drawn");
for (const size of SIZES) {
  for (const format of FORMATS) {
    await show(moons(size, { kernel: "rbf", C: 1, gamma: 1 }));
    await take("tasks");
    const [milliseconds, text] = await timeExport(format);
    const cells = [`export ${figure(milliseconds)} (tasks: ${await longTasks()})`];
    if (READABLE.includes(format)) {
      await lab.evaluate((/** @type {any} */ lab) => void (lab.scene = { version: 1 })).then(settle);
      cells.push(`import ${figure(await timeImport(text))} (tasks: ${await longTasks()})`);
    }
    if (format === "csv" || format === "libsvm")
      cells.push(`readTable ${figure(time(() => readTable(text)))}`);
    console.log(`${size} ${format}: ${cells.join(", ")}`);
  }
}
await close();
