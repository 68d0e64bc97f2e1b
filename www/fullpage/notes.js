// What must be written at once, since the page may be closing: which work this tab has open at each
// place, and what the database does not yet hold of it.
import { ifAllowed } from "./address.js";

/**
 * @typedef {object} Note
 * @property {import("./database.js").Summary} summary
 * @property {boolean} isSafe whether the database has confirmed the last edit
 * @property {string} [lastSafeId] the record that it confirmed last
 * @property {string} [draft] the scene as the tab left it
 * @property {boolean} [lacksSlides] whether the draft had room only without them
 */

const noteKey = (/** @type {string} */ place) => `svm-lab-open:${place}`;
const lossKey = (/** @type {string} */ place) => `svm-lab-lost:${place}`;

/**
 * @param {string} place
 * @returns {Note | undefined}
 */
export const readNote = (place) =>
  ifAllowed(() => JSON.parse(sessionStorage.getItem(noteKey(place)) ?? "null")) ?? undefined;

/**
 * Writes as much of the note as there is room for.
 * @param {string} place
 * @param {Note} note
 */
export function writeNote(place, { draft, ...rest }) {
  /** @param {Note} note */
  const fits = (note) =>
    ifAllowed(() => {
      sessionStorage.setItem(noteKey(place), JSON.stringify(note));
      return true;
    });
  if (draft !== undefined) {
    if (fits({ ...rest, draft })) return;
    const short = JSON.stringify({ ...JSON.parse(draft), slides: undefined });
    if (fits({ ...rest, draft: short, lacksSlides: true })) return;
  }
  // An older note would pass for the newest.
  if (!fits(rest)) ifAllowed(() => sessionStorage.removeItem(noteKey(place)));
}

/** Whether the last edit at this place, in any tab, could not be kept. @param {string} place */
export const wasLost = (place) => Boolean(ifAllowed(() => localStorage.getItem(lossKey(place))));

/**
 * @param {string} place
 * @param {boolean} isLost
 */
export function setLost(place, isLost) {
  ifAllowed(() =>
    isLost ? localStorage.setItem(lossKey(place), "1") : localStorage.removeItem(lossKey(place)),
  );
}
