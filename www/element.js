// The <svm-lab> element, and the lifetime of the WebAssembly instance inside it.
import styles from "../target/web/lab.css";
import { Content, CONTENT_ATTRIBUTES } from "./content.js";
import { Frames } from "./frames.js";
import { presenter } from "./presenting.js";
import { offlinePage, save } from "./sharing.js";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {import("../target/web/bindings.js").Scene} Scene */
/** @typedef {import("../target/web/bindings.js").Fit} Fit */
/** @typedef {import("./api.js").SvmLabElement} SvmLabElement */

const MOST_RESTARTS = 3;

/**
 * @param {import("./runtime.js").Runtime} runtime
 * @param {import("./sharing.js").Origin} origin
 */
export function defineElement(runtime, origin) {
  if (!globalThis.customElements || customElements.get("svm-lab")) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  const parsed =
    document.readyState === "loading" &&
    new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const forcedColors = matchMedia("(forced-colors: active)");
  const darkness = matchMedia("(prefers-color-scheme: dark)");

  /** @implements {SvmLabElement} */
  class SvmLab extends HTMLElement {
    static observedAttributes = [...CONTENT_ATTRIBUTES, "theme"];

    #root = this.attachShadow({ mode: "open" });
    #container = document.createElement("div");
    /** @type {Lab | undefined} */
    #lab;
    /** @type {Promise<void> | undefined} */
    #starting;
    /** Ends everything that the running lab listens to. @type {AbortController | undefined} */
    #running;
    #restarts = 0;
    #isInUse = false;
    /** What `settled()` waits for besides the content. @type {Set<Promise<unknown>>} */
    #pending = new Set();
    #content = new Content(this, runtime.extras, (action) => this.#report(action));
    #frames = new Frames(
      () => this.#lab,
      () => this.#frame(),
    );
    #visibility = new IntersectionObserver(
      (entries) => this.#setVisible(Boolean(entries.at(-1)?.isIntersecting)),
      { rootMargin: "200px" },
    );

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
        this.#frames.isVisible = false;
        this.#report(() => this.#content.keep());
        this.#stop();
        this.#frames.refuse(new Error("the lab was removed from the page"));
      });
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (name === "theme") this.#applyTheme();
      else this.#content.follow(name);
    }

    /** @returns {Scene | undefined} */
    get scene() {
      const json = this.#startIfCompiled()?.scene() ?? this.#content.kept;
      return json === undefined ? undefined : JSON.parse(json);
    }

    /** @param {Scene} scene */
    set scene(scene) {
      this.#startIfCompiled();
      this.#content.replace(scene);
    }

    /** @returns {Promise<Fit>} */
    async settled() {
      if (!this.isConnected) throw new Error("the lab is not in a page");
      await this.#start();
      while (this.#content.fetching) await this.#content.fetching;
      if (!this.#lab) throw new Error("the lab has stopped");
      const fit = await this.#frames.settled();
      if (this.#pending.size === 0) return fit;
      await Promise.all(this.#pending);
      return this.settled();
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
      return this.#home() + this.#content.fragment();
    }

    /** @param {import("./api.js").ExportFormat} format */
    async export(format) {
      await this.settled();
      return /** @type {Lab} */ (this.#lab).export(String(format));
    }

    #home() {
      const given = this.getAttribute("home");
      const own = this.hasAttribute("fullpage") ? location.href : origin.home;
      return (given === null ? own : Object.assign(document.createElement("a"), { href: given }).href).split(
        "#",
      )[0];
    }

    /** @param {boolean} isVisible */
    #setVisible(isVisible) {
      this.#frames.isVisible = isVisible;
      if (isVisible)
        this.#start().then(
          () => this.#frames.request(),
          () => {},
        );
      else this.#lab?.sleep();
    }

    #start() {
      // While the page is being parsed, the scene inside this element may not be there yet.
      this.#starting ??= Promise.all([runtime.core.compile(), parsed]).then(
        () => void this.#startIfCompiled(),
        (error) => {
          this.#giveUp(error);
          throw error;
        },
      );
      return this.#starting;
    }

    #startIfCompiled() {
      if (this.#lab || !runtime.core.module || !this.isConnected || this.#restarts > MOST_RESTARTS)
        return this.#lab;
      const { signal } = (this.#running = new AbortController());
      const redraw = () => void (signal.aborted || this.#frames.request());
      const sizes = new ResizeObserver(redraw);
      signal.addEventListener("abort", () => sizes.disconnect());
      // A new pixel ratio, or a slide's new scale, changes no element's size.
      addEventListener("resize", redraw, { signal });
      this.#root.addEventListener("focusin", () => (this.#isInUse = true), { signal });
      // A trap in a listener reaches only the window. The next frame finds out whether it was this lab's.
      addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && redraw(), {
        signal,
      });
      darkness.addEventListener("change", () => this.#applyTheme(), { signal });
      this.#container.replaceChildren();
      const instance = runtime.instantiate();
      this.#lab = new instance.Lab(this.#container, {
        requestFrame: redraw,
        painted: () => new Promise((resolve) => setTimeout(resolve, 80)),
        wait: (work) => {
          this.#pending.add(work);
          void work.finally(() => this.#pending.delete(work));
        },
        packTable: (bytes) => runtime.extras.use((extras) => extras.packTable(bytes)),
        lessonJson: (id) => runtime.extras.use((extras) => extras.lessonJson(id)),
        lessonHeadings: () => runtime.extras.use((extras) => extras.lessonHeadings()),
        observe: (element) => sizes.observe(element),
        emit: (name, detail) => this.#emit(name, detail),
        fail: (message) => queueMicrotask(() => signal.aborted || this.#restart(new Error(message))),
        ownsWheel: () =>
          this.hasAttribute("fullpage") &&
          window.top === window &&
          document.documentElement.scrollHeight <= innerHeight,
        bringIntoView: (element) =>
          void requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" })),
        present: presenter(this, this.#container, signal, (isOn) => this.#lab?.setLecturing(isOn)),
        isInUse: () =>
          this.#isInUse &&
          [this, document.body].includes(/** @type {HTMLElement} */ (document.activeElement)),
        home: () => this.#home(),
        scriptTag: () => origin.scriptTag,
        offlinePage: async (json) =>
          new Blob([offlinePage(await origin.inlineScript(), json)], { type: "text/html" }),
        save: (name, blob) =>
          void blob.then(
            (blob) => save(name, blob),
            (error) => this.#lab?.say(error.message, true),
          ),
        copy: async (text) => navigator.clipboard.writeText(text),
      });
      this.#applyTheme();
      // With nothing editable in focus, browsers send a paste to the document.
      document.addEventListener("paste", (event) => this.#paste(event), { signal });
      this.#content.start(this.#lab, signal);
      return this.#lab;
    }

    /** @param {ClipboardEvent} event */
    #paste(event) {
      const isOurs =
        this.matches(":focus-within") || (this.hasAttribute("fullpage") && event.target === document.body);
      const isTyping = this.#root.activeElement?.matches("input[type=text], textarea, svm-lab");
      if (isOurs && !isTyping && this.#lab?.paste(event.clipboardData?.getData("text/plain") ?? ""))
        event.preventDefault();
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
          if (error instanceof WebAssembly.RuntimeError) throw error;
          this.#lab?.say(/** @type {Error} */ (error).message, true);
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
      if (name === "change") this.#content.keep();
      if (name === "step" && detail)
        Object.assign(detail, {
          source: this.#content.lessonName(/** @type {{ id: string }} */ (detail).id),
        });
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error" }));
    }

    /** Tells whether another frame is needed. */
    #frame() {
      const focused = this.#root.activeElement;
      if (focused) setTimeout(() => this.#keepFocus(focused));
      try {
        return Boolean(this.#lab?.frame());
      } catch (error) {
        this.#restart(error);
        return false;
      }
    }

    /**
     * A control that goes away must not take the keyboard out of the lab.
     * @param {Element} focused
     */
    #keepFocus(focused) {
      const isLost =
        [null, focused].includes(this.#root.activeElement) &&
        [this, document.body].includes(/** @type {HTMLElement} */ (document.activeElement));
      if (!isLost || focused.getClientRects().length > 0) return;
      /** @type {HTMLElement | null} */ (this.#root.querySelector('[part="plot"]'))?.focus({
        preventScroll: true,
      });
    }

    /** Drops the instance, and with it all of its memory. */
    #stop() {
      this.#frames.cancel();
      this.#running?.abort();
      for (const canvas of this.#container.querySelectorAll("canvas[data-webgl]")) {
        /** @type {HTMLCanvasElement} */ (canvas)
          .getContext("webgl2")
          ?.getExtension("WEBGL_lose_context")
          ?.loseContext();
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
      this.#startIfCompiled()?.say(
        "The lab hit a fault and restarted. Your points are as they were after your last edit.",
        true,
      );
    }

    /** @param {unknown} error */
    #giveUp(error) {
      const text = Object.assign(document.createElement("p"), { className: "failure", role: "alert" });
      text.textContent = error instanceof Error ? error.message : String(error);
      this.#container.replaceChildren(text);
      this.#emit("error", error);
      this.#frames.refuse(error);
    }
  }

  customElements.define("svm-lab", SvmLab);
}
