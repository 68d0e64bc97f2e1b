// Takes over the scenes that version 0.1.0 kept in localStorage and sessionStorage.
import { framePath, ifAllowed } from "./address.js";
import * as database from "./database.js";
import { idOf, isSameWork } from "./piece.js";

/** Followed by the page's path, a colon, and the digest of the scene that the work began from. */
const PREFIX = "svm-lab:";
/** Those scenes have no times. These stand in, to say which to prefer, and precede every real one. */
const RANKS = { untouched: 1, browser: 2, tab: 3 };

/** @param {number} time */
export const isUndated = (time) => time <= RANKS.tab;

/**
 * Gives the old work at once, and deletes each old copy only when the database holds the new one.
 * @param {import("../../target/web/bindings.js").Lab} lab
 * @param {{ place: string, json: string }} original the scene that this page starts from
 * @returns {import("./database.js").Work[]}
 */
export function migrate(lab, original) {
  /** @type {Map<string, import("./database.js").Work>} */
  const found = new Map();
  /** @type {(() => void)[]} */
  const removals = [];
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const isTab = name === "sessionStorage";
    for (const [key, text] of ifAllowed(() => Object.entries(window[name])) ?? []) {
      const snapshot = key.startsWith(PREFIX) && ifAllowed(() => lab.snapshotOf(text));
      if (!snapshot) continue;
      const { json, title, points, slides, hasOwnData } = snapshot;
      // A tab's frames shared their keys.
      const places = [key.slice(PREFIX.length)];
      if (isTab) places.push(places[0] + framePath());
      // A tab stored its scene on leaving, edited or not.
      const isUntouched = places.includes(original.place) && isSameWork(json, original.json);
      const isListed = !isUntouched && (hasOwnData || slides > 0);
      const tabRank = isListed ? RANKS.tab : RANKS.untouched;
      const id = idOf(json);
      const twin = found.get(id)?.summary;
      places.push(...(twin?.places ?? []));
      const time = Math.max(isTab ? tabRank : RANKS.browser, twin?.time ?? 0);
      found.set(id, { summary: { id, family: id, places, time, title, points, slides, isListed }, json });
      removals.push(() => {
        // A tab of the old version may have written again since.
        if (window[name].getItem(key) === text) window[name].removeItem(key);
      });
    }
  }
  const works = [...found.values()].sort((a, b) => b.summary.time - a.summary.time);
  if (works.length > 0) {
    database
      .write(works)
      .then(() => removals.forEach((remove) => remove()))
      .catch(() => {});
  }
  return works;
}
