// What must be written at once, since the page may be closing: which work this tab has open at each
// place, and what the database does not yet hold of it.
import { ifAllowed } from "./address.js";

/**
 * @typedef {object} Note
 * @property {import("./database.js").Summary} summary
 * @property {boolean} isSafe whether the database has confirmed the last edit
 * @property {string} [lastSafeId] the record that it confirmed last
 * @property {string} [draft] the scene as the tab left it
 * @property {boolean} [isAbridged] whether the draft gives the slides of that record by their indexes
 */

const noteKey = (/** @type {string} */ place) => `svm-lab-open:${place}`;
const doubtKey = (/** @type {string} */ place) => `svm-lab-doubt:${place}`;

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
 * @param {string} safeJson the scene in the record that the database confirmed last
 */
export function writeNote(place, { draft, ...rest }, safeJson) {
  /** @param {Note} note */
  const fits = (note) =>
    ifAllowed(() => {
      sessionStorage.setItem(noteKey(place), JSON.stringify(note));
      return true;
    });
  if (draft !== undefined) {
    if (fits({ ...rest, draft })) return;
    if (fits({ ...rest, draft: abridged(draft, safeJson), isAbridged: true })) return;
  }
  // An older note would pass for the newest.
  if (!fits(rest)) ifAllowed(() => sessionStorage.removeItem(noteKey(place)));
}

/**
 * Slides are most of a large scene, and an edit changes one at most.
 * @param {string} draft
 * @param {string} safeJson
 */
function abridged(draft, safeJson) {
  const scene = JSON.parse(draft);
  const known = slidesOf(safeJson).map((slide) => JSON.stringify(slide));
  scene.slides = scene.slides?.map((/** @type {object} */ slide) => {
    const index = known.indexOf(JSON.stringify(slide));
    return index < 0 ? slide : index;
  });
  return JSON.stringify(scene);
}

/** @type {(json: string) => object[]} */
const slidesOf = (json) => JSON.parse(json).slides ?? [];

/**
 * The note's draft with all of its slides, unless the record that it needs for them is gone.
 * @param {Note} note
 * @param {import("./database.js").Work | undefined} work the record of the same piece
 */
export function wholeDraft({ draft, isAbridged, summary, lastSafeId }, work) {
  if (!draft || !isAbridged) return draft;
  if (!work) return undefined;
  const scene = JSON.parse(draft);
  const stored = slidesOf(work.json);
  if (work.summary.id === summary.id) return JSON.stringify({ ...scene, slides: stored });
  if (work.summary.id !== lastSafeId) return undefined;
  const whole = (/** @type {number | object} */ slide) => (typeof slide === "number" ? stored[slide] : slide);
  return JSON.stringify({ ...scene, slides: scene.slides?.map(whole) });
}

/** The time of an edit at this place, in any tab, that may not have been kept; or 0. @param {string} place */
export const doubtfulEdit = (place) => Number(ifAllowed(() => localStorage.getItem(doubtKey(place))) ?? 0);

/**
 * @param {string} place
 * @param {number | undefined} time
 */
export function setDoubtfulEdit(place, time) {
  const key = doubtKey(place);
  ifAllowed(() => (time ? localStorage.setItem(key, String(time)) : localStorage.removeItem(key)));
}
