// Files that leave the lab.
import page from "../index.html";
import { fillPage } from "./template.js";

/**
 * What a build knows of where it came from.
 * @typedef {object} Origin
 * @property {string} home the full page that stands beside it
 * @property {string} scriptTag the markup that loads it into a page
 * @property {() => Promise<string>} inlineScript the text of svm-lab.inline.js
 */

/** @type {(script: string, sceneJson: string) => string} */
export const offlinePage = (script, sceneJson) => fillPage(page, script, sceneJson);

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari reads the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
