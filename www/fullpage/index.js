// What the lab does only when it is the whole page: it opens links, and brings back earlier work.
import { namesLesson, placeOf, sceneLink } from "./address.js";
import * as database from "./database.js";
import { Keeper } from "./keeper.js";
import { migrate } from "./migration.js";
import { readNote } from "./notes.js";
import { isSameWork, Piece } from "./piece.js";
import { recall } from "./recall.js";
import { RecentWork, when } from "./recent.js";

/** @typedef {import("../../target/web/bindings.js").Lab} Lab */
/**
 * @typedef {object} Page
 * @property {string} ownText the text of the scene inside the element, which names the page's work
 * @property {(action: () => void) => void} report runs an action, and shows its failure
 * @property {(work: Promise<unknown>) => void} wait makes `settled()` wait
 * @property {() => void} onReplaced is told when the scene has been replaced from here
 */
/** @typedef {{ ownScene: string, visit: import("./keeper.js").Visit }} Handover */

export class FullPage {
  recent = new RecentWork();
  /** The scene that the page gives when its address has no link. */
  #ownScene;
  /** @type {database.Work[]} */
  #migrated = [];
  /** Why the link in the address could not be opened. @type {string | undefined} */
  #refusal;
  #keeper;
  #lab;
  #signal;
  #page;

  /**
   * @param {Lab} lab shows the page's own scene, unless it takes over from an earlier one
   * @param {AbortSignal} signal ends with the lab
   * @param {Page} page
   * @param {Handover} [earlier] from the lab before, after a fault or a time out of the page
   */
  constructor(lab, signal, page, earlier) {
    this.#lab = lab;
    this.#signal = signal;
    this.#page = page;
    this.#ownScene = earlier?.ownScene ?? lab.ownScene();
    this.#keeper = new Keeper(lab, signal, earlier?.visit ?? this.#originalAt(sceneLink()));
    addEventListener("hashchange", () => page.report(() => this.#followAddress()), { signal });
    addEventListener("pagehide", () => this.leave(), { signal });
    // A phone may end a hidden page with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && this.leave(), { signal });
  }

  /** Holds nothing of this lab, whose memory must be freed. @returns {Handover} */
  get handover() {
    return { ownScene: this.#ownScene, visit: this.#keeper.visit };
  }

  /** Opens the address's link, if it has one, and brings back the work that was done on it. */
  begin() {
    let link = sceneLink();
    this.#page.report(() => {
      try {
        if (link) this.#lab.setScene(link, "the scene");
      } catch (error) {
        link = "";
        this.#refusal = /** @type {Error} */ (error).message;
        throw error;
      }
    });
    this.#page.onReplaced();
    this.#keeper.enter(this.#originalAt(link));
    const { place, piece } = this.#keeper.visit;
    this.#migrated = migrate(this.#lab, { place, json: piece.json });
    this.#recall((json) => this.#lab.restore(json));
    database.pruneUnlisted().catch(() => {});
  }

  /** Stores the last edit. */
  catchUp() {
    this.#keeper.catchUp();
  }

  leave() {
    this.#page.report(() => this.#keeper.leave());
  }

  /** Opens work from the list, as a step. Its edits continue its record. @param {string} id */
  async open(id) {
    const work = await database.briefly(database.read(id), 5000).catch(() => undefined);
    if (this.#signal.aborted) return;
    if (!work) return this.#lab.say("That work has been changed or removed in another tab.", true);
    this.#page.report(() => {
      this.#keeper.leave();
      const piece = this.#keeper.pieceWith(id) ?? new Piece(work);
      this.#lab.openWork(piece.summary.title, piece.json);
      this.#keeper.enter({ ...this.#keeper.visit, piece });
      this.#keeper.note();
    });
  }

  /** Takes the scene on show to be the one that this address gives. @param {string} link */
  #originalAt(link) {
    return { link, place: placeOf(link || this.#page.ownText), piece: Piece.original(this.#lab.snapshot()) };
  }

  /** Goes to the scene that an address gives, as a step. @param {string} link */
  #showOriginal(link) {
    this.#keeper.leave();
    this.#lab.follow(link || this.#ownScene);
    this.#page.onReplaced();
    this.#keeper.enter(this.#originalAt(link));
  }

  #followAddress() {
    const link = sceneLink();
    if (link === this.#keeper.visit.link || namesLesson()) return;
    const piece = this.#keeper.pieceAt(placeOf(link || this.#page.ownText));
    this.#refusal = undefined;
    this.#showOriginal(link);
    this.#lab.say("Undo returns to the scene that was open before.", false);
    const resume = (/** @type {string} */ json) => this.#lab.resume(json);
    if (piece && piece.summary.time > 0) this.#bringBack({ piece, isBehind: false }, resume);
    else this.#recall(resume);
  }

  /**
   * Looks for earlier work at this place. However late it comes, it replaces no edit.
   * @param {(json: string) => void} show
   */
  #recall(show) {
    const hasMoved = this.#keeper.watch();
    const { place } = this.#keeper.visit;
    let hasAnswer = false;
    const recalling = recall(place, this.#migrated).then((found) => {
      hasAnswer = true;
      if (this.#signal.aborted) return;
      this.#page.report(() => {
        this.#lab.setFirstVisit(Boolean(found.isEmpty) && !sceneLink() && !namesLesson());
        if (!hasMoved()) this.#bringBack(found, show);
        else if (found.piece?.summary.isListed) this.#lab.say("Your earlier work is under Open.", false);
      });
    });
    const tellIfLate = () => {
      const isMissed = !hasAnswer && readNote(place)?.summary.isListed && !this.#signal.aborted;
      if (isMissed && !hasMoved()) this.#lab.say("The browser is slow to bring back your work…", false);
    };
    this.#page.wait(database.briefly(recalling).then(tellIfLate));
  }

  /**
   * @param {import("./recall.js").Recalled} found
   * @param {(json: string) => void} show puts a scene in the place of the original
   */
  #bringBack({ piece, isBehind, isDraft }, show) {
    const { link, place, piece: original } = this.#keeper.visit;
    if (!piece) {
      if (isBehind) this.#lab.say("The browser could not keep your last work here.", true);
      return;
    }
    show(piece.json);
    this.#page.onReplaced();
    this.#keeper.enter({ link, place, piece });
    const snapshot = this.#lab.snapshot();
    if (!piece.isSafe) void this.#keeper.save(snapshot);
    else if (!isBehind) this.#keeper.note(isDraft ? piece.json : undefined);

    const from = when(piece.summary.time);
    if (this.#refusal) {
      this.#lab.say(`${this.#refusal}. This is your earlier work.`, true);
    } else if (isBehind) {
      this.#lab.say(`The browser could not keep your last changes. This is your work from ${from}.`, true);
    } else if (!this.#lab.place() && !isSameWork(snapshot.json, original.json)) {
      const isOfflineFile = !document.querySelector("script[src]");
      const label = link || isOfflineFile ? "Show the original" : "Start afresh";
      this.#lab.say(`Restored your work from ${from}.`, false, label, () => this.#startAfresh(link));
    }
  }

  /** @param {string} link */
  #startAfresh(link) {
    this.#page.report(() => {
      const { isListed } = this.#keeper.visit.piece.summary;
      this.#showOriginal(link);
      this.#keeper.note(this.#keeper.visit.piece.json);
      this.#lab.say(`Undo returns to your work${isListed ? ", which is also kept under Open" : ""}.`, false);
    });
  }
}
