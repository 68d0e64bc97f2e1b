// The <svm-lab> element: the lifetime of one lab, and the loop that gives it frames.
import { fetchBytes } from "./fetch.js";
import { followLessonLinks, keepWork, lessonFragment } from "./fullpage.js";
import { presenter } from "./presenting.js";
import styles from "./lab.css";
import { offlinePage, save } from "./sharing.js";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {import("../target/web/bindings.js").Scene} Scene */
/** @typedef {import("../target/web/bindings.js").Fit} Fit */
/** @typedef {import("./api.js").SvmLabElement} SvmLabElement */

/** In the order in which they apply: data first, so that the others override what it brings. */
const SCENE_ATTRIBUTES = "preset task kernel c gamma sigma degree coef0 order epsilon nu multiclass standardize panels controls locked".split(" ");
/** A hidden tab gets no animation frames, so whoever waits for a fit is served by a timer. */
const TIMER_FRAME = 40;
const MOST_RESTARTS = 3;

/** @param {unknown} error */
function raise(error) {
  throw error;
}

/**
 * @param {import("./runtime.js").Runtime} runtime
 * @param {import("./sharing.js").Origin} origin
 */
export function defineElement(runtime, origin) {
  if (!globalThis.customElements || customElements.get("svm-lab")) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const parsed = document.readyState === "loading" && new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const forcedColors = matchMedia("(forced-colors: active)");
  const darkness = matchMedia("(prefers-color-scheme: dark)");

  /** @implements {SvmLabElement} */
  class SvmLab extends HTMLElement {
    static observedAttributes = [...SCENE_ATTRIBUTES, "src", "lesson", "step", "theme"];

    #root = this.attachShadow({ mode: "open" });
    #container = document.createElement("div");
    /** @type {Lab | undefined} */
    #lab;
    /** @type {Promise<void> | undefined} */
    #starting;
    /** The loading of `src` that is still wanted. @type {Promise<void> | undefined} */
    #fetching;
    /** The lesson that came from a file. @type {{ id?: string, name: string } | undefined} */
    #lessonFile;
    #isInUse = false;
    /** The scene to start or restart from. @type {Scene | undefined} */
    #kept;
    /** The attributes that have changed since `#kept` was set. @type {Set<string>} */
    #unapplied = new Set();
    /** Ends everything that the running lab listens to. @type {AbortController | undefined} */
    #running;
    #isVisible = false;
    /** Whether something has happened that no frame has yet seen. */
    #isBehind = false;
    #restarts = 0;
    /** @type {(() => void) | undefined} */
    #cancelFrame;
    /** @type {{ resolve: (fit: Fit) => void, reject: (error: unknown) => void }[]} */
    #waiting = [];
    #visibility = new IntersectionObserver((entries) => this.#setVisible(Boolean(entries.at(-1)?.isIntersecting)), { rootMargin: "200px" });

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet];
      this.#container.className = "container";
      this.#root.append(this.#container);
      this.#root.addEventListener("focusin", () => (this.#isInUse = true));
    }

    connectedCallback() {
      // These ask reveal.js and JupyterLab to leave gestures and keys inside the lab alone.
      this.toggleAttribute("data-prevent-swipe", true);
      this.setAttribute("data-lm-suppress-shortcuts", "true");
      // A value set before the element was defined hides the accessor.
      if (Object.hasOwn(this, "scene")) {
        const early = /** @type {Scene} */ (this.scene);
        Reflect.deleteProperty(this, "scene");
        this.scene = early;
      }
      this.#applyTheme();
      this.#visibility.observe(this);
    }

    disconnectedCallback() {
      // A move within the page disconnects it too, but only for a moment.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#visibility.disconnect();
        this.#isVisible = false;
        this.#report(() => (this.#kept = this.#lab?.ownScene() ?? this.#kept));
        this.#stop();
        this.#refuse(new Error("the lab was removed from the page"));
      });
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (name === "theme") this.#applyTheme();
      else if (!this.#lab) this.#unapplied.add(name);
      else if (name === "lesson" || name === "step") this.#followLessonAttribute();
      else if (name === "src") this.#fetchSource(this.#lab);
      else this.#applyAttribute(name);
    }

    /** @returns {Scene | undefined} */
    get scene() {
      return this.#startIfCompiled()?.scene() ?? this.#kept;
    }

    /** @param {Scene} scene */
    set scene(scene) {
      this.#startIfCompiled()?.setScene(scene);
      this.#kept = structuredClone(scene);
      this.#unapplied.clear();
      this.#fetching = undefined;
    }

    /** @returns {Promise<Fit>} */
    async settled() {
      if (!this.isConnected) throw new Error("the lab is not in a page");
      await this.#start();
      while (this.#fetching) await this.#fetching;
      if (!this.#lab) throw new Error("the lab has stopped");
      return new Promise((resolve, reject) => {
        this.#waiting.push({ resolve, reject });
        this.#cancelFrame?.();
        this.#requestFrame();
      });
    }

    /**
     * @param {[number, number]} point
     * @returns {[number, number]}
     */
    toClient(point) {
      const lab = this.#startIfCompiled();
      if (!lab) throw new Error("the lab has not started: await settled() first");
      const [x, y] = lab.toClient(point);
      return [x, y];
    }

    async shareUrl() {
      await this.settled();
      const place = this.#lab?.place();
      return this.#home() + (place ? lessonFragment(this.#lessonName(place.id), place.step) : this.#lab?.fragment());
    }

    /** @param {import("./api.js").ExportFormat} format */
    async export(format) {
      await this.settled();
      return /** @type {Lab} */ (this.#lab).export(String(format));
    }

    /**
     * What names a lesson in a link.
     * @param {string} id
     */
    #lessonName(id) {
      return this.#lessonFile?.id === id ? new URL(this.#lessonFile.name, document.baseURI).href : id;
    }

    #home() {
      const home = this.getAttribute("home") ?? (this.hasAttribute("fullpage") ? location.href : origin.home);
      return (URL.canParse(home, document.baseURI) && this.hasAttribute("home") ? new URL(home, document.baseURI).href : home).split("#")[0];
    }

    /** @param {boolean} isVisible */
    #setVisible(isVisible) {
      this.#isVisible = isVisible;
      if (isVisible) this.#start().then(() => this.#requestFrame(), () => {});
      else this.#lab?.sleep();
    }

    #start() {
      // While the page is being parsed, the scene inside this element may not be there yet.
      this.#starting ??= Promise.all([runtime.compile(), parsed]).then(
        () => void this.#startIfCompiled(),
        (error) => {
          this.#giveUp(error);
          throw error;
        },
      );
      return this.#starting;
    }

    #startIfCompiled() {
      if (this.#lab || !runtime.module || !this.isConnected || this.#restarts > MOST_RESTARTS) return this.#lab;
      const { signal } = (this.#running = new AbortController());
      const redraw = () => void (signal.aborted || this.#requestFrame());
      const sizes = new ResizeObserver(redraw);
      signal.addEventListener("abort", () => sizes.disconnect());
      // A new pixel ratio, or a slide's new scale, changes no element's size.
      addEventListener("resize", redraw, { signal });
      // A trap in a listener reaches only the window. The next frame finds out whether it was this lab's.
      addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && redraw(), { signal });
      darkness.addEventListener("change", () => this.#applyTheme(), { signal });
      this.#container.replaceChildren();
      this.#lab = new (runtime.instantiate().Lab)(this.#container, {
        requestFrame: redraw,
        observe: (element) => sizes.observe(element),
        emit: (name, detail) => this.#emit(name, detail),
        fail: (message) => queueMicrotask(() => signal.aborted || this.#restart(new Error(message))),
        ownsWheel: () => this.hasAttribute("fullpage") && window.top === window && document.documentElement.scrollHeight <= innerHeight,
        bringIntoView: (element) => void requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" })),
        present: presenter(this, this.#container, signal, (isOn) => this.#lab?.setLecturing(isOn)),
        isInUse: () => this.#isInUse && [this, document.body].includes(/** @type {HTMLElement} */ (document.activeElement)),
        home: () => this.#home(),
        scriptTag: () => origin.scriptTag,
        offlinePage: async (json) => new Blob([offlinePage(await origin.inlineScript(), json)], { type: "text/html" }),
        save: (name, blob) => void blob.then((blob) => save(name, blob), (error) => this.#lab?.showError(error.message)),
        copy: async (text) => navigator.clipboard.writeText(text),
      });
      this.#applyTheme();
      // With nothing editable in focus, browsers send a paste to the document.
      document.addEventListener("paste", (event) => this.#paste(event), { signal });
      this.#load(this.#lab, signal);
      return this.#lab;
    }

    /**
     * @param {Lab} lab
     * @param {AbortSignal} signal
     */
    #load(lab, signal) {
      const isFirst = !this.#kept;
      const json = this.querySelector(':scope > script[type="application/json"]')?.textContent;
      this.#report(() => {
        if (this.#kept) lab.setScene(this.#kept);
        else if (json) lab.load("the scene in this element", new TextEncoder().encode(json));
        else if (!this.hasAttribute("preset") && !this.hasAttribute("src")) lab.setAttribute("preset", "moons");
      });
      for (const name of SCENE_ATTRIBUTES) if (this.#unapplied.delete(name)) this.#applyAttribute(name);
      if (this.#unapplied.delete("src")) this.#fetchSource(lab);
      if (this.hasAttribute("fullpage")) {
        keepWork(this, lab, { start: json ?? "", isFirst, signal, report: (action) => this.#report(action) });
        followLessonLinks(this, signal, (name, step) => this.#openLesson(name, step));
      }
      this.#kept = lab.ownScene();
      if (this.hasAttribute("lesson") && !this.#fetching) this.#followLessonAttribute();
    }

    #followLessonAttribute() {
      this.#openLesson(this.getAttribute("lesson"), Number(this.getAttribute("step")) || 1);
    }

    /**
     * @param {string | null} name a built-in lesson's id, or the address of a lesson's file
     * @param {number} step
     */
    #openLesson(name, step) {
      const lab = this.#lab;
      if (!name) return lab?.leaveLesson();
      const isAddress = /[./]/.test(name);
      this.#lessonFile = undefined;
      /** @param {Uint8Array} [bytes] */
      const begin = (bytes) => {
        lab?.beginLesson(name, bytes, Math.max(1, step));
        if (isAddress) this.#lessonFile = { id: lab?.place()?.id, name };
      };
      if (isAddress) this.#fetchThen(name, begin);
      else this.#report(begin);
    }

    /** @param {Lab} lab */
    #fetchSource(lab) {
      const url = this.getAttribute("src");
      this.#fetching = undefined;
      if (!url) return;
      this.#fetchThen(url, (bytes) => {
        lab.load(url, bytes);
        for (const name of SCENE_ATTRIBUTES) if (name !== "preset" && this.hasAttribute(name)) this.#applyAttribute(name);
        this.#kept = lab.scene();
        if (this.hasAttribute("lesson")) this.#followLessonAttribute();
      });
    }

    /**
     * Only the latest fetch is used.
     * @param {string} url
     * @param {(bytes: Uint8Array) => void} use
     */
    #fetchThen(url, use) {
      /** @param {() => void} action */
      const finish = (action) => {
        if (this.#fetching !== fetching) return;
        this.#fetching = undefined;
        this.#report(action);
      };
      /** @type {Promise<void>} */
      const fetching = fetchBytes(url).then((bytes) => finish(() => use(bytes)), (error) => finish(() => raise(error)));
      this.#fetching = fetching;
    }

    /** @param {ClipboardEvent} event */
    #paste(event) {
      const isOurs = this.matches(":focus-within") || (this.hasAttribute("fullpage") && event.target === document.body);
      const isTyping = this.#root.activeElement?.matches("input[type=text], textarea, svm-lab");
      if (isOurs && !isTyping && this.#lab?.paste(event.clipboardData?.getData("text/plain") ?? "")) event.preventDefault();
    }

    /** @param {string} name */
    #applyAttribute(name) {
      this.#report(() => {
        this.#lab?.setAttribute(name, this.getAttribute(name));
        this.#kept = this.#lab?.ownScene();
      });
    }

    #applyTheme() {
      const theme = this.getAttribute("theme")?.toLowerCase();
      const isDark = theme === "dark" || ((theme === "auto" || forcedColors.matches) && darkness.matches);
      this.#container.classList.toggle("dark", isDark);
      this.#report(() => this.#lab?.setDark(isDark));
    }

    /**
     * Shows bad input in the lab, where its author will see it, since there is no caller to throw to.
     * @param {() => void} action
     */
    #report(action) {
      try {
        action();
      } catch (error) {
        try {
          if (error instanceof WebAssembly.RuntimeError) raise(error);
          this.#lab?.showError(/** @type {Error} */ (error).message);
        } catch {
          // It was no bad input: the instance is broken.
          const running = this.#running;
          return queueMicrotask(() => running?.signal.aborted || this.#restart(error));
        }
        this.#emit("error", error);
      }
    }

    /**
     * @param {string} name
     * @param {unknown} detail
     */
    #emit(name, detail) {
      if (name === "change") this.#kept = this.#lab?.ownScene();
      if (name === "step" && detail) Object.assign(detail, { source: this.#lessonName(/** @type {{ id: string }} */ (detail).id) });
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error" }));
    }

    #requestFrame() {
      this.#isBehind = true;
      this.#schedule();
    }

    #schedule() {
      const isAwaited = this.#waiting.length > 0;
      if (this.#cancelFrame || !this.#lab || !(this.#isVisible || isAwaited)) return;
      const frame = requestAnimationFrame(() => this.#frame());
      const timer = isAwaited ? setTimeout(() => this.#frame(), TIMER_FRAME) : undefined;
      this.#cancelFrame = () => {
        cancelAnimationFrame(frame);
        clearTimeout(timer);
        this.#cancelFrame = undefined;
      };
    }

    #frame() {
      this.#cancelFrame?.();
      this.#isBehind = false;
      const focused = this.#root.activeElement;
      try {
        if (this.#lab?.frame()) this.#schedule();
      } catch (error) {
        return this.#restart(error);
      }
      // The controls catch up in microtasks, and the layout that they change may need a frame.
      if (focused) setTimeout(() => this.#keepFocus(focused));
      if (this.#waiting.length > 0) setTimeout(() => this.#settle());
    }

    /**
     * A control that goes away must not take the keyboard out of the lab.
     * @param {Element} focused
     */
    #keepFocus(focused) {
      const isLost = [null, focused].includes(this.#root.activeElement) && [this, document.body].includes(/** @type {HTMLElement} */ (document.activeElement));
      if (!isLost || focused.getClientRects().length > 0) return;
      /** @type {HTMLElement | null} */ (this.#root.querySelector('[part="plot"]'))?.focus({ preventScroll: true });
    }

    #settle() {
      const lab = this.#lab;
      if (!lab || this.#isBehind) return;
      if (!lab.isSettled()) return this.#schedule();
      for (const { resolve } of this.#waiting.splice(0)) resolve(lab.fit());
      if (!this.#isVisible) lab.sleep();
    }

    /** Drops the instance, and with it all of its memory. */
    #stop() {
      this.#cancelFrame?.();
      this.#running?.abort();
      for (const canvas of this.#container.querySelectorAll("canvas[data-webgl]")) {
        /** @type {HTMLCanvasElement} */ (canvas).getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
      }
      this.#container.replaceChildren();
      if (this.#fetching) this.#unapplied.add("src");
      this.#lab = this.#starting = this.#running = this.#fetching = undefined;
    }

    /**
     * A trap can leave the instance's heap corrupt, so a new one takes over from the last good scene.
     * @param {unknown} error
     */
    #restart(error) {
      this.#stop();
      if (++this.#restarts > MOST_RESTARTS) return this.#giveUp(error);
      this.#emit("error", error);
      this.#startIfCompiled()?.showError("The lab hit a fault and restarted. Your points are as they were after your last edit.");
    }

    /** @param {unknown} error */
    #giveUp(error) {
      const text = Object.assign(document.createElement("p"), { className: "failure", role: "alert" });
      text.textContent = error instanceof Error ? error.message : String(error);
      this.#container.replaceChildren(text);
      this.#emit("error", error);
      this.#refuse(error);
    }

    /** @param {unknown} error */
    #refuse(error) {
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    }
  }

  customElements.define("svm-lab", SvmLab);
}
