// What an element shows: its attributes, the scene inside it, and the files that they name.
import { heightOf } from "./box.js";
import { fetchBytes } from "./fetch.js";
import { sceneJson } from "./json.js";
import { followLessonLinks, lessonFragment } from "./fullpage/address.js";
import { FullPage } from "./fullpage/index.js";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {import("../target/web/bindings.js").Scene} Scene */

/** In the order in which they apply: data first, so that the others override what it brings. */
const SCENE_ATTRIBUTES = [
  ..."preset task kernel c gamma sigma degree coef0 order epsilon nu multiclass standardize".split(" "),
  ..."lift features stage panels main show probe controls locked bare".split(" "),
];
export const CONTENT_ATTRIBUTES = [...SCENE_ATTRIBUTES, "src", "lesson", "step", "height"];

/** The JSON of the scene inside an element. @param {Element} element */
const innerScene = (element) =>
  element.querySelector(':scope > script[type="application/json"]')?.textContent;

export class Content {
  /** The JSON of the scene to start or restart from. @type {string | undefined} */
  kept;
  /** What is wrong with each attribute that is bad, and with the scene inside. @type {Map<string, string>} */
  faults = new Map();
  /** The downloads that are still wanted, by attribute. @type {Map<"src" | "lesson", Promise<void>>} */
  #downloads = new Map();
  /** @type {Lab | undefined} */
  #lab;
  /** The attributes that have changed while no lab ran. @type {Set<string>} */
  #unapplied = new Set();
  /** The lesson that came from a file. @type {{ id?: string, address: string } | undefined} */
  #lessonFile;
  /** Set while a lab with `fullpage` runs. @type {FullPage | undefined} */
  fullPage;
  /** What the last lab left for the next. @type {FullPage["handover"] | undefined} */
  #handover;
  #element;
  #extras;
  #pending;
  #report;

  /**
   * @param {HTMLElement} element
   * @param {import("./runtime.js").Runtime["extras"]} extras
   * @param {import("./pending.js").Pending} pending
   * @param {(action: () => void, retry?: () => void) => void} report runs an action, and shows its failure
   */
  constructor(element, extras, pending, report) {
    this.#pending = pending;
    this.#element = element;
    this.#extras = extras;
    this.#report = report;
  }

  /** A download that must end before the content is whole. */
  get fetching() {
    return this.#downloads.values().next().value;
  }

