// Finds the work to bring back at a place.
import * as database from "./database.js";
import { doubtfulEdit, readNote, setDoubtfulEdit, wholeDraft } from "./notes.js";
import { Piece } from "./piece.js";

/** @typedef {import("./database.js").Work} Work */
/**
 * @typedef {object} Recalled
 * @property {Piece} [piece]
 * @property {boolean} [isDraft] whether it comes from the tab's note, which the database may lag
 * @property {boolean} isBehind whether later edits were made, and could not be kept
 * @property {boolean} [isEmpty] whether the browser holds no work at all, from any place
 */

/**
 * This tab's own work there, or else what another tab made of it, or else the newest from any tab.
 * @param {string} place
 * @param {Work[]} migrated may not have reached the database
 * @returns {Promise<Recalled>}
 */
export async function recall(place, migrated) {
  const note = readNote(place);
  const listing = database.summaries().catch(() => undefined);
  // A whole draft can do without the database.
  const stored = await (note?.draft && !note.isAbridged ? database.briefly(listing, 500) : listing);
  const all = [...(stored ?? []), ...migrated.map((work) => work.summary)];
  const own = all.find(({ id }) => id === note?.summary.id);
  const kin = own ?? all.find(({ family }) => family === note?.summary.family);
  const summary = kin ?? all.find(({ places }) => places.includes(place));
  /** @param {string} id */
  const read = async (id) =>
    (await database.read(id).catch(() => undefined)) ?? migrated.find((work) => work.summary.id === id);
  const work = summary && (await read(summary.id));
  const base = note?.isAbridged && note.lastSafeId && !own ? await read(note.lastSafeId) : work;
  const isDoubtful = doubtfulEdit(place) > (work?.summary.time ?? 0);
  if (!isDoubtful) setDoubtfulEdit(place, undefined);

  // Listed work that was safe and is gone has been removed, or continued in another tab.
  const isSuperseded = note?.isSafe && note.summary.isListed && stored && !own;
  const draft = note && !isSuperseded ? wholeDraft(note, base) : undefined;
  if (note && draft) {
    const piece = new Piece({ summary: note.summary, json: draft });
    piece.isSafe = note.isSafe || Boolean(own);
    if (base) piece.lastSafe = { id: base.summary.id, json: base.json };
    if (kin && kin.id === note.lastSafeId) piece.continues(kin.id);
    return { piece, isBehind: false, isDraft: true };
  }
  const isMissing = note !== undefined && (!note.isSafe || !stored);
  const isBehind = !(own && work) && (isMissing || isDoubtful);
  return { piece: work && new Piece(work), isBehind, isEmpty: all.length === 0 && !isBehind };
}
