// What an element shows: its attributes, the scene inside it, and the files that they name.
import { fetchBytes } from "./fetch.js";
import { followLessonLinks, keepWork, lessonFragment } from "./fullpage.js";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {import("../target/web/bindings.js").Scene} Scene */

/** In the order in which they apply: data first, so that the others override what it brings. */
const SCENE_ATTRIBUTES = "preset task kernel c gamma sigma degree coef0 order epsilon nu multiclass standardize panels controls locked".split(" ");
export const CONTENT_ATTRIBUTES = [...SCENE_ATTRIBUTES, "src", "lesson", "step"];

export class Content {
  /** The scene to start or restart from. @type {Scene | undefined} */
  kept;
  /** The one download that is still wanted. @type {Promise<void> | undefined} */
  fetching;
  /** @type {Lab | undefined} */
  #lab;
  /** The attributes that have changed while no lab ran. @type {Set<string>} */
  #unapplied = new Set();
  /** The lesson that came from a file. @type {{ id?: string, address: string } | undefined} */
  #lessonFile;
  #element;
  #report;

  /**
   * @param {HTMLElement} element
   * @param {(action: () => void) => void} report runs an action, and shows its failure
   */
  constructor(element, report) {
    this.#element = element;
    this.#report = report;
  }

  /**
   * Fills a new lab.
   * @param {Lab} lab
   * @param {AbortSignal} signal ends with the lab
   */
  start(lab, signal) {
    const [element, isFirst] = [this.#element, !this.kept];
    const json = element.querySelector(':scope > script[type="application/json"]')?.textContent;
    this.#lab = lab;
    signal.addEventListener("abort", () => {
      if (this.fetching) this.#unapplied.add("src");
      this.#lab = this.fetching = undefined;
    });
    this.#report(() => {
      if (this.kept) lab.setScene(this.kept);
      else if (json) lab.load("the scene in this element", new TextEncoder().encode(json));
      else if (!element.hasAttribute("preset") && !element.hasAttribute("src")) lab.setAttribute("preset", "moons");
    });
    for (const name of [...SCENE_ATTRIBUTES, "src"]) if (this.#unapplied.delete(name)) this.follow(name);
    if (element.hasAttribute("fullpage")) {
      keepWork(element, lab, { start: json ?? "", isFirst, signal, report: this.#report });
      followLessonLinks(element, signal, (name, step) => this.#openLesson(name, step));
    }
    this.keep();
    if (element.hasAttribute("lesson") && !this.fetching) this.follow("lesson");
  }

  /** Notes the user's scene as the last good one. */
  keep() {
    this.kept = this.#lab?.ownScene() ?? this.kept;
  }

  /** A scene given as the property replaces whatever the attributes brought. @param {Scene} scene */
  replace(scene) {
    if (this.#lab) this.#lab.setScene(scene);
    else this.kept = structuredClone(scene);
    this.keep();
    this.#unapplied.clear();
    this.fetching = undefined;
  }

  /** Applies an attribute, now or when a lab starts. @param {string} name */
  follow(name) {
    const [lab, element] = [this.#lab, this.#element];
    if (!lab) this.#unapplied.add(name);
    else if (name === "lesson" || name === "step") this.#openLesson(element.getAttribute("lesson"), Number(element.getAttribute("step")) || 1);
    else if (name === "src") this.#openSource(lab, element.getAttribute("src"));
    else {
      this.#report(() => {
        lab.setAttribute(name, element.getAttribute(name));
        this.keep();
      });
    }
  }

  /** What names a lesson in a link. @param {string} id */
  lessonName(id) {
    return this.#lessonFile?.id === id ? this.#lessonFile.address : id;
  }

  /** The end of a link to the lesson's step, or else to the scene. */
  fragment() {
    const place = this.#lab?.place();
    return place ? lessonFragment(this.lessonName(place.id), place.step) : this.#lab?.fragment();
  }

  /**
   * @param {string | null} name a built-in lesson's id, or the address of a lesson's file
   * @param {number} step
   */
  #openLesson(name, step) {
    const lab = this.#lab;
    if (!name) return lab?.leaveLesson();
    /** @param {Uint8Array} [bytes] */
    const begin = (bytes) => {
      lab?.beginLesson(name, bytes, Math.max(1, step));
      this.#lessonFile = bytes && { id: lab?.place()?.id, address: new URL(name, document.baseURI).href };
    };
    if (/[./]/.test(name)) this.#fetchThen(name, begin);
    else this.#report(begin);
  }

  /**
   * @param {Lab} lab
   * @param {string | null} url
   */
  #openSource(lab, url) {
    this.fetching = undefined;
    if (!url) return;
    this.#fetchThen(url, (bytes) => {
      lab.load(url, bytes);
      this.keep();
      for (const name of [...SCENE_ATTRIBUTES.slice(1), "lesson"]) if (this.#element.hasAttribute(name)) this.follow(name);
    });
  }

  /**
   * @param {string} url
   * @param {(bytes: Uint8Array) => void} use
   */
  #fetchThen(url, use) {
    /** @type {Promise<void>} */
    const fetching = Promise.allSettled([fetchBytes(url)]).then(([result]) => {
      if (this.fetching !== fetching) return;
      this.fetching = undefined;
      this.#report(() => {
        if (result.status === "rejected") throw result.reason;
        use(result.value);
      });
    });
    this.fetching = fetching;
  }
}