  /** The scene that a lab would start from, unchecked, and before its attributes. @returns {Partial<Scene>} */
  get expected() {
    try {
      return Object(JSON.parse(this.kept ?? innerScene(this.#element) ?? "{}"));
    } catch {
      // The lab will say what is wrong.
      return {};
    }
  }

  /**
   * Fills a new lab.
   * @param {Lab} lab
   * @param {AbortSignal} signal ends with the lab
   */
  start(lab, signal) {
    const element = this.#element;
    const isFirst = !this.kept;
    const json = innerScene(element);
    this.#lab = lab;
    signal.addEventListener("abort", () => {
      if (this.#downloads.has("src")) this.#unapplied.add("src");
      this.#downloads.clear();
      this.#lab = undefined;
      this.#handover = this.fullPage?.handover ?? this.#handover;
      this.fullPage = undefined;
    });
    this.#apply("scene", () => {
      if (this.kept) lab.setScene(this.kept);
      else if (json) lab.setScene(json, "the scene in this element");
      else if (!element.hasAttribute("preset") && !element.hasAttribute("src"))
        lab.setAttribute("preset", "moons");
    });
    for (const name of [...SCENE_ATTRIBUTES, "height", "src"])
      if (this.#unapplied.delete(name)) this.follow(name);
    if (element.hasAttribute("fullpage")) {
      const takePage = () => {
        if (!signal.aborted) this.#takePage(lab, signal, { ownText: json ?? "", isFirst });
      };
      // The page's own scene may be the one in `src`.
      if (this.fetching) this.#pending.add(this.fetching.then(takePage));
      else takePage();
    }
    this.keep();
    if (element.hasAttribute("lesson") && !this.fetching) this.follow("lesson");
  }

  /**
   * Lets the lab use the page's address and storage.
   * @param {Lab} lab
   * @param {AbortSignal} signal
   * @param {{ ownText: string, isFirst: boolean }} start a scene that was given as the property is not the first
   */
  #takePage(lab, signal, { ownText, isFirst }) {
    const onReplaced = () => {
      for (const name of ["controls", "locked", "bare"])
        if (this.#element.hasAttribute(name)) this.follow(name);
      this.keep();
    };
    const wait = (/** @type {Promise<unknown>} */ work) => this.#pending.add(work);
    const page = { ownText, report: this.#report, wait, onReplaced };
    this.fullPage = new FullPage(lab, signal, page, this.#handover);
    if (isFirst) this.fullPage.begin();
    this.#element.addEventListener("step", () => lab.setFirstVisit(false), { signal });
    followLessonLinks(this.#element, signal, (name, step) => this.#openLesson(name, step));
  }

  /** Notes the user's scene as the last good one. */
  keep() {
    this.kept = this.#lab?.ownScene() ?? this.kept;
  }

  /** As `keep`, and on the full page it is stored too. */
  keepEdit() {
    this.keep();
    this.fullPage?.catchUp();
  }

  /** For when the lab is about to stop. */
  leave() {
    this.keep();
    this.fullPage?.leave();
  }

  /** A scene given as the property replaces whatever the attributes brought, but a figure stays one. @param {Scene} scene */
  replace(scene) {
    if (this.#lab) this.#lab.setScene(sceneJson(scene));
    else this.kept = sceneJson(scene);
    this.#unapplied.clear();
    this.#downloads.clear();
    this.faults.clear();
    for (const name of ["bare", "height"]) if (this.#element.hasAttribute(name)) this.follow(name);
    this.keepEdit();
  }

  /** Applies an attribute, now or when a lab starts. @param {string} name */
  follow(name) {
    const lab = this.#lab;
    const element = this.#element;
    if (!lab) this.#unapplied.add(name);
    else if (name === "lesson" || name === "step")
      this.#openLesson(element.getAttribute("lesson"), Number(element.getAttribute("step")) || 1);
    else if (name === "src") this.#openSource(lab, element.getAttribute("src"));
    else if (name === "height") this.#apply(name, () => heightOf(element));
    else {
      this.#apply(name, () => {
        lab.setAttribute(name, element.getAttribute(name));
        this.keep();
      });
    }
  }

  /**
   * Reports a failure, and remembers it until the same thing succeeds.
   * @param {string} name
   * @param {() => void} action
   */
  #apply(name, action) {
    this.faults.delete(name);
    this.#report(() => {
      try {
        action();
      } catch (error) {
        this.faults.set(name, /** @type {Error} */ (error).message);
        throw error;
      }
    });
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
    this.#downloads.delete("lesson");
    if (!name) return lab?.leaveLesson();
    const isFile = /[./]/.test(name);
    const read = () =>
      isFile
        ? fetchBytes(name)
        : this.#extras.use((extras) => new TextEncoder().encode(extras.lessonJson(name)));
    this.#download("lesson", read, (bytes) => {
      lab?.beginLesson(name, bytes, Math.max(1, step));
      this.#lessonFile = isFile
        ? { id: lab?.place()?.id, address: new URL(name, document.baseURI).href }
        : undefined;
    });
  }

  /**
   * @param {Lab} lab
   * @param {string | null} url
   */
  #openSource(lab, url) {
    this.#downloads.delete("src");
    if (!url) return;
    const read = async () => {
      const bytes = await fetchBytes(url);
      if (!lab.isTable(bytes)) return { bytes, isTable: false };
      const packed = await this.#extras
        .use((extras) => extras.packTable(bytes))
        .catch((error) => {
          throw error.remedy ? error : new Error(`Could not open ${url}: ${error.message}`);
        });
      return { bytes: packed, isTable: true };
    };
    this.#download("src", read, ({ bytes, isTable }) => {
      lab.loadFile(url, bytes, isTable);
      this.keep();
      for (const name of [...SCENE_ATTRIBUTES.slice(1), "lesson"])
        if (this.#element.hasAttribute(name)) this.follow(name);
    });
  }

  /**
   * Uses a file once it has come, unless another is wanted by then.
   * @template File
   * @param {"src" | "lesson"} attribute
   * @param {() => Promise<File>} read
   * @param {(file: File) => void} use
   */
  #download(attribute, read, use) {
    /** @type {Promise<void>} */
    const download = Promise.allSettled([read()]).then(([result]) => {
      if (this.#downloads.get(attribute) !== download) return;
      this.#downloads.delete(attribute);
      const finish = () => {
        if (result.status === "rejected") throw result.reason;
        use(result.value);
      };
      this.#report(finish, () => this.#download(attribute, read, use));
    });
    this.#downloads.set(attribute, download);
  }
}
