// One piece of work, and the record that follows it from edit to edit.
import * as database from "./database.js";

/** @typedef {import("../../target/web/bindings.js").Snapshot} Snapshot */
/** @typedef {import("./database.js").Summary} Summary */

/** The fields of a scene that say how it is looked at, or who may change it. */
const NOT_WORK =
  "window camera raise lift stage bumps panels main show overlays machine controls locked bare".split(" ");

// `crypto.randomUUID` is missing from pages that are not served securely.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The same for equal scenes, so that opening one twice makes one record. FNV-1a. @param {string} json */
export function idOf(json) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < json.length; index++)
    hash = Math.imul(hash ^ json.charCodeAt(index), 0x1000193);
  return `${json.length}:${hash >>> 0}`;
}

/**
 * Whether two scenes, both written by the lab, differ in nothing but the view.
 * @param {string} one
 * @param {string} other
 */
export function isSameWork(one, other) {
  /** @param {string} json */
  const work = (json) =>
    JSON.stringify(Object.entries(JSON.parse(json)).filter(([field]) => !NOT_WORK.includes(field)));
  return work(one) === work(other);
}

export class Piece {
  /** Whether the database holds the last edit, or there has been none. */
  isSafe = true;
  /** The ids of the records that the next write makes needless. @type {Set<string>} */
  #outdated = new Set();
  #isNew = false;

  /** @param {import("./database.js").Work} work as it was last stored */
  constructor({ summary, json }) {
    this.summary = summary;
    this.json = json;
    /** The record that the database confirmed last. */
    this.lastSafe = { id: summary.id, json };
  }

  /**
   * A scene as the page or a link gives it, which needs no record until it is edited.
   * @param {Snapshot} snapshot
   */
  static original({ json, title, points, slides }) {
    const id = newId();
    const summary = { id, family: id, places: [], time: 0, title, points, slides };
    return new Piece({ summary: { ...summary, givenSlides: slides, isListed: false }, json });
  }

  /**
   * Other data that the user has turned to. Slides that came along are kept with the piece before.
   * @param {Snapshot} snapshot
   * @param {Piece} before
   */
  static after(snapshot, before) {
    const piece = Piece.original(snapshot);
    piece.summary.givenSlides = before.summary.slides;
    piece.#isNew = true;
    piece.lastSafe = before.lastSafe;
    // So that browsing the data sets leaves one record, and not one for each.
    if (!before.summary.isListed) piece.#outdated.add(before.summary.id);
    return piece;
  }

  /** Makes the next write delete this record too. @param {string} id */
  continues(id) {
    this.#outdated.add(id);
  }

  /**
   * Takes in an edit at once, and resolves when the database holds it.
   * @param {Snapshot} snapshot
   * @param {string} place
   */
  async save({ json, title, points, slides, hasOwnData }, place) {
    const { family, places, givenSlides } = this.summary;
    const hasOwnSlides = slides !== givenSlides;
    const isListed = hasOwnData || (hasOwnSlides && slides > 0);
    const summary = {
      id: this.#isNew && isListed ? idOf(json) : newId(),
      family,
      places: [...new Set([...places, place])],
      time: Math.max(Date.now(), this.summary.time + 1),
      title,
      points,
      slides,
      givenSlides: hasOwnSlides ? undefined : givenSlides,
      isListed,
    };
    this.#outdated.add(this.summary.id);
    this.#isNew = false;
    this.summary = summary;
    this.json = json;
    this.isSafe = false;
    const outdated = [...this.#outdated];
    await database.write([{ summary, json }], outdated);
    for (const id of outdated) this.#outdated.delete(id);
    this.lastSafe = { id: summary.id, json };
    if (this.summary === summary) this.isSafe = true;
  }
}
