// The <svm-lab> element: the lifetime of one lab, and the loop that gives it frames.
import styles from "./lab.css";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {import("../target/web/bindings.js").Scene} Scene */
/** @typedef {import("../target/web/bindings.js").Fit} Fit */
/** @typedef {import("./api.js").SvmLabElement} SvmLabElement */

/** In the order in which they apply: data first, so that the others override what it brings. */
const SCENE_ATTRIBUTES = "preset task kernel c gamma sigma degree coef0 order epsilon nu multiclass standardize panels controls locked".split(" ");
/** A hidden tab gets no animation frames, so whoever waits for a fit is served by a timer. */
const TIMER_FRAME = 40;
const MOST_RESTARTS = 3;

/** @param {import("./runtime.js").Runtime} runtime */
export function defineElement(runtime) {
  if (!globalThis.customElements || customElements.get("svm-lab")) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const darkness = matchMedia("(prefers-color-scheme: dark)");

  /** @implements {SvmLabElement} */
  class SvmLab extends HTMLElement {
    static observedAttributes = [...SCENE_ATTRIBUTES, "theme"];

    #root = this.attachShadow({ mode: "open" });
    #container = document.createElement("div");
    /** @type {Lab | undefined} */
    #lab;
    /** @type {Promise<void> | undefined} */
    #starting;
    /** The scene to start or restart from. @type {Scene | undefined} */
    #kept;
    /** The attributes that have changed since `#kept` was set. @type {Set<string>} */
    #unapplied = new Set();
    /** Ends everything that the running lab listens to. @type {AbortController | undefined} */
    #running;
    #isVisible = false;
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
        this.#kept = this.#lab?.scene() ?? this.#kept;
        this.#stop();
        this.#refuse(new Error("the lab was removed from the page"));
      });
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (name === "theme") this.#applyTheme();
      else if (this.#lab) this.#applyAttribute(name);
      else this.#unapplied.add(name);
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
    }

    /** @returns {Promise<Fit>} */
    async settled() {
      if (!this.isConnected) throw new Error("the lab is not in a page");
      await this.#start();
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

    /** @param {boolean} isVisible */
    #setVisible(isVisible) {
      this.#isVisible = isVisible;
      if (isVisible) this.#start().then(() => this.#requestFrame(), () => {});
      else this.#lab?.sleep();
    }

    #start() {
      this.#starting ??= runtime.compile().then(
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
      darkness.addEventListener("change", () => this.#applyTheme(), { signal });
      this.#container.replaceChildren();
      this.#lab = new (runtime.instantiate().Lab)(this.#container, {
        requestFrame: redraw,
        observe: (element) => sizes.observe(element),
        emit: (name, detail) => this.#emit(name, detail),
        fail: (message) => queueMicrotask(() => signal.aborted || this.#restart(new Error(message))),
        ownsWheel: () => this.hasAttribute("fullpage") && window.top === window && document.documentElement.scrollHeight <= innerHeight,
      });
      this.#applyTheme();
      this.#load(this.#lab);
      return this.#lab;
    }

    /** @param {Lab} lab */
    #load(lab) {
      const script = this.querySelector(':scope > script[type="application/json"]');
      this.#report(() => {
        if (this.#kept) lab.setScene(this.#kept);
        else if (script) lab.setScene(JSON.parse(script.textContent ?? ""));
        else if (!this.hasAttribute("preset")) lab.setAttribute("preset", "moons");
      });
      for (const name of SCENE_ATTRIBUTES) if (this.#unapplied.delete(name)) this.#applyAttribute(name);
      this.#kept = lab.scene();
    }

    /** @param {string} name */
    #applyAttribute(name) {
      this.#report(() => this.#lab?.setAttribute(name, this.getAttribute(name)));
    }

    #applyTheme() {
      const theme = this.getAttribute("theme")?.toLowerCase();
      const isDark = theme === "dark" || (theme === "auto" && darkness.matches);
      this.#container.classList.toggle("dark", isDark);
      this.#lab?.setDark(isDark);
    }

    /**
     * Shows bad input in the lab, where its author will see it, since there is no caller to throw to.
     * @param {() => void} action
     */
    #report(action) {
      try {
        action();
      } catch (error) {
        this.#lab?.showError(/** @type {Error} */ (error).message);
        this.#emit("error", error);
      }
    }

    /**
     * @param {string} name
     * @param {unknown} detail
     */
    #emit(name, detail) {
      if (name === "change") this.#kept = this.#lab?.scene();
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error" }));
    }

    #requestFrame() {
      this.#isBehind = true;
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
      try {
        if (this.#lab?.frame()) this.#requestFrame();
      } catch (error) {
        return this.#restart(error);
      }
      // The controls catch up in microtasks, and the layout that they change may need a frame.
      if (this.#waiting.length > 0) setTimeout(() => this.#settle());
    }

    #settle() {
      const lab = this.#lab;
      if (!lab || this.#isBehind) return;
      if (lab.isResized()) return this.#requestFrame();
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
      this.#lab = this.#starting = this.#running = undefined;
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
