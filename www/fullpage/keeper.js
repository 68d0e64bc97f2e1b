// Follows the user from one piece of work to another, and stores each as it changes.
import { showFragment } from "./address.js";
import * as database from "./database.js";
import { setDoubtfulEdit, writeNote } from "./notes.js";
import { Piece } from "./piece.js";

/** @typedef {import("../../target/web/bindings.js").Lab} Lab */
/**
 * A piece of work as it is open at an address.
 * @typedef {object} Visit
 * @property {Piece} piece
 * @property {string} link the address's fragment, or "" for the page's own scene
 * @property {string} place
 */

/** Milliseconds after which a write counts as failed, until it proves otherwise. */
const PATIENCE = 5000;

export class Keeper {
  /** By the lab's number for a piece, since Undo can lead back to one. @type {Map<number, Visit>} */
  #visits = new Map();
  /** The last at each place, for Back and Forward. @type {Map<string, Visit>} */
  #latest = new Map();
  /** How far the lab had got when it was last looked at. */
  #seen = { piece: -1, revision: -1 };
  #hasWarned = false;
  #lab;
  #signal;

  /**
   * @param {Lab} lab
   * @param {AbortSignal} signal ends with the lab
   * @param {Visit} visit what the lab now shows
   */
  constructor(lab, signal, visit) {
    this.#lab = lab;
    this.#signal = signal;
    this.visit = visit;
    this.enter(visit);
  }

  /** Takes what the lab now shows to be this work, and no edit of it. @param {Visit} visit */
  enter(visit) {
    this.visit = visit;
    this.#seen = { piece: this.#lab.piece(), revision: this.#lab.revision() };
    this.#visits.set(this.#seen.piece, visit);
    this.#latest.set(visit.place, visit);
  }

  /** @param {string} place */
  pieceAt(place) {
    return this.#latest.get(place)?.piece;
  }

  /** The piece that has this record, if it has been open. @param {string} id */
  pieceWith(id) {
    return [...this.#visits.values()].find(({ piece }) => piece.summary.id === id)?.piece;
  }

  /** Gives a test of whether the user has done anything to the work from now on. */
  watch() {
    const seen = this.#seen;
    return () => this.#seen !== seen || this.#hasMoved() || this.#lab.isEditing();
  }

  #hasMoved() {
    return this.#lab.piece() !== this.#seen.piece || this.#lab.revision() !== this.#seen.revision;
  }

  /** Stores the last edit, if there has been one. */
  catchUp() {
    if (!this.#hasMoved()) return;
    const snapshot = this.#lab.snapshot();
    const visit = this.#visits.get(this.#lab.piece()) ?? {
      ...this.visit,
      piece: Piece.after(snapshot, this.visit.piece),
    };
    // Undoing the opening of a link returns to the earlier work, and so to its address.
    if (visit.link !== this.visit.link) showFragment(visit.link);
    const isOriginal = visit.piece.summary.time === 0 && visit.piece.json === snapshot.json;
    const isReturn = this.#visits.has(this.#lab.piece());
    this.enter(visit);
    if (isOriginal && isReturn) this.note(snapshot.json);
    else void this.save(snapshot);
  }

  async save(snapshot = this.#lab.snapshot()) {
    const { piece, place } = this.visit;
    const saving = piece.save(snapshot, place).then(() => {
      if (piece.isSafe) setDoubtfulEdit(place, undefined);
      this.#hasWarned = false;
      if (this.pieceAt(place) === piece && piece.isSafe) this.#note(place, piece);
      return true;
    });
    this.note();
    setDoubtfulEdit(place, piece.summary.time);
    try {
      if (!(await database.briefly(saving, PATIENCE))) this.#warn("its storage does not answer");
    } catch (error) {
      const isFull = /** @type {Error | null} */ (error)?.name === "QuotaExceededError";
      this.#warn(isFull ? "its storage is full" : "this page may not use its storage");
    }
  }

  /** @param {string} reason */
  #warn(reason) {
    if (this.#hasWarned || this.#signal.aborted) return;
    this.#hasWarned = true;
    this.#lab.say(`The browser cannot keep your work, since ${reason}. Use Export to save it.`, true);
  }

  /** Tells a reload of this tab which work is open. @param {string} [draft] */
  note(draft) {
    this.#note(this.visit.place, this.visit.piece, draft);
  }

  /**
   * @param {string} place
   * @param {Piece} piece
   * @param {string} [draft]
   */
  #note(place, { summary, isSafe, lastSafe, json }, draft) {
    // Another tab may delete a record that is not listed.
    draft ??= summary.isListed || summary.slides > 0 ? undefined : json;
    writeNote(place, { summary, isSafe, lastSafeId: lastSafe.id, draft }, lastSafe.json);
  }

  /** For when the work goes out of sight, perhaps for good. This keeps the view too. */
  leave() {
    this.catchUp();
    const { piece } = this.visit;
    const { json } = this.#lab.snapshot();
    if (piece.isSafe && json === piece.json) return;
    piece.json = json;
    this.note(json);
    database.writeView(piece).catch(() => {});
  }
}
